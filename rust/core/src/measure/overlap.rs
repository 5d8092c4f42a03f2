//! The contexts that two rows share, found by holding one row in a table and walking the other.

use std::hint::select_unpredictable;

use super::Role;
use super::formula::{Cell, Measure, Pair, precision, relevance};
use super::profile::Profile;
use crate::runtime::cpu::{LANES, list_members, prefetch, set_bits, vectorized};
use crate::storage::Row;

/// How many cells ahead of a walk its columns are asked for.
const AHEAD: usize = 1 << 10;

/// One thread's working memory.
pub(super) struct Matcher {
    measure: Measure,
    table: Table,
    shared: Vec<u32>,
}

/// The held row's columns, in so little memory that they stay in the fastest cache.
struct Table {
    /// A bit for each column.
    bits: Vec<u32>,
    /// For each word of `bits` that is not 0, how many of the row's cells lie in or before it.
    ends: Vec<u32>,
}

impl Table {
    /// The place in the row of a column that it has.
    #[inline(always)]
    fn place(&self, column: u32) -> u32 {
        let later = at(&self.bits, column / 32) >> (column % 32);
        at(&self.ends, column / 32).wrapping_sub(later.count_ones())
    }
}

/// Unlike indexing, this costs nothing where the item is not used.
#[inline(always)]
fn at<T: Copy + Default>(items: &[T], place: u32) -> T {
    items.get(place as usize).copied().unwrap_or_default()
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
    table: &'a Table,
    /// Each shared context's place in the walked row, in column order.
    shared: &'a [u32],
}

impl Matcher {
    pub fn new(width: usize, measure: Measure) -> Self {
        let words = vec![0; width.div_ceil(32)];
        Self { measure, table: Table { bits: words.clone(), ends: words }, shared: Vec::new() }
    }

    pub fn hold<'a>(&'a mut self, row: &'a Profile<'a>, role: Role) -> Held<'a> {
        let (bits, columns) = (&mut self.table.bits[..], row.cells.columns);
        let (ends, mut last, mut so_far) = (&mut self.table.ends[..bits.len()], 0, 0);
        for (first, line) in (0..).step_by(LANES).zip(columns.chunks(LANES)) {
            prefetch(columns, first + AHEAD);
            if self.measure.name.reads_weights(role) {
                prefetch(row.cells.values, first);
            }
            for (end, &column) in (first as u32 + 1..).zip(line) {
                // Reading the word back would wait for the last write to it.
                let word = column as usize / 32;
                so_far = select_unpredictable(word == last, so_far, 0) | 1 << (column % 32);
                (bits[word], ends[word], last) = (so_far, end, word);
            }
        }
        Held { matcher: self, row, role }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        let (bits, columns) = (&mut self.matcher.table.bits[..], self.row.cells.columns);
        if bits.len() < LANES * columns.len() {
            bits.fill(0);
        } else {
            columns.iter().for_each(|&column| bits[column as usize / 32] = 0);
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
        let Matcher { measure, table, shared } = &mut *self.matcher;
        if shared.len() < walked.cells.columns.len() {
            shared.resize(walked.cells.columns.len(), 0);
        }
        let mut found = find(walked, next, table, shared);
        if walked.has_unseen_cells() || self.row.has_unseen_cells() {
            for index in 0..std::mem::take(&mut found) {
                shared[found] = shared[index];
                let (place, sees) = (shared[index] as usize, |weight| measure.name.sees(weight));
                let held = self.row.cells.values[table.place(walked.cells.columns[place]) as usize];
                found += usize::from(sees(walked.cells.values[place]) & sees(held));
            }
        }
        let (u, v) = self.role.arrange(self.row, walked);
        Overlap { u, v, role: self.role, table, shared: &shared[..found] }
    }
}

/// Lists the places of the walked row's columns that the held row has, and returns their number.
#[inline(never)]
fn find(walked: &Profile<'_>, next: &[u32], table: &Table, shared: &mut [u32]) -> usize {
    let (Row { columns, values }, ranks) = (walked.cells, &*walked.ranks);
    let early = AHEAD.saturating_sub(columns.len()).min(next.len());
    (0..early).step_by(LANES).for_each(|place| prefetch(next, place));
    list_members(
        columns,
        &table.bits,
        shared,
        #[inline(always)]
        move |first| {
            let ahead = first + AHEAD;
            let beyond = (next, ahead.wrapping_sub(columns.len()).min(next.len()));
            let (row, place) =
                select_unpredictable(ahead < columns.len(), (columns, ahead), beyond);
            prefetch(row, place);
            prefetch(values, first);
            if !ranks.is_empty() {
                prefetch(ranks, first);
            }
        },
    )
}

impl Overlap<'_> {
    pub fn is_empty(&self) -> bool {
        self.shared.is_empty()
    }

    pub fn score(&self, measure: Measure) -> f64 {
        vectorized(
            #[inline(always)]
            || measure.score(self, &self.u.summary, &self.v.summary),
        )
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
        let (role, table) = (self.role, self.table);
        let columns = role.arrange(self.u, self.v).1.cells.columns;
        self.shared.iter().map(move |&place| {
            let (in_u, in_v) = role.arrange(table.place(columns[place as usize]), place);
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
        let cell = |row: &Profile<'_>, place| Cell {
            weight: at(row.cells.values, place).into(),
            row_total: row.summary.total,
        };
        let mut sum = 0.0;
        for &place in self.shared {
            let held_place = self.table.place(at(walked.cells.columns, place));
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

    #[inline(always)]
    fn precision_sum(&self) -> f64 {
        let mut sum = 0.0;
        self.precisions(|_, term| sum += term);
        sum
    }

    #[inline(always)]
    fn rank_sum(&self, top: u32, term: impl Fn(f64, f64) -> f64) -> f64 {
        self.ranks().filter(|&(u, v)| u.max(v) <= top).map(|(u, v)| term(u.into(), v.into())).sum()
    }
}
