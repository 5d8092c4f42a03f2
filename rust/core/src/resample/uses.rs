//! Occurrences picked out of the stream: all of a few words', or a sample of every word's.
//!
//! A few hundred occurrences tell what a word is like nearly as well as all of them, and most of a
//! text is the commonest words.

use std::ops::Range;

use serde::Deserialize;

use super::index::Index;
use crate::copies::LEFT_OUT;
use crate::count::cells::Total;
use crate::count::rows::{Surroundings, count_rows};
use crate::count::sides::{Sides, Spans};
use crate::count::stream::MAX_PAD;
use crate::count::{Counts, Slots};
use crate::phrases::Located;
use crate::runtime::{Access, Buffer, Job, chunks, chunks_by_cost};
use crate::storage::Strings;
use crate::words::Vocabulary;
use crate::{Result, ensure};

/// Positions in one piece of work.
const BLOCK: usize = 1 << 16;
/// A chance of 1.
const ALWAYS: u32 = 1 << 31;

/// Some occurrences: the row of each, and its slots in the stream.
pub(super) struct Uses {
    pub rows: Buffer<u32>,
    pub spans: Buffer<Slots>,
}

/// Which part of the count matrix [`Index::sample`] gives.
#[derive(Deserialize)]
pub struct Sampling {
    /// How many of the commonest words get rows. `None` gives one to each context instead.
    pub rows: Option<usize>,
    /// How many of the commonest contexts get columns.
    pub columns: usize,
    /// About the most occurrences that a row is counted from.
    pub each: u64,
    /// A word or phrase that gets a row from all its occurrences: the last, if it has no other.
    pub whole: Option<u32>,
}

impl Uses {
    /// The phrases' rows start at `first`.
    pub fn of_phrases(
        found: &Located,
        first: u32,
        spans: Buffer<Slots>,
        job: &Job,
    ) -> Result<Self> {
        let mut rows = job.zeros(Access::Sequential, spans.len())?;
        rows.iter_mut().zip(&*found.occurrences).for_each(|(row, one)| *row = first + one.phrase);
        Ok(Self { rows, spans })
    }

    /// Every occurrence of these single words.
    pub fn of_words(index: &Index, words: &[u32], job: &Job) -> Result<Self> {
        let mut chances = vec![0; index.word_count() + 1 + MAX_PAD];
        words.iter().for_each(|&word| chances[word as usize] = ALWAYS);
        let documents =
            Vec::from_iter(0..if words.is_empty() { 0 } else { index.document_count() });
        Self::pick(index, index.targets.verified(), &chances, &documents, job)
    }

    /// Keeps each id of `stream` with its chance, by its position alone.
    fn pick(
        index: &Index,
        stream: &[u32],
        chances: &[u32],
        documents: &[usize],
        job: &Job,
    ) -> Result<Self> {
        let block = |kept: &mut Vec<u32>, places: Range<usize>| {
            let (mut rows, mut spans) = (Vec::new(), Vec::new());
            for piece in documents[places].iter().flat_map(|&at| chunks(index.span(at), BLOCK)) {
                job.check()?;
                let (ids, kept, mut count) = (&stream[piece.clone()], &mut kept[..BLOCK], 0);
                for (offset, &id) in (0_u32..).zip(ids) {
                    // Multiples of the golden ratio are spread more evenly than random numbers.
                    let lot = offset.wrapping_add(piece.start as u32).wrapping_mul(0x9e37_79b9);
                    kept[count % BLOCK] = offset;
                    count += usize::from(lot >> 1 < chances[id as usize]);
                }
                let offsets = kept[..count].iter().map(|&offset| offset as usize);
                rows.extend(offsets.clone().map(|offset| ids[offset]));
                spans.extend(offsets.map(|offset| Slots::new(piece.start + offset, 1)));
            }
            Ok((rows, spans))
        };
        let mut uses = Self {
            rows: job.buffer(Access::Sequential).expecting(stream.len()),
            spans: job.buffer(Access::Sequential).expecting(stream.len()),
        };
        let cost = |place: usize| index.span(documents[place]).len() as u64;
        job.ordered_with(
            chunks_by_cost(0..documents.len(), 4 * BLOCK as u64, cost),
            || vec![0; BLOCK],
            block,
            |(rows, spans)| uses.rows.extend(&rows).and_then(|()| uses.spans.extend(&spans)),
        )?;
        Ok(uses)
    }
}

