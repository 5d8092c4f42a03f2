//! Corpora that are made to study one phrase: its lines alone, or all the text with it as one token.

use std::sync::Arc;

use super::{Located, Occurrence};
use crate::Result;
use crate::corpus::{Corpus, Layers, SPACED, Split, type_of};
use crate::runtime::{Access, Job};
use crate::storage::{Array, StringsWriter};

impl Corpus {
    /// One document of the lines that have `occurrences`, with no types but theirs.
    pub(crate) fn lines_with(&self, occurrences: &[Occurrence], job: &Job) -> Result<Self> {
        let (mut tokens, mut lines) = (job.buffer(Access::Sequential), vec![0]);
        // Each type's new number, from 1.
        let (mut numbers, mut types) =
            (job.zeros(Access::Random, self.types.len())?, StringsWriter::new(job)?);
        let (numbers, mut done, mut line) = (&mut *numbers, 0, Vec::new());
        for start in occurrences.iter().map(|found| found.span().start) {
            if start < done {
                continue;
            }
            job.check()?;
            let span = self.line_span(self.line_at(start)?)?;
            done = span.end;
            line.clear();
            for &token in self.tokens.get(span)? {
                let number = &mut numbers[type_of(token)];
                if *number == 0 {
                    types.push(self.types.get(type_of(token)))?;
                    *number = types.count() as u32;
                }
                line.push((*number - 1) | token & SPACED);
            }
            tokens.extend(&line)?;
            lines.push(tokens.len() as u64);
        }
        let whole = Array::from(vec![0, lines.len() as u64 - 1]);
        let text = self.retokenized(types, tokens.into(), lines.into());
        Ok(Self { paragraphs: whole.clone(), documents: whole, ..text })
    }

    /// The same text with each occurrence as one token, for a model that knows only tokens. Of two
    /// that overlap, the first is joined.
    pub fn joining(&self, phrases: &Located, job: &Job) -> Result<Self> {
        let mut types = StringsWriter::new(job)?;
        self.types.iter().try_for_each(|form| types.push(form))?;
        let fields = if self.split == Split::Annotated { "\t\tNOUN\t" } else { "" };
        phrases.names.iter().try_for_each(|name| types.push(&[name, fields].concat()))?;

        let (old, old_lines) = (self.tokens.load(job)?, self.lines.load(job)?);
        let mut tokens = job.buffer(Access::Sequential).expecting(old.len());
        let (mut lines, mut done) = (job.buffer(Access::Sequential), 0);
        let end = Occurrence { start: old.len() as u64, length: 0, phrase: 0 };
        for found in phrases.occurrences.iter().chain([&end]) {
            if found.span().start < done {
                continue;
            }
            job.check()?;
            while let Some(bound) =
                old_lines.get(lines.len()).filter(|&&bound| bound <= found.start)
            {
                lines.push(bound - (done - tokens.len()) as u64)?;
            }
            tokens.extend(&old[done..found.span().start])?;
            if let Some(first) = old.get(found.span().start) {
                tokens.push((self.types.len() as u32 + found.phrase) | first & SPACED)?;
            }
            done = found.span().end;
        }
        Ok(self.retokenized(types, tokens.into(), lines.into()))
    }

    fn retokenized(&self, types: StringsWriter, tokens: Array<u32>, lines: Array<u64>) -> Self {
        let (types, layers) = (types.finish(), Layers { dependencies: false, ..self.layers });
        Self {
            types,
            tokens,
            lines,
            layers,
            heads: Array::default(),
            cache: Arc::default(),
            ..self.clone()
        }
    }
}
