//! From tokens back to the text as it was written, and to its place in its file.

use std::ops::Range;

use super::{Corpus, SPACED, Split, type_of};
use crate::Result;
use crate::runtime::Job;

impl Corpus {
    /// For a word of a token such as "du": that token if it is the first word, and else nothing.
    #[inline]
    pub(crate) fn multiword(&self, token: u32) -> Option<&str> {
        let annotated = (self.split == Split::Annotated).then(|| self.types.get(type_of(token)));
        annotated?.split('\t').nth(4)
    }

    /// The words that were written as one token with the word at `position`.
    pub(super) fn written_span(&self, position: usize) -> Result<Range<usize>> {
        if self.split != Split::Annotated {
            return Ok(position..position + 1);
        }
        let continues = |at: usize| -> Result<bool> {
            Ok(at < self.tokens.len()
                && self.multiword(self.tokens.get(at..at + 1)?[0]) == Some(""))
        };
        let mut span = position..position + 1;
        while span.start > 0 && continues(span.start)? {
            span.start -= 1;
        }
        while continues(span.end)? {
            span.end += 1;
        }
        Ok(span)
    }

    /// Tokens as they were written, with one space for each run of white space.
    pub fn text(&self, tokens: Range<usize>) -> Result<String> {
        let mut text = Vec::with_capacity(8 * tokens.len() + 16);
        for &token in self.tokens.get(tokens)? {
            let multiword = self.multiword(token);
            let is_spaced = (token & SPACED != 0) & !text.is_empty() & (multiword != Some(""));
            text.push(b' ');
            text.truncate(text.len() - usize::from(!is_spaced));
            if self.split == Split::Annotated {
                text.extend(multiword.unwrap_or_else(|| self.token(type_of(token)).form).bytes());
            } else {
                self.types.append(type_of(token), &mut text);
            }
        }
        Ok(String::from_utf8(text).expect("whole strings were joined"))
    }

    /// The text of each of a document's lines.
    pub fn document_text(&self, document: usize, job: &Job) -> Result<Vec<String>> {
        let line = |line| job.check().and_then(|()| self.text(self.line_span(line)?));
        self.lines_of(document)?.map(line).collect()
    }

    /// Where a line came from: `file:line`, or `document N` for text from no file.
    pub fn source(&self, line: usize) -> Result<String> {
        self.source_in(self.document_of(line)?, line)
    }

    pub(super) fn source_in(&self, document: usize, line: usize) -> Result<String> {
        Ok(match self.files.get(self.document_files.all()?[document] as usize) {
            "" => format!("document {}", self.number_of(document)?),
            file => [file, ":", &self.line_numbers.get(line..line + 1)?[0].to_string()].concat(),
        })
    }
}