impl Index {
    /// Counts from a sample of each word's occurrences in the `chosen` documents.
    pub fn sample(&self, sampling: &Sampling, chosen: &[bool], job: &Job) -> Result<Counts> {
        ensure!(chosen.len() == self.document_count(), Input, "mark each document");
        let known = |id: u32| sampling.rows.is_some() && (id as usize) < self.words.len();
        ensure!(sampling.whole.is_none_or(known), Input, "the word must be known");
        let around = self.contexts_around();
        let (words, stream) = match sampling.rows {
            Some(_) => (&self.rows.vocabulary, self.targets.verified()),
            None => (&self.contexts, around.stream),
        };
        let counts = |&document: &usize| chosen[document] && self.units[document] != LEFT_OUT;
        let documents = Vec::from_iter((0..self.document_count()).filter(counts));
        let size: usize = documents.iter().map(|&document| self.span(document).len()).sum();

        let height = sampling.rows.unwrap_or(usize::MAX).min(words.len());
        let most = sampling.each as f64 * stream.len() as f64 / size.max(1) as f64;
        let mut chances = vec![0; self.words.len().max(words.len()) + 1 + MAX_PAD];
        for (chance, &frequency) in chances[..height].iter_mut().zip(words.frequencies().verified())
        {
            *chance = ((most / frequency as f64).min(1.0) * f64::from(ALWAYS)) as u32;
        }
        let whole_word = sampling.whole.filter(|&id| (id as usize) < words.len());
        whole_word.iter().for_each(|&word| chances[word as usize] = ALWAYS);
        let mut uses = Uses::pick(self, stream, &chances, &documents, job)?;
        if let (Some(phrase), None) = (sampling.whole, whole_word) {
            for (&row, &slots) in self.phrases.rows.iter().zip(&*self.phrases.spans) {
                if row == phrase && counts(&self.document_of(slots)) {
                    uses.rows.push(row)?;
                    uses.spans.push(slots)?;
                }
            }
        }
        uses.rows.iter_mut().for_each(|row| *row = (*row).min(height as u32));

        let last = sampling.whole.map(|id| id as usize).filter(|&id| id >= height);
        let names =
            words.words().iter().take(height).chain(last.map(|id| self.words.words().get(id)));
        let rows = Vocabulary::from_words(names.collect(), None)?;
        let columns: Strings = self.contexts.words().iter().take(sampling.columns).collect();
        let around =
            Commonest { all: Spans { window: around, spans: &uses.spans }, width: columns.len() };
        let (pattern, cells) = count_rows(&uses.rows, rows.len(), &around, job)?;
        Counts::new(rows, Vocabulary::from_words(columns, None)?, pattern, cells)
    }
}

/// The first `width` contexts alone.
#[derive(Clone, Copy)]
struct Commonest<'a> {
    all: Spans<'a, Sides<'a>>,
    width: usize,
}

impl Surroundings for Commonest<'_> {
    fn width(&self) -> usize {
        self.width
    }

    fn reach(&self) -> u64 {
        self.all.reach()
    }

    fn most(&self) -> u128 {
        self.all.most()
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        self.all.prefetch(position);
    }

    #[inline(always)]
    fn prefetch_again(&self, position: usize) {
        self.all.prefetch_again(position);
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        let gap = self.width as u32;
        self.all.visit(position, &mut |column, amount| add(column.min(gap), amount));
    }
}
