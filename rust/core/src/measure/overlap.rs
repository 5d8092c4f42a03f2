//! The contexts that two rows share, found by holding one row in a table and walking the other.

use std::hint::select_unpredictable;

use super::Role;
use super::formula::{Cell, Measure, Pair, precision, relevance};
use super::profile::Profile;
use crate::runtime::cpu::{prefetch, set_bits};
use crate::storage::Row;

/// How many cells ahead of a walk its columns are asked for.
const AHEAD: usize = 512;
/// How many columns or weights a cache line has.
const LINE: usize = 16;

/// One thread's working memory.
pub(super) struct Matcher {
    measure: Measure,
    /// Whether the held row has each column. Most answers are no, and these stay in the cache.
    has: Vec<bool>,
    /// The place in the held row of each column that it has.
    places: Vec<u32>,
    shared: Vec<u32>,
}

/// A row in the table. Dropping it clears the table.
pub(super) struct Held<'a> {
    matcher: &'a mut Matcher,
    row: &'a Profile<'a>,
    role: Role,
}

pub(super) struct Overlap<'a> {
    pub u: &'a Profile<'a>,
    pub v: &'a Profile<'a>,
    /// Of the held row.
    role: Role,
    held_places: &'a [u32],
    /// Each shared context's place in the walked row, in column order.
    shared: &'a [u32],
}

impl Matcher {
    pub fn new(width: usize, measure: Measure) -> Self {
        Self { measure, has: vec![false; width], places: vec![0; width], shared: Vec::new() }
    }

    pub fn hold<'a>(&'a mut self, row: &'a Profile<'a>, role: Role) -> Held<'a> {
        let (has, name) = (&mut self.has[..], self.measure.name);
        let (places, Row { columns, values }) = (&mut self.places[..has.len()], row.cells);
        for (first, line) in (0..).step_by(LINE).zip(columns.chunks(LINE)) {
            prefetch(columns, first + AHEAD);
            prefetch(values, first);
            for (place, &column) in (first as u32..).zip(line) {
                (has[column as usize], places[column as usize]) = (true, place);
            }
        }
        if row.has_unseen_cells() {
            row.cells.cells().for_each(|(column, weight)| has[column as usize] = name.sees(weight));
        }
        Held { matcher: self, row, role }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        let (has, columns) = (&mut self.matcher.has[..], self.row.cells.columns);
        // Filling clears about this many columns in the time of a single store.
        if has.len() < 64 * columns.len() {
            has.fill(false);
        } else {
            columns.iter().for_each(|&column| has[column as usize] = false);
        }
    }
}

impl Held<'_> {
    pub fn measure(&self) -> Measure {
        self.matcher.measure
    }

    pub fn overlap<'a>(&'a mut self, walked: &'a Profile<'a>) -> Overlap<'a> {
        self.overlap_before(walked, &[])
    }

    /// [`overlap`](Self::overlap), while the columns that are to be walked `next` are fetched.
    pub fn overlap_before<'a>(&'a mut self, walked: &'a Profile<'a>, next: &[u32]) -> Overlap<'a> {
        let Matcher { measure, has, places, shared } = &mut *self.matcher;
        if shared.len() < walked.cells.columns.len() {
            shared.resize(walked.cells.columns.len(), 0);
        }
        let mut found = find(walked, next, has, shared);
        if walked.has_unseen_cells() {
            for index in 0..std::mem::take(&mut found) {
                shared[found] = shared[index];
                let weight = walked.cells.values[shared[index] as usize];
                found += usize::from(measure.name.sees(weight));
            }
        }
        let (u, v) = self.role.arrange(self.row, walked);
        Overlap { u, v, role: self.role, held_places: places, shared: &shared[..found] }
    }
}

