//! One query's scores with every row of an indexed block.
//!
//! The formula is evaluated once on [`Sums`], which works out each sum that it is asked for, for
//! all rows at once. It is then evaluated for each row on [`Ready`], which hands those sums back.

use std::cell::{Cell as Mutable, RefCell};

use super::formula::{Cell, Measure, Pair, Summary, precision, relevance};
use super::index::{Block, Posting};
use super::profile::{Profile, Profiles};
use super::{Role, bands};
use crate::runtime::cpu::vectorized;

/// The most sums that a formula may ask for.
const SUMS: usize = 3;
/// The sum for a row that shares nothing with the query. No sum of terms gives it.
const APART: f64 = -0.0;

/// The scores of a block's rows: exact if the measure [is settled by sums], else upper bounds.
///
/// [is settled by sums]: super::Name::is_settled_by_sums
pub(super) struct BlockScores {
    pub scores: Vec<f64>,
    first_sums: Vec<f64>,
}

impl BlockScores {
    pub fn may_share(&self, row: usize) -> bool {
        self.first_sums[row].to_bits() != APART.to_bits()
    }
}

pub(super) struct Sums<'a> {
    pub profiles: &'a Profiles,
    pub block: &'a Block,
    /// Of the block's rows.
    pub summaries: &'a [Summary],
    pub query: &'a Profile<'a>,
    pub measure: Measure,
    /// Of the query.
    pub role: Role,
    pub made: RefCell<Vec<Vec<f64>>>,
}

impl Sums<'_> {
    pub fn scores(self) -> BlockScores {
        let any = Summary { count: 1.0, total: 1.0, squares: 1.0, generality: 1.0 };
        self.measure.score(&self, &any, &any);
        let (mut made, rows) = (self.made.take(), self.summaries);
        if made.is_empty() {
            made.push(vec![0.0; rows.len()]);
        }
        let sums: [_; SUMS] = std::array::from_fn(|sum| &made[sum % made.len()][..rows.len()]);
        let (mut scores, own) = (vec![0.0; rows.len()], self.query.summary);
        vectorized(
            #[inline(always)]
            || {
                self.measure.name.specialize(
                    #[inline(always)]
                    |name| {
                        for (row, (score, &other)) in scores.iter_mut().zip(rows).enumerate() {
                            let sums = [sums[0][row], sums[1][row], sums[2][row]];
                            let (u, v) = self.role.arrange(own, other);
                            let pair = Ready::new(sums);
                            *score = Measure { name, ..self.measure }.score(&pair, &u, &v);
                        }
                    },
                );
            },
        );
        BlockScores { scores, first_sums: made.swap_remove(0) }
    }

    /// Makes the next sum, and returns a value that stands in for it.
    #[inline(always)]
    fn make(&self, fill: impl FnOnce(&mut [f64])) -> f64 {
        let mut sums = vec![APART; self.summaries.len()];
        fill(&mut sums);
        self.made.borrow_mut().push(sums);
        1.0
    }

    /// The query's features, with `own(rank)` for each whose rank is at most `top`.
    fn ranked<T>(&self, top: u32, own: impl Fn(u32) -> T) -> Vec<(u32, T)> {
        let top = top.min(self.query.summary.count as u32);
        let cells = self.query.cells.columns.iter().zip(self.query.ranks.iter());
        cells
            .filter(|(_, rank)| **rank <= top)
            .map(|(&column, &rank)| (column, own(rank)))
            .collect()
    }

    /// The query is the narrower word: taking its features in rank order gives each precision.
    #[inline(never)]
    fn precisions_of_query(&self, sums: &mut [f64]) {
        let mut features = self.ranked(u32::MAX, |rank| precision(1.0, rank.into()));
        features.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        // For each row: its shared features so far, and their precisions, plain and times rank.
        let mut all = vec![[0.0; 3]; sums.len()];
        let (states, ranks) = (&mut all[..], self.block.ranks.get().expect("indexed"));
        ranks.visit(&features, false, move |step, &Posting { row, value }| {
            let [shared, plain, ranked] = &mut states[usize::from(row)];
            *shared += 1.0;
            *plain += *shared * step;
            *ranked += *shared * step * f64::from(value);
        });
        for ((sum, [_, plain, ranked]), row) in sums.iter_mut().zip(all).zip(self.summaries) {
            if plain > 0.0 {
                // Relevance is linear in the rank. The last term outweighs any rounding.
                *sum = plain * (relevance(ranked / plain, row) + 1e-6);
            }
        }
    }

    /// The query is the broader word: each row has its own order, so precision is only bounded.
    #[inline(never)]
    fn precisions_of_rows(&self, sums: &mut [f64]) {
        let features =
            self.ranked(u32::MAX, |rank| relevance(rank.into(), &self.query.summary) as f32);
        let count = |id: usize| bands::count(self.profiles.length(id as u32));
        let counts: Vec<_> = self.block.rows.clone().map(count).collect();
        let mut all = vec![[0.0; 2]; counts.iter().sum()];
        let (states, places) = (&mut all[..], self.block.bands.get().expect("indexed"));
        places.visit(&features, false, move |relevance, &band| {
            let state = &mut states[band as usize];
            *state = [state[0] + 1.0, state[1] + relevance];
        });
        let mut rest = &all[..];
        for (sum, count) in sums.iter_mut().zip(counts) {
            let bound = bands::bound(rest.split_off(..count).expect("counted"));
            *sum = if bound > 0.0 { bound * (1.0 + 1e-6) } else { APART };
        }
    }

    #[inline(never)]
    fn add_terms(&self, sums: &mut [f64], term: impl Fn(Cell, Cell) -> f64) {
        let (name, rows) = (self.measure.name, self.summaries);
        let own = |weight: f32| Cell { weight: weight.into(), row_total: self.query.summary.total };
        let seen = self.query.cells.cells().filter(|&(_, weight)| name.sees(weight));
        let cells: Vec<_> = seen.map(|(column, weight)| (column, own(weight))).collect();
        let weights = self.block.weights.get().expect("indexed");
        weights.visit(&cells, name.is_signed(), move |own, &Posting { row, value }| {
            // Unlike indexing, this costs nothing where the term does not read it.
            let row_total = rows.get(usize::from(row)).map_or(0.0, |summary| summary.total);
            sums[usize::from(row)] += term(own, Cell { weight: value.into(), row_total });
        });
    }
}

