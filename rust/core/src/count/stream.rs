//! A corpus as one array of word ids, with padding between lines so that windows need no bounds.

use std::ops::Range;

use crate::Result;
use crate::corpus::{Corpus, NO_SLOT, type_of};
use crate::runtime::{Access, Job, chunks};
use crate::storage::Array;

/// The most padding between lines. A wider window goes on in steps until it meets padding.
pub const MAX_PAD: usize = 8;

/// How to turn tokens into a stream.
pub struct Stream<'a> {
    /// Each type's id, or [`NO_SLOT`] to leave its tokens out.
    pub of_type: &'a [u32],
    /// The id of a dropped word. Padding is the ids above it.
    pub gap: u32,
    /// The token bounds of the lines, or of whatever windows stay within.
    pub bounds: &'a [u64],
    /// How much padding follows each line. If any does, [`MAX_PAD`] more stand at both ends.
    pub pad: usize,
    pub subsample: Option<Subsample<'a>>,
}

/// Dropping tokens at random, by their position alone, so that threads make no difference.
#[derive(Clone, Copy)]
pub struct Subsample<'a> {
    /// For each type, the chance that a token is kept.
    pub chances: &'a [f32],
    pub seed: u64,
    pub close_gaps: bool,
}

impl Subsample<'_> {
    /// The chance that word2vec keeps a word that is `share` of the text.
    pub fn chance(share: f64, threshold: f64) -> f32 {
        ((threshold / share).sqrt() + threshold / share) as f32
    }

    #[inline]
    fn keeps(&self, type_id: usize, position: usize) -> bool {
        let random =
            xxhash_rust::xxh3::xxh3_64_with_seed(&(position as u64).to_le_bytes(), self.seed);
        (random >> 40) as f32 / ((1 << 24) as f32) < self.chances[type_id]
    }
}

impl Stream<'_> {
    pub fn write(&self, corpus: &Corpus, job: &Job) -> Result<Array<u32>> {
        let tokens = corpus.tokens.load(job)?;
        job.begin("numbering words", tokens.len() as u64);
        let size = tokens.len() + self.bounds.len() * self.pad + 2 * MAX_PAD;
        let mut ids = job.buffer(Access::Sequential).expecting(size);
        // Distinct ids, so that adding to the padding's own sums is no chain of dependent stores.
        let padding: [u32; MAX_PAD] = std::array::from_fn(|index| self.gap + 1 + index as u32);
        let margin = if self.pad == 0 { &[][..] } else { &padding };
        ids.extend(margin)?;
        let work = |run: Range<usize>| {
            job.advance(run.len() as u64);
            Ok(self.piece(tokens, run, &padding))
        };
        job.ordered(chunks(0..tokens.len(), 1 << 16), work, |piece| ids.extend(&piece))?;
        ids.extend(margin)?;
        Ok(ids.into())
    }

    fn piece(&self, tokens: &[u32], run: Range<usize>, padding: &[u32; MAX_PAD]) -> Vec<u32> {
        let after =
            |position: usize| self.bounds.partition_point(|&bound| bound <= position as u64);
        let ends = &self.bounds[after(run.start)..after(run.end)];
        let mut ids = vec![0; run.len() + ends.len() * self.pad + MAX_PAD];
        let (mut start, mut filled) = (run.start, 0);
        for &end in ends {
            filled += self.translate(tokens, start..end as usize, &mut ids[filled..]);
            ids[filled..filled + MAX_PAD].copy_from_slice(padding);
            (start, filled) = (end as usize, filled + self.pad);
        }
        filled += self.translate(tokens, start..run.end, &mut ids[filled..]);
        ids.truncate(filled);
        ids
    }

    /// Writes the ids of some tokens, and returns how many there are.
    #[inline(always)]
    fn translate(&self, tokens: &[u32], span: Range<usize>, ids: &mut [u32]) -> usize {
        let mut filled = 0;
        let mut write = |id| {
            ids[filled] = id;
            filled += usize::from(id != NO_SLOT);
        };
        match self.subsample {
            None => tokens[span].iter().for_each(|&token| write(self.of_type[type_of(token)])),
            Some(subsample) => {
                let dropped = if subsample.close_gaps { NO_SLOT } else { self.gap };
                for position in span {
                    let type_id = type_of(tokens[position]);
                    write(if subsample.keeps(type_id, position) {
                        self.of_type[type_id]
                    } else {
                        dropped
                    });
                }
            }
        }
        filled
    }
}
