//! A corpus as one array of word ids, with padding between lines so that windows need no bounds.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::Result;
use crate::corpus::{Corpus, NO_SLOT, type_of};
use crate::phrases::Occurrence;
use crate::runtime::{Access, Buffer, Job, chunks};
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
    /// See [`Part::stretches`](super::Part::stretches).
    pub stretches: &'a [[usize; 2]],
    pub close_gaps: bool,
}

impl Subsample<'_> {
    /// The chance that word2vec keeps a word that is `share` of the text.
    pub fn chance(share: f64, threshold: f64) -> f32 {
        ((threshold / share).sqrt() + threshold / share) as f32
    }

    /// How many tokens of the whole text have been left out before a position.
    fn skipped(&self, position: usize) -> usize {
        let before = self.stretches.partition_point(|&[start, _]| start <= position);
        self.stretches[..before].last().map_or(0, |[here, there]| there - here)
    }

    #[inline]
    fn keeps(&self, type_id: usize, position: u64) -> bool {
        let random = xxhash_rust::xxh3::xxh3_64_with_seed(&position.to_le_bytes(), self.seed);
        (random >> 40) as f32 / ((1 << 24) as f32) < self.chances[type_id]
    }
}

/// The slots of a stream that a phrase takes: none, if all its words were left out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slots(u64);

impl Slots {
    const LENGTH_BITS: u32 = 16;

    pub(crate) fn new(start: usize, length: usize) -> Self {
        Self((start as u64) << Self::LENGTH_BITS | length as u64)
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        let start = (self.0 >> Self::LENGTH_BITS) as usize;
        start..start + usize::from(self.0 as u16)
    }
}

impl Stream<'_> {
    pub fn write(&self, corpus: &Corpus, job: &Job) -> Result<Array<u32>> {
        Ok(self.write_with(corpus, &[], job)?.0)
    }

    /// The stream, and the slots in it of each of `occurrences`, which are in the text's order.
    pub fn write_with(
        &self,
        corpus: &Corpus,
        occurrences: &[Occurrence],
        job: &Job,
    ) -> Result<(Array<u32>, Buffer<Slots>)> {
        let tokens = corpus.tokens.load(job)?;
        job.begin("numbering words", tokens.len() as u64);
        let size = tokens.len() + self.bounds.len() * self.pad + 2 * MAX_PAD;
        let mut ids = job.buffer(Access::Sequential).expecting(size);
        let mut spans = job.buffer(Access::Sequential).expecting(occurrences.len());
        // Distinct ids, so that adding to the padding's own sums is no chain of dependent stores.
        let padding: [u32; MAX_PAD] = std::array::from_fn(|index| self.gap + 1 + index as u32);
        let margin = if self.pad == 0 { &[][..] } else { &padding };
        ids.extend(margin)?;
        let work = |places: &mut Vec<[u32; 2]>, run: Range<usize>| {
            job.advance(run.len() as u64);
            let before = |end| occurrences.partition_point(|found| found.span().start < end);
            let own = &occurrences[before(run.start)..before(run.end)];
            let Some(end) = own.iter().map(|found| found.span().end).max() else {
                return Ok((self.piece(tokens, run, &padding, |_, _| ()), Vec::new()));
            };
            // The last phrases may run on into the next piece, whose ids are then dropped again.
            let longer = run.start..end.max(run.end + 1).min(tokens.len());
            places.resize(longer.len(), [0; 2]);
            let note = |position: usize, slots| places[position - run.start] = slots;
            let mut piece = self.piece(tokens, longer, &padding, note);
            piece.truncate(places.get(run.len()).map_or(piece.len(), |next| next[0] as usize));
            let slots = |found: &Occurrence| {
                let span = found.span();
                [places[span.start - run.start][0], places[span.end - 1 - run.start][1]]
            };
            Ok((piece, own.iter().map(slots).collect()))
        };
        job.ordered_with(chunks(0..tokens.len(), 1 << 14), Vec::new, work, |(piece, slots)| {
            let shifted = |&[start, end]: &[u32; 2]| {
                Slots::new(ids.len() + start as usize, (end - start) as usize)
            };
            spans.extend(&Vec::from_iter(slots.iter().map(shifted)))?;
            ids.extend(&piece)
        })?;
        ids.extend(margin)?;
        Ok((ids.into(), spans))
    }

    /// The ids of a run of tokens. `note` is told where each token's slot starts and ends.
    fn piece(
        &self,
        tokens: &[u32],
        run: Range<usize>,
        padding: &[u32; MAX_PAD],
        mut note: impl FnMut(usize, [u32; 2]),
    ) -> Vec<u32> {
        let after =
            |position: usize| self.bounds.partition_point(|&bound| bound <= position as u64);
        let ends = &self.bounds[after(run.start)..after(run.end)];
        let mut ids = vec![0; run.len() + ends.len() * self.pad + MAX_PAD];
        let (mut start, mut filled) = (run.start, 0);
        for &end in ends {
            filled = self.translate(tokens, start..end as usize, &mut ids, filled, &mut note);
            ids[filled..filled + MAX_PAD].copy_from_slice(padding);
            (start, filled) = (end as usize, filled + self.pad);
        }
        filled = self.translate(tokens, start..run.end, &mut ids, filled, &mut note);
        ids.truncate(filled);
        ids
    }

    /// Writes the ids of some tokens after the first `filled`, and returns how many there are then.
    #[inline(always)]
    fn translate(
        &self,
        tokens: &[u32],
        span: Range<usize>,
        ids: &mut [u32],
        mut filled: usize,
        note: &mut impl FnMut(usize, [u32; 2]),
    ) -> usize {
        let mut write = |position, id| {
            let slot = filled;
            ids[slot] = id;
            filled += usize::from(id != NO_SLOT);
            note(position, [slot as u32, filled as u32]);
        };
        let start = span.start;
        let types = span.clone().zip(tokens[span].iter().map(|&token| type_of(token)));
        match self.subsample {
            None => types.for_each(|(position, type_id)| write(position, self.of_type[type_id])),
            Some(subsample) => {
                let dropped = if subsample.close_gaps { NO_SLOT } else { self.gap };
                let skipped = subsample.skipped(start);
                for (position, type_id) in types {
                    let kept = subsample.keeps(type_id, (skipped + position) as u64);
                    write(position, if kept { self.of_type[type_id] } else { dropped });
                }
            }
        }
        filled
    }
}