impl Pair for Sums<'_> {
    fn sum(&self, term: impl Fn(Cell, Cell) -> f64) -> f64 {
        debug_assert_eq!(size_of_val(&term), 0, "a term captures nothing");
        self.make(|sums| match self.role {
            Role::Narrower => self.add_terms(sums, term),
            Role::Broader => self.add_terms(sums, |v, u| term(u, v)),
        })
    }

    fn precision_sum(&self) -> f64 {
        self.make(|sums| match self.role {
            Role::Narrower => self.precisions_of_query(sums),
            Role::Broader => self.precisions_of_rows(sums),
        })
    }

    fn rank_sum(&self, top: u32, term: impl Fn(f64, f64) -> f64) -> f64 {
        let ranks = self.block.ranks.get().expect("indexed");
        self.make(|sums| {
            // Rows may share a context that is in neither's top.
            sums.fill(0.0);
            ranks.visit(&self.ranked(top, f64::from), false, |own, &Posting { row, value }| {
                let (u, v) = self.role.arrange(own, value.into());
                sums[usize::from(row)] += if value <= top { term(u, v) } else { 0.0 };
            });
        })
    }
}

/// The query and one row, whose sums are at hand in the order that the formula asks for them.
pub(super) struct Ready {
    sums: [f64; SUMS],
    asked: Mutable<usize>,
}

impl Ready {
    #[inline(always)]
    pub fn new(sums: [f64; SUMS]) -> Self {
        Self { sums, asked: Mutable::new(0) }
    }
}

impl Pair for Ready {
    #[inline(always)]
    fn sum(&self, _: impl Fn(Cell, Cell) -> f64) -> f64 {
        self.precision_sum()
    }

    #[inline(always)]
    fn precision_sum(&self) -> f64 {
        self.sums[self.asked.replace(self.asked.get() + 1)]
    }

    #[inline(always)]
    fn rank_sum(&self, _: u32, _: impl Fn(f64, f64) -> f64) -> f64 {
        self.precision_sum()
    }
}
