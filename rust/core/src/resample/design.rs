//! Groups of documents, and the ways of dividing them into two sides.

use std::ops::Range;

use serde::Deserialize;

use super::index::{Index, LEFT_OUT};
use crate::corpus::{Unit, type_of};
use crate::runtime::Job;
use crate::{Result, ensure};

/// Groups of units, which are numbered group by group.
#[derive(Deserialize)]
pub struct Design {
    /// The first unit of each group but the first.
    pub starts: Vec<u32>,
    /// A series is cut between each two groups. Otherwise each group is set against the rest.
    pub ordered: bool,
    /// What a word needs on both sides.
    pub min_count: u64,
    pub min_documents: usize,
    pub shuffles: usize,
    pub seed: u64,
}

impl Design {
    pub(super) fn check(&self) -> Result<()> {
        ensure!(self.min_documents >= 2, Input, "min_documents must be at least 2");
        ensure!(self.starts.is_sorted(), Input, "groups must be in order");
        ensure!((19..10_000).contains(&self.shuffles), Input, "shuffles must be from 19 to 9,999");
        Ok(())
    }

    pub(super) fn group_count(&self) -> usize {
        self.starts.len() + 1
    }

    pub(super) fn group_of(&self, unit: u32) -> usize {
        self.starts.partition_point(|&start| start <= unit)
    }

    /// For each division, the groups on one side of it.
    pub(super) fn divisions(&self) -> impl Iterator<Item = Range<usize>> {
        let count = self.group_count() - usize::from(self.ordered);
        (0..count).map(|last| if self.ordered { 0..last + 1 } else { last..last + 1 })
    }

    /// Which of `items`, sorted by their `unit`, each group has.
    pub(super) fn groups<T>(&self, items: &[T], unit: impl Fn(&T) -> u32) -> Vec<Range<usize>> {
        let place = |&start: &u32| items.partition_point(|item| unit(item) < start);
        let (ends, mut start) = (self.starts.iter().map(place).chain([items.len()]), 0);
        ends.map(|end| std::mem::replace(&mut start, end)..end).collect()
    }
}

impl Index {
    /// For each group and each word, its uses with a capital. A phrase needs one at both ends.
    pub fn capitals(&self, design: &Design, job: &Job) -> Result<Vec<u32>> {
        let (corpus, width) = (&self.corpus, self.words.len());
        let (tokens, bounds) = (corpus.tokens.load(job)?, corpus.bounds(Unit::Document, job)?);
        let has_capital = |type_id| corpus.token(type_id).form.starts_with(char::is_uppercase);
        let has_capital = Vec::from_iter((0..corpus.types.len()).map(has_capital));
        let is_capital = |position: usize| has_capital[type_of(tokens[position])];

        let mut counts = vec![0_u32; design.group_count() * width];
        let (of_type, mut phrases) = (self.rows.of_type.verified(), &self.located.occurrences[..]);
        for (span, &unit) in bounds.verified().windows(2).zip(&self.units) {
            job.check()?;
            let own = phrases.split_off(..phrases.partition_point(|found| found.start < span[1]));
            if unit == LEFT_OUT {
                continue;
            }
            let counts = &mut counts[design.group_of(unit) * width..][..width];
            let (words, rest) = counts.split_at_mut(self.word_count());
            for position in (span[0] as usize..span[1] as usize).filter(|&at| is_capital(at)) {
                if let Some(count) = words.get_mut(of_type[type_of(tokens[position])] as usize) {
                    *count += 1;
                }
            }
            for found in own.into_iter().flatten() {
                let is_name = is_capital(found.span().start) && is_capital(found.span().end - 1);
                rest[found.phrase as usize] += u32::from(is_name);
            }
        }
        Ok(counts)
    }
}
