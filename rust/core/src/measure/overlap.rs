//! The contexts that two rows share, found by holding one row in a table and walking the other.

use std::hint::select_unpredictable;

use super::Role;
use super::formula::{Cell, Measure, Pair, precision, relevance};
use super::profile::Profile;
use crate::runtime::cpu::{LANES, list_matches, list_members, prefetch, vectorized};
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
    /// Sets the bits of a row's columns. With `PLACES` it also sets `ends`, so that cells can be found.
    #[inline(never)]
    fn fill<const PLACES: bool>(&mut self, Row { columns, values }: Row<'_, f32>) {
        let bits = &mut self.bits[..];
        let (ends, mut last, mut so_far) = (&mut self.ends[..bits.len()], 0, 0_u32);
        let mut add = |place: usize, column: u32| {
            // Reading the word back would wait for the last write to it.
            let word = column as usize / 32;
            so_far = select_unpredictable(word == last, so_far, 0).wrapping_add(1 << (column % 32));
            (bits[word], last) = (so_far, word);
            if PLACES {
                ends[word] = place as u32 + 1;
            }
        };
        let (lines, rest) = columns.as_chunks::<LANES>();
        for (first, line) in (0..).step_by(LANES).zip(lines) {
            prefetch(columns, first + AHEAD);
            if PLACES {
                prefetch(values, first);
            }
            (0..LANES).for_each(|step| add(first + step, line[step]));
        }
        (LANES * lines.len()..).zip(rest).for_each(|(place, &column)| add(place, column));
    }

    /// A function from a column that the row has to its place in the row.
    #[inline(always)]
    fn places(&self) -> impl Fn(u32) -> u32 + Copy {
        let (bits, ends) = (&self.bits[..], &self.ends[..self.bits.len()]);
        move |column| {
            // Count back from the word's last cell, over this column's bit and the higher ones.
            let later = at(bits, column / 32) >> (column % 32);
            at(ends, column / 32).wrapping_sub(later.count_ones())
        }
    }
}

/// `items[place]` without the panic, so that the compiler drops it if a formula ignores the item.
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
    /// The held row's side of the pair.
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
        if self.measure.name.reads_cells(role) || row.has_unseen_cells() {
            self.table.fill::<true>(row.cells);
        } else {
            self.table.fill::<false>(row.cells);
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
        let mut keep_seen = |weight: &dyn Fn(usize) -> f32| {
            for index in 0..std::mem::take(&mut found) {
                shared[found] = shared[index];
                found += usize::from(measure.name.sees(weight(shared[index] as usize)));
            }
        };
        if walked.has_unseen_cells() {
            keep_seen(&|place| walked.cells.values[place]);
        }
        if self.row.has_unseen_cells() {
            let place_of = table.places();
            keep_seen(&|place| {
                self.row.cells.values[place_of(walked.cells.columns[place]) as usize]
            });
        }
        let (u, v) = self.role.arrange(self.row, walked);
        Overlap { u, v, role: self.role, table, shared: &shared[..found] }
    }
}

/// Asks for the first of the columns of a row that will soon be held or walked.
#[inline(always)]
pub(super) fn expect(columns: &[u32]) {
    (0..columns.len().min(AHEAD)).step_by(LANES).for_each(|place| prefetch(columns, place));
}

/// Lists the places of the walked row's columns that the held row has, and returns their number.
#[inline(never)]
fn find(walked: &Profile<'_>, next: &[u32], table: &Table, shared: &mut [u32]) -> usize {
    let (Row { columns, values }, ranks) = (walked.cells, &*walked.ranks);
    expect(&next[..AHEAD.saturating_sub(columns.len()).min(next.len())]);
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
        measure.score(self, &self.u.summary, &self.v.summary)
    }

    /// Calls `visit(rank in u, precision * relevance)` for the shared features, in that rank's order.
    #[inline(always)]
    pub fn precisions(&self, mut visit: impl FnMut(u32, f64)) {
        // Ranks begin at 1, so 0 marks a feature that is not shared. Whole blocks list quickest.
        let mut ranks_in_v = vec![0; (self.u.ranks.len() + 1).next_multiple_of(64)];
        self.fold_ranks(&mut ranks_in_v[..], |ranks_in_v, in_u, in_v| {
            ranks_in_v[in_u as usize] = in_v;
            ranks_in_v
        });
        let (mut ranks, mut so_far) = (Vec::new(), 0.0);
        list_matches(&ranks_in_v, |in_v| in_v != 0, &mut ranks);
        // From a copy, the compiler works out the division in `relevance` once.
        let summary = self.v.summary;
        for rank in ranks {
            so_far += 1.0;
            let relevance = relevance(ranks_in_v[rank as usize].into(), &summary);
            visit(rank, precision(so_far, rank.into()) * relevance);
        }
    }

    /// Folds `step(result, rank in u, rank in v)` over the shared features.
    #[inline(always)]
    fn fold_ranks<R>(&self, start: R, step: impl Fn(R, u32, u32) -> R) -> R {
        let (u, v) = (&*self.u.ranks, &*self.v.ranks);
        match self.role {
            Role::Narrower => self.fold([u, v], start, step),
            Role::Broader => self.fold([v, u], start, move |result, v, u| step(result, u, v)),
        }
    }

    /// The sum of `term(held cell, walked cell)` over the shared contexts.
    #[inline(always)]
    fn add_terms(&self, term: impl Fn(Cell, Cell) -> f64) -> f64 {
        let (held, walked) = self.role.arrange(self.u, self.v);
        let totals = [held.summary.total, walked.summary.total];
        let cell =
            move |weight: f32, row: usize| Cell { weight: weight.into(), row_total: totals[row] };
        self.fold([held.cells.values, walked.cells.values], 0.0, move |sum, held, walked| {
            sum + term(cell(held, 0), cell(walked, 1))
        })
    }

    /// Folds over what the held row and the walked row have in each shared context.
    ///
    /// Whatever changes belongs in `result`: what `step` borrows would be loaded again each time.
    #[inline(always)]
    fn fold<T: Copy + Default, R>(
        &self,
        [held, walked]: [&[T]; 2],
        mut result: R,
        step: impl Fn(R, T, T) -> R,
    ) -> R {
        let (columns, shared) = (self.role.arrange(self.u, self.v).1.cells.columns, self.shared);
        let place_of = self.table.places();
        // For the instruction that counts bits.
        vectorized(
            #[inline(always)]
            move || {
                for &place in shared {
                    result =
                        step(result, at(held, place_of(at(columns, place))), at(walked, place));
                }
                result
            },
        )
    }
}

impl Pair for Overlap<'_> {
    #[inline(always)]
    fn sum(&self, term: impl Fn(Cell, Cell) -> f64) -> f64 {
        match self.role {
            Role::Narrower => self.add_terms(term),
            Role::Broader => self.add_terms(|v, u| term(u, v)),
        }
    }

    fn precision_sum(&self) -> f64 {
        let mut sum = 0.0;
        self.precisions(|_, term| sum += term);
        sum
    }

    fn rank_sum(&self, top: u32, term: impl Fn(f64, f64) -> f64) -> f64 {
        self.fold_ranks(
            0.0,
            move |sum, u, v| {
                if u.max(v) <= top { sum + term(u.into(), v.into()) } else { sum }
            },
        )
    }
}
