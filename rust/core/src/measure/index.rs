//! A block of rows turned on its side, so that a query visits only the cells that it shares.

use std::cell::{Cell as Mutable, OnceCell};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use super::best::Hit;
use super::formula::{Cell, Name, Pair, precision, relevance};
use super::profile::{Profile, Query, Scorer, remember};
use super::search::{Role, Search};
use crate::Result;
use crate::runtime::cpu::prefetch;
use crate::runtime::{Access, Buffer, Job, chunks_by_cost};
use crate::storage::Pattern;

/// A block's rows are numbered in 16 bits.
const MOST_ROWS: usize = 1 << 15;
const CELLS: usize = 1 << 22;

pub(super) struct Block {
    pub rows: Range<usize>,
    queries: AtomicUsize,
    weights: OnceLock<Columns>,
    /// APinc's relevance of each feature, for when these rows are the broader words.
    relevances: OnceLock<Columns>,
}

struct Columns {
    starts: Vec<u32>,
    postings: Buffer<Posting>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(2))]
struct Posting {
    row: u16,
    value: f32,
}

impl Block {
    pub fn divide(pattern: &Pattern) -> Vec<Self> {
        let cost = |row| (pattern.span(row..row + 1).len() + CELLS / MOST_ROWS) as u64;
        let block = |rows| {
            let (queries, weights, relevances) = Default::default();
            Self { rows, queries, weights, relevances }
        };
        chunks_by_cost(0..pattern.height(), CELLS as u64, cost).map(block).collect()
    }

    /// Notes that `queries` more have come. A lone query is quicker without an index.
    pub fn is_worth_indexing(&self, search: Search, queries: usize) -> bool {
        search.measure.name != Name::Apsyn && self.queries.fetch_add(queries, Relaxed) + queries > 1
    }

    pub fn is_ready(&self, search: Search) -> bool {
        self.weights.get().is_some()
            && (!needs_relevances(search) || self.relevances.get().is_some())
    }

    pub fn index(&self, scorer: &Scorer, search: Search, job: &Job) -> Result<()> {
        let matrix = &scorer.space.matrix;
        remember(&self.weights, || {
            self.transpose(scorer, job, |row| Ok(matrix.row(row)?.values.iter().copied()))
        })?;
        if needs_relevances(search) {
            let of_row = |row| {
                let Profile { summary, ranks, .. } =
                    scorer.profile(Query::Word(row as u32), search.measure)?;
                Ok((0..ranks.len()).map(move |place| match ranks[place] {
                    rank if f64::from(rank) > summary.count => 0.0,
                    rank => relevance(rank, &summary) as f32,
                }))
            };
            remember(&self.relevances, || self.transpose(scorer, job, of_row))?;
        }
        Ok(())
    }

    fn transpose<Values: Iterator<Item = f32>>(
        &self,
        scorer: &Scorer,
        job: &Job,
        values: impl Fn(usize) -> Result<Values>,
    ) -> Result<Columns> {
        let pattern = &scorer.space.matrix.pattern;
        let columns = pattern.columns.get(pattern.span(self.rows.clone()))?;
        // Shifted by one, so that filling the columns leaves each start in its place.
        let mut starts = vec![0_u32; pattern.width + 2];
        columns.iter().for_each(|&column| starts[column as usize + 2] += 1);
        (1..starts.len()).for_each(|column| starts[column] += starts[column - 1]);
        let mut postings = job.zeros(Access::Random, columns.len())?;
        let slots = &mut postings[..];
        for (row, id) in (0..).zip(self.rows.clone()) {
            let columns = pattern.columns.get(pattern.span(id..id + 1))?;
            for (&column, value) in columns.iter().zip(values(id)?) {
                let next = &mut starts[column as usize + 1];
                slots[*next as usize] = Posting { row, value };
                *next += 1;
            }
        }
        Ok(Columns { starts, postings })
    }

    /// Calls `report(hit, is_exact)` for the candidates that may share a context with the query.
    /// A score that is not exact is at least the true one.
    #[inline(always)]
    pub fn score(
        &self,
        scorer: &Scorer,
        query: &Profile<'_>,
        candidates: impl Iterator<Item = u32>,
        search: Search,
        mut report: impl FnMut(Hit, bool),
    ) -> Result<()> {
        let sums = Sums { block: self, scorer, query, search, made: Default::default() };
        let measure = search.measure;
        let is_exact = !measure.name.uses_ranks() && measure.name != Name::Slqs;
        if query.summary.count == 0.0 {
            return Ok(());
        }
        for id in candidates {
            let summary = scorer.summary(id, measure)?;
            let pair = Candidate {
                sums: &sums,
                row: id as usize - self.rows.start,
                asked: Mutable::new(0),
                is_apart: Mutable::new(summary.count == 0.0),
            };
            let (u, v) = search.role.arrange(&query.summary, &summary);
            let score = measure.score(&pair, u, v);
            if !pair.is_apart.get() {
                report(Hit { id, score }, is_exact);
            }
        }
        Ok(())
    }
}

fn needs_relevances(search: Search) -> bool {
    search.measure.name.uses_ranks() && search.role == Role::Narrower
}

impl Role {
    /// `(u, v)`, given the row that has this role and the other.
    #[inline(always)]
    fn arrange<T>(self, own: T, other: T) -> (T, T) {
        if self == Self::Narrower { (own, other) } else { (other, own) }
    }
}

