//! One word's row of counts, with each cell split by document.

use super::index::{Index, Occurrences};
use crate::count::Slots;
use crate::count::positions::AHEAD;
use crate::count::rows::Surroundings;
use crate::count::sides::{Sides, Windowed};
use crate::count::tally::{Addends, Tally};
use crate::runtime::Job;
use crate::storage::Rows;
use crate::{Result, ensure};

/// A row whose cells are lists of `[place in documents, count]`.
#[derive(Clone, Default)]
pub struct SplitRow {
    /// The documents that have the word, and how often.
    pub documents: Vec<[u32; 2]>,
    pub columns: Vec<u32>,
    /// Where each column ends in `shares`.
    pub ends: Vec<u32>,
    pub shares: Vec<[u32; 2]>,
}

impl SplitRow {
    /// Each column with its shares.
    #[inline(always)]
    pub(super) fn cells(&self) -> impl Iterator<Item = (u32, &[[u32; 2]])> {
        let mut start = 0;
        self.columns.iter().zip(&self.ends).map(move |(&column, &end)| {
            (column, &self.shares[std::mem::replace(&mut start, end as usize)..end as usize])
        })
    }
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Splitter {
    tally: Option<Tally<u32>>,
    /// For each column, its next free place in `places`. Padding goes to the last.
    next: Vec<u32>,
    places: Vec<u32>,
    pub row: SplitRow,
}

impl Splitter {
    /// Counts the contexts of these occurrences into `self.row`, by a counting sort on the column.
    pub fn split(&mut self, index: &Index, found: &Occurrences, job: &Job) -> Result<()> {
        let around = index.contexts_around();
        let (width, additions) = (around.width(), found.spans.len() as u64 * around.reach());
        ensure!(additions < 1 << 32, Limit, "a word has over 2^32 contexts: narrow the window");
        let windows = Windows { around: &around, spans: &found.spans, job };
        let mut totals = Rows::with_capacity(width.min(additions as usize) + 64);
        Tally::reuse(&mut self.tally, width, job)?.row(windows, additions, &mut totals)?;

        self.next.resize(width + 1, 0);
        let (next, mut filled) = (&mut self.next[..], 0);
        for (&column, total) in totals.columns.iter().zip(&totals.values) {
            (next[column as usize], filled) = (filled, filled + total);
        }
        next[width] = filled;
        self.places.resize(self.places.len().max(additions as usize), 0);
        let places = &mut self.places[..];
        for (place, (_, span)) in (0..).zip(&found.documents) {
            Windows { spans: &found.spans[span.clone()], ..windows }.add_to(
                #[inline(always)]
                |column, _| {
                    let slot = &mut next[width.min(column as usize)];
                    places[*slot as usize] = place;
                    *slot += 1;
                },
            )?;
        }

        let SplitRow { documents, columns, ends, shares } = &mut self.row;
        documents.clear();
        documents.extend(found.documents.iter().map(|(id, span)| [*id, span.len() as u32]));
        shares.resize(filled as usize, [0; 2]);
        let (mut rest, mut end) = (&*places, 0);
        for total in &mut totals.values {
            // Repeats within a document are unpredictable, so they are merged without a branch.
            let (mut last, mut count) = (u32::MAX, 0);
            for &place in rest.split_off(..*total as usize).expect("counted") {
                end += usize::from(place != last);
                count = count * u32::from(place == last) + 1;
                (shares[end - 1], last) = ([place, count], place);
            }
            *total = end as u32;
        }
        shares.truncate(end);
        (*columns, *ends) = (totals.columns, totals.values);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Windows<'a> {
    around: &'a Sides<'a>,
    spans: &'a [Slots],
    job: &'a Job,
}

impl Addends<u32> for Windows<'_> {
    #[inline(always)]
    fn add_to(self, mut add: impl FnMut(u32, u32)) -> Result<()> {
        for (place, slots) in self.spans.iter().enumerate() {
            if place % 1024 == 1023 {
                self.job.check()?;
            }
            self.around.prefetch(self.spans.get(place + AHEAD).unwrap_or(slots).range().start);
            self.around.visit_around(slots.range().start, slots.range().end, &mut add);
        }
        Ok(())
    }
}

impl Index {
    /// The rows of `words`, which must be in increasing order.
    pub fn split_rows(&self, words: &[u32], job: &Job) -> Result<Vec<SplitRow>> {
        job.begin("counting by document", words.len() as u64);
        let split = |splitter: &mut Splitter, _, found: &Occurrences| {
            splitter.split(self, found, job).map(|()| splitter.row.clone())
        };
        self.map_words(words, Splitter::default, split, job)
    }
}
