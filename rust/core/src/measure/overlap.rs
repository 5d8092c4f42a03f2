//! The contexts that two rows share, found by holding one row in a table and walking the other.

use super::Role;
use super::formula::{Cell, Measure, Pair, precision, relevance};
use super::profile::Profile;
use crate::runtime::cpu::{prefetch, set_bits};
use crate::storage::Row;

/// How many cells ahead of the walk its columns are asked for.
const AHEAD: usize = 256;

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
        let (places, name) = (&mut self.places[..], self.measure.name);
        (1..).zip(row.cells.columns).for_each(|(place, &column)| places[column as usize] = place);
        if row.has_unseen_cells() {
            let unseen = row.cells.cells().filter(|&(_, weight)| !name.sees(weight));
            unseen.for_each(|(column, _)| places[column as usize] = 0);
        }
        Held { matcher: self, row, role }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        let places = &mut self.matcher.places[..];
        self.row.cells.columns.iter().for_each(|&column| places[column as usize] = 0);
    }
}

impl Held<'_> {
    pub fn measure(&self) -> Measure {
        self.matcher.measure
    }

    pub fn overlap<'a>(&'a mut self, other: &'a Profile<'a>) -> Overlap<'a> {
        let Matcher { measure, places, shared } = &mut *self.matcher;
        if shared.len() < other.cells.columns.len() {
            shared.resize(other.cells.columns.len(), [0; 2]);
        }
        let (side, mut found) = match self.role {
            Role::Narrower => (1, find::<1>(other, places, shared)),
            Role::Broader => (0, find::<0>(other, places, shared)),
        };
        if other.has_unseen_cells() {
            for next in 0..std::mem::take(&mut found) {
                shared[found] = shared[next];
                let weight = other.cells.values[shared[next][side] as usize];
                found += usize::from(measure.name.sees(weight));
            }
        }
        let (u, v) = self.role.arrange(self.row, other);
        Overlap { u, v, shared: &shared[..found] }
    }
}

/// Lists the walked row's columns that are in the table, with its own place on side `SIDE`.
///
/// Whether a column is shared cannot be predicted, so each is written and only some are kept.
#[inline(never)]
fn find<const SIDE: usize>(walked: &Profile<'_>, places: &[u32], shared: &mut [[u32; 2]]) -> usize {
    let (Row { columns, values }, ranks) = (walked.cells, &*walked.ranks);
    let mut found = 0;
    let mut step = |place: usize, column: u32| {
        let held = places[column as usize];
        shared[found][SIDE] = place as u32;
        shared[found][1 - SIDE] = held.wrapping_sub(1);
        found += usize::from(held != 0);
    };
    let (lines, rest) = columns.as_chunks::<16>();
    for (first, line) in (0..).step_by(16).zip(lines) {
        prefetch(columns, first + AHEAD);
        prefetch(values, first + 16);
        if !ranks.is_empty() {
            prefetch(ranks, first + 16);
        }
        (first..).zip(line).for_each(|(place, &column)| step(place, column));
    }
    (16 * lines.len()..).zip(rest).for_each(|(place, &column)| step(place, column));
    found
}

/// Asks for the start of a row that will be walked soon.
pub(super) fn expect(row: &Profile<'_>) {
    (0..AHEAD).step_by(16).for_each(|place| prefetch(row.cells.columns, place));
    prefetch(row.cells.values, 0);
    prefetch(&row.ranks, 0);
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
                let relevance = relevance(ranks_in_v[rank].into(), &self.v.summary);
                visit(rank as u32, precision(so_far, f64::from(rank as u32)) * relevance);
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
        let [u, v] = [self.u, self.v].map(|row| (row.cells.values, row.summary.total));
        let cell = |(weights, row_total): (&[f32], f64), place: u32| Cell {
            weight: weights[place as usize].into(),
            row_total,
        };
        let mut sum = 0.0;
        for &[in_u, in_v] in self.shared {
            sum += term(cell(u, in_u), cell(v, in_v));
        }
        sum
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
