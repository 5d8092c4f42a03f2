//! Groups of documents, and the ways of dividing them into two sides.

use std::ops::Range;

use serde::Deserialize;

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