impl Columns {
    /// Calls `add(item, row, value)` for the cells in each item's column.
    #[inline(always)]
    fn visit<T: Copy>(&self, items: &[(u32, T)], mut add: impl FnMut(T, usize, f32)) {
        let postings = &self.postings[..];
        for (next, &(column, item)) in items.iter().enumerate() {
            if let Some(&(later, _)) = items.get(next + 4) {
                let start = self.starts[later as usize] as usize;
                (0..4).for_each(|line| prefetch(postings, start + 10 * line));
            }
            let [start, end] = [0, 1].map(|it| self.starts[column as usize + it] as usize);
            for &Posting { row, value } in &postings[start..end] {
                add(item, row.into(), value);
            }
        }
    }
}

/// One query's sums with every row of a block, each made when the formula first asks for it.
struct Sums<'a> {
    block: &'a Block,
    scorer: &'a Scorer,
    query: &'a Profile<'a>,
    search: Search,
    made: [OnceCell<Vec<f64>>; 3],
}

impl Sums<'_> {
    /// A row that shares nothing keeps -0, which no sum of terms gives.
    fn empty(&self) -> Vec<f64> {
        vec![-0.0; self.block.rows.len()]
    }

    #[inline(never)]
    fn of(&self, term: impl Fn(Cell, Cell) -> f64) -> Vec<f64> {
        let Search { measure, role, .. } = self.search;
        let columns = self.block.weights.get().expect("the block was indexed");
        let own = |weight: f32| Cell { weight: weight.into(), row_total: self.query.summary.total };
        let seen = self.query.cells.cells().filter(|&(_, weight)| measure.name.sees(weight));
        let cells: Vec<_> = seen.map(|(column, weight)| (column, own(weight))).collect();
        let totals = self.totals();
        let other = |row: usize, weight: f32| Cell {
            weight: weight.into(),
            row_total: totals.get(row).copied().unwrap_or_default(),
        };
        let floor = if measure.name.is_signed() { f32::NEG_INFINITY } else { 0.0 };
        let mut sums = self.empty();
        match role {
            Role::Narrower => columns.visit(&cells, |u, row, weight| {
                if weight > floor {
                    sums[row] += term(u, other(row, weight));
                }
            }),
            Role::Broader => columns.visit(&cells, |v, row, weight| {
                if weight > floor {
                    sums[row] += term(other(row, weight), v);
                }
            }),
        }
        sums
    }

    /// The rows' totals, which only the terms of divergences read.
    fn totals(&self) -> Vec<f64> {
        let measure = self.search.measure;
        let total = |id| self.scorer.summary(id as u32, measure).map_or(f64::NAN, |it| it.total);
        let rows = self.block.rows.clone();
        if measure.name.is_distance() { rows.map(total).collect() } else { Vec::new() }
    }

    /// At least each row's sum of precision times relevance.
    #[inline(never)]
    fn precision_bounds(&self) -> Vec<f64> {
        let Profile { cells, summary, ranks } = self.query;
        let mut features = vec![(0, 0); summary.count as usize];
        for (&column, &rank) in cells.columns.iter().zip(ranks.iter()) {
            if let Some(feature) = features.get_mut(rank as usize - 1) {
                *feature = (column, rank);
            }
        }
        let mut sums = self.empty();
        if self.search.role == Role::Narrower {
            let steps: Vec<_> =
                features.iter().map(|&(column, rank)| (column, precision(1.0, rank))).collect();
            let mut so_far = vec![0.0; sums.len()];
            let columns = self.block.relevances.get().expect("the block was indexed");
            columns.visit(&steps, |step, row, relevance| {
                if relevance > 0.0 {
                    so_far[row] += 1.0;
                    sums[row] += so_far[row] * step * f64::from(relevance);
                }
            });
        } else {
            // Precision follows each row's own order, but is at most 1.
            let relevances: Vec<_> =
                features.iter().map(|&(column, rank)| (column, relevance(rank, summary))).collect();
            let columns = self.block.weights.get().expect("the block was indexed");
            columns.visit(&relevances, |relevance, row, _| sums[row] += relevance);
        }
        // More than rounding can have taken away.
        sums.iter_mut().for_each(|sum| *sum *= 1.0 + 1e-6);
        sums
    }
}

/// The query and one row of the block.
struct Candidate<'a> {
    sums: &'a Sums<'a>,
    row: usize,
    /// How many sums the formula has asked for.
    asked: Mutable<usize>,
    /// Whether the two are known to share no context.
    is_apart: Mutable<bool>,
}

impl Candidate<'_> {
    #[inline(always)]
    fn next_sum(&self, make: impl FnOnce() -> Vec<f64>) -> f64 {
        let sum =
            self.sums.made[self.asked.replace(self.asked.get() + 1)].get_or_init(make)[self.row];
        self.is_apart.set(sum.to_bits() == (-0.0_f64).to_bits());
        sum
    }
}

impl Pair for Candidate<'_> {
    #[inline(always)]
    fn sum(&self, term: impl Fn(Cell, Cell) -> f64) -> f64 {
        debug_assert_eq!(size_of_val(&term), 0, "a term captures nothing");
        self.next_sum(|| self.sums.of(term))
    }

    #[inline(always)]
    fn precision_sum(&self) -> f64 {
        self.next_sum(|| self.sums.precision_bounds())
    }

    fn rank_sum(&self, _: u32, _: impl Fn(f64, f64) -> f64) -> f64 {
        f64::INFINITY
    }
}
