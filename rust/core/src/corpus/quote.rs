//! Some tokens with the text around them, as it was written.

use std::ops::Range;

use super::{Corpus, NO_SLOT, TermTable, type_of};
use crate::Result;

pub struct Quote {
    pub left: String,
    pub word: String,
    pub right: String,
    pub source: String,
    /// The document's place in this corpus, and its number in the corpus as it was read.
    pub document: usize,
    pub number: u64,
}

impl Corpus {
    /// The tokens of `span`, with up to `width` words of `unit` on each side.
    pub fn quote(
        &self,
        span: Range<usize>,
        unit: Range<usize>,
        width: usize,
        table: &TermTable,
    ) -> Result<Quote> {
        let (before, after) = self.sides(&span, &unit)?;
        let start = span.start - table.reach(before.iter().rev(), width);
        let end = span.end + table.reach(after.iter(), width);
        let word = self.written_span(span.start)?.start..self.written_span(span.end - 1)?.end;
        let line = self.line_at(span.start)?;
        let document = self.document_of(line)?;
        Ok(Quote {
            left: self.text(self.written_span(start)?.start..word.start)?,
            right: self.text(word.end..end.max(word.end))?,
            word: self.text(word)?,
            source: self.source_in(document, line)?,
            number: self.number_of(document)?,
            document,
        })
    }

    /// The word at `position`, with up to `width` words of its line on each side.
    pub fn hit(&self, position: usize, width: usize, table: &TermTable) -> Result<Quote> {
        self.quote(position..position + 1, self.line_span(self.line_at(position)?)?, width, table)
    }

    /// The tokens of `unit` before `span`, and those after it.
    #[inline]
    pub(crate) fn sides(
        &self,
        span: &Range<usize>,
        unit: &Range<usize>,
    ) -> Result<(&[u32], &[u32])> {
        Ok((self.tokens.get(unit.start..span.start)?, self.tokens.get(span.end..unit.end)?))
    }
}

impl TermTable {
    /// How many of `tokens` come before the word that follows the first `words` words.
    #[inline]
    pub(crate) fn reach<'a>(&self, tokens: impl Iterator<Item = &'a u32>, words: usize) -> usize {
        let (of_type, mut seen) = (self.of_type.verified(), 0);
        let within = |token: &&u32| {
            seen += usize::from(of_type[type_of(**token)] != NO_SLOT);
            seen <= words
        };
        tokens.take_while(within).count()
    }
}
