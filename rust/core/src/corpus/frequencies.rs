//! How often each type occurs: counted on first use, and then kept with the corpus.

use std::ops::Range;
use std::sync::Arc;

use super::{Cache, Corpus, type_of};
use crate::Result;
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::{Array, Record, remember};

impl Corpus {
    /// How often each type occurs.
    pub fn type_frequencies(&self, job: &Job) -> Result<&[u64]> {
        self.type_frequency_array(job)?.load(job)
    }

    pub(crate) fn type_frequency_array(&self, job: &Job) -> Result<&Array<u64>> {
        remember(&self.cache.frequencies, || self.count_types(job))
    }

    /// The corpus with frequencies that were counted elsewhere.
    pub(crate) fn with_type_frequencies(self, frequencies: Array<u64>) -> Result<Self> {
        if frequencies.len() != self.types.len() {
            return Err(Record::invalid("frequencies"));
        }
        Ok(Self {
            cache: Arc::new(Cache { frequencies: frequencies.into(), ..Cache::default() }),
            ..self
        })
    }

    fn count_types(&self, job: &Job) -> Result<Array<u64>> {
        let (tokens, types) = (self.tokens.load(job)?, self.types.len());
        // Each part needs a table of its own, so a part has at least as many tokens as types.
        let part = tokens.len().div_ceil(job.threads()).max(4 * types).clamp(1 << 18, 1 << 31);
        let mut totals = job.zeros::<u64>(Access::Random, types)?;
        let count = |part: Range<usize>| {
            let mut counts = job.zeros::<u32>(Access::Random, types)?;
            for piece in tokens[part].chunks(1 << 22) {
                job.check()?;
                let counts = &mut *counts;
                piece.iter().for_each(|&token| counts[type_of(token)] += 1);
            }
            Ok(counts)
        };
        let add = |counts: Buffer<u32>| {
            totals.iter_mut().zip(&*counts).for_each(|(total, &count)| *total += u64::from(count));
            Ok(())
        };
        job.ordered(chunks(0..tokens.len(), part), count, add)?;
        Ok(totals.into())
    }
}
