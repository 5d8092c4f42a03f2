//! The contexts that two rows share, found by holding one row in a table and walking the other.

use super::formula::{Cell, Measure, Pair, precision, relevance};
use super::profile::Profile;
use super::search::Role;
use crate::runtime::cpu::set_bits;

/// One thread's working memory.
pub(super) struct Matcher {
    measure: Measure,
    /// For each column, 1 + its place in the held row, or 0.
    places: Vec<u32>,
    shared: Vec<[u32; 2]>,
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
    /// Each shared context's place in `u` and in `v`, in column order.
    pub shared: &'a [[u32; 2]],
}

impl Matcher {
    pub fn new(width: usize, measure: Measure) -> Self {
        Self { measure, places: vec![0; width], shared: Vec::new() }
    }

    pub fn hold<'a>(&'a mut self, row: &'a Profile<'a>, role: Role) -> Held<'a> {
        for (place, (column, weight)) in (1..).zip(row.cells.cells()) {
            self.places[column as usize] = if self.measure.name.sees(weight) { place } else { 0 };
        }
        Held { matcher: self, row, role }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.row.cells.columns.iter().for_each(|&column| self.matcher.places[column as usize] = 0);
    }
}

impl Held<'_> {
    pub fn overlap<'a>(&'a mut self, other: &'a Profile<'a>) -> Overlap<'a> {
        let Matcher { measure, places, shared } = &mut *self.matcher;
        let columns = other.cells.columns;
        if shared.len() < columns.len() {
            shared.resize(columns.len(), [0; 2]);
        }
        let (u, v, side, mut found) = match self.role {
            Role::Narrower => (self.row, other, 1, find::<1>(columns, places, shared)),
            Role::Broader => (other, self.row, 0, find::<0>(columns, places, shared)),
        };
        if other.summary.count < columns.len() as f64 {
            let all = std::mem::take(&mut found);
            for next in 0..all {
                shared[found] = shared[next];
                let weight = other.cells.values[shared[next][side] as usize];
                found += usize::from(measure.name.sees(weight));
            }
        }
        Overlap { u, v, shared: &shared[..found] }
    }
}

/// Lists the walked row's columns that are in the table, its own place on side `SIDE`.
///
/// Whether a column is shared cannot be predicted, so each is written and only some are kept.
#[inline(never)]
fn find<const SIDE: usize>(columns: &[u32], places: &[u32], shared: &mut [[u32; 2]]) -> usize {
    let mut found = 0;
    for (walked, &column) in columns.iter().enumerate() {
        let held = places[column as usize];
        shared[found][SIDE] = walked as u32;
        shared[found][1 - SIDE] = held.wrapping_sub(1);
        found += usize::from(held != 0);
    }
    found
}

impl Overlap<'_> {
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
                let relevance = relevance(ranks_in_v[rank], &self.v.summary);
                visit(rank as u32, precision(so_far, rank as u32) * relevance);
            }
        }
    }

    #[inline(always)]
    fn ranks(&self) -> impl Iterator<Item = (u32, u32)> {
        let (u, v) = (&*self.u.ranks, &*self.v.ranks);
        self.shared.iter().map(|&[in_u, in_v]| (u[in_u as usize], v[in_v as usize]))
    }
}

impl Pair for Overlap<'_> {
    #[inline(always)]
    fn sum(&self, term: impl Fn(Cell, Cell) -> f64) -> f64 {
        let cell = |row: &Profile<'_>, place: u32| Cell {
            weight: row.cells.values[place as usize].into(),
            row_total: row.summary.total,
        };
        self.shared.iter().map(|&[in_u, in_v]| term(cell(self.u, in_u), cell(self.v, in_v))).sum()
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
