//! How and where words are written, which tells names and formulae from other words.

use super::design::Design;
use super::index::Index;
use crate::Result;
use crate::copies::LEFT_OUT;
use crate::corpus::{Unit, type_of};
use crate::runtime::Job;

/// A document of fewer tokens has no opening or close apart from its body.
const SHORTEST_FRAMED: usize = 300;
/// The opening is the first tenth of a document, and the close its last twentieth.
const OPENING: usize = 10;
const CLOSE: usize = 20;

impl Index {
    /// For each group and each word: its uses with a capital, and those in an opening or a close.
    /// A phrase needs a capital at both ends.
    pub fn habits(&self, design: &Design, job: &Job) -> Result<Vec<[u32; 2]>> {
        let (corpus, width) = (&self.corpus, self.words.len());
        let (tokens, bounds) = (corpus.tokens.load(job)?, corpus.bounds(Unit::Document, job)?);
        let has_capital = |type_id| corpus.token(type_id).form.starts_with(char::is_uppercase);
        let has_capital = Vec::from_iter((0..corpus.types.len()).map(has_capital));
        let is_capital = |position: usize| has_capital[type_of(tokens[position])];

        let mut counts = vec![[0_u32; 2]; design.group_count() * width];
        let (of_type, mut phrases) = (self.rows.of_type.verified(), &self.located.occurrences[..]);
        for (span, &unit) in bounds.verified().windows(2).zip(&self.units) {
            job.check()?;
            let own = phrases.split_off(..phrases.partition_point(|found| found.start < span[1]));
            if unit == LEFT_OUT {
                continue;
            }
            let (start, end) = (span[0] as usize, span[1] as usize);
            let framed = if end - start < SHORTEST_FRAMED { 0 } else { end - start };
            let body = start + framed / OPENING..end - framed / CLOSE;
            let counts = &mut counts[design.group_of(unit) * width..][..width];
            let (words, rest) = counts.split_at_mut(self.word_count());
            let mut add = |position: usize, habit: usize| {
                if let Some(count) = words.get_mut(of_type[type_of(tokens[position])] as usize) {
                    count[habit] += 1;
                }
            };
            (start..end).filter(|&at| is_capital(at)).for_each(|position| add(position, 0));
            (start..body.start).chain(body.end..end).for_each(|position| add(position, 1));
            for found in own.into_iter().flatten() {
                let ([capitals, framing], span) = (&mut rest[found.phrase as usize], found.span());
                *capitals += u32::from(is_capital(span.start) && is_capital(span.end - 1));
                *framing += u32::from(!body.contains(&span.start));
            }
        }
        Ok(counts)
    }
}