/// Lists the places of the walked row's columns that the held row has, and returns their number.
///
/// Whether a column is shared cannot be predicted, so each is written and only some are kept.
#[inline(never)]
fn find(walked: &Profile<'_>, next: &[u32], has: &[bool], shared: &mut [u32]) -> usize {
    let (Row { columns, values }, ranks) = (walked.cells, &*walked.ranks);
    let (lines, rest) = columns.as_chunks::<LINE>();
    let early = AHEAD.saturating_sub(columns.len()).min(next.len());
    (0..early).step_by(LINE).for_each(|place| prefetch(next, place));
    let mut found = 0;
    for (first, line) in (0..).step_by(LINE).zip(lines) {
        let ahead = first + AHEAD;
        let beyond = (next, ahead.wrapping_sub(columns.len()));
        let (row, place) = select_unpredictable(ahead < columns.len(), (columns, ahead), beyond);
        prefetch(row, place);
        prefetch(values, first);
        if !ranks.is_empty() {
            prefetch(ranks, first);
        }
        // Within an array of one line, the compiler can see that no place is out of bounds.
        let (slots, mut kept) = (&mut shared[found..][..LINE], 0);
        for step in 0..LINE {
            slots[kept] = (first + step) as u32;
            kept += usize::from(has[line[step] as usize]);
        }
        found += kept;
    }
    prefetch(values, LINE * lines.len());
    for (place, &column) in ((LINE * lines.len()) as u32..).zip(rest) {
        shared[found] = place;
        found += usize::from(has[column as usize]);
    }
    found
}

impl Overlap<'_> {
    pub fn is_empty(&self) -> bool {
        self.shared.is_empty()
    }

    pub fn score(&self, measure: Measure) -> f64 {
        measure.score(self, &self.u.summary, &self.v.summary)
    }

    /// Calls `visit(rank in u, precision * relevance)` for the shared features, in that rank's order.
    #[inline(always)]
    pub fn precisions(&self, mut visit: impl FnMut(u32, f64)) {
        let mut present = vec![0_u64; self.u.ranks.len() / 64 + 1];
        let mut ranks_in_v = vec![0; self.u.ranks.len() + 1];
        for (in_u, in_v) in self.ranks() {
            present[in_u as usize / 64] |= 1 << (in_u % 64);
            ranks_in_v[in_u as usize] = in_v;
        }
        let mut so_far = 0.0;
        for (word, &bits) in present.iter().enumerate() {
            for rank in set_bits(bits).map(|bit| 64 * word + bit) {
                so_far += 1.0;
                let relevance = relevance(ranks_in_v[rank].into(), &self.v.summary);
                visit(rank as u32, precision(so_far, f64::from(rank as u32)) * relevance);
            }
        }
    }

    #[inline(always)]
    fn ranks(&self) -> impl Iterator<Item = (u32, u32)> {
        let (u, v) = (&*self.u.ranks, &*self.v.ranks);
        let (role, held_places) = (self.role, self.held_places);
        let columns = role.arrange(self.u, self.v).1.cells.columns;
        self.shared.iter().map(move |&place| {
            let (in_u, in_v) = role.arrange(held_places[columns[place as usize] as usize], place);
            (u[in_u as usize], v[in_v as usize])
        })
    }

    /// The sum of `term(held cell, walked cell)` over the shared contexts.
    #[inline(always)]
    fn add_terms(
        &self,
        held: &Profile<'_>,
        walked: &Profile<'_>,
        term: impl Fn(Cell, Cell) -> f64,
    ) -> f64 {
        // Unlike indexing, this costs nothing for a cell that the term does not read.
        fn at<T: Copy + Default>(items: &[T], place: u32) -> T {
            items.get(place as usize).copied().unwrap_or_default()
        }
        let cell = |row: &Profile<'_>, place| Cell {
            weight: at(row.cells.values, place).into(),
            row_total: row.summary.total,
        };
        let mut sum = 0.0;
        for &place in self.shared {
            let held_place = at(self.held_places, at(walked.cells.columns, place));
            sum += term(cell(held, held_place), cell(walked, place));
        }
        sum
    }
}

impl Pair for Overlap<'_> {
    #[inline(always)]
    fn sum(&self, term: impl Fn(Cell, Cell) -> f64) -> f64 {
        match self.role {
            Role::Narrower => self.add_terms(self.u, self.v, term),
            Role::Broader => self.add_terms(self.v, self.u, |v, u| term(u, v)),
        }
    }

    fn precision_sum(&self) -> f64 {
        let mut sum = 0.0;
        self.precisions(|_, term| sum += term);
        sum
    }

    fn rank_sum(&self, top: u32, term: impl Fn(f64, f64) -> f64) -> f64 {
        self.ranks().filter(|&(u, v)| u.max(v) <= top).map(|(u, v)| term(u.into(), v.into())).sum()
    }
}
