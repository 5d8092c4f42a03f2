//! What each context adds to a score: the measure's own formula, shown one context at a time.

use super::Role;
use super::formula::{Cell, Measure, Pair, Summary};
use super::profile::{Profile, Query};
use super::scorer::Scorer;
use crate::Result;
use crate::runtime::Job;

/// A context that the measure sees in either row.
pub struct Evidence {
    pub column: u32,
    /// In the narrower and the broader word's row: 0 where the measure sees none.
    pub weights: [f32; 2],
    /// Meaningful only if the measure is a sum over contexts.
    pub contribution: f64,
}

impl Scorer {
    /// The contexts of either row, in column order.
    pub fn explain(
        &self,
        u: Query<'_>,
        v: Query<'_>,
        measure: Measure,
        job: &Job,
    ) -> Result<Vec<Evidence>> {
        self.profiles.prepare(measure, job)?;
        let (u, v) = (self.profiles.of(u, measure)?, self.profiles.of(v, measure)?);
        let mut precisions = vec![0.0; u.ranks.len() + 1];
        if measure.name.uses_ranks() {
            let mut matcher = self.matcher(measure);
            let mut held = matcher.hold(&u, Role::Narrower);
            held.overlap(&v).precisions(|rank, term| precisions[rank as usize] = term);
        }
        let mut columns = [u.cells.columns, v.cells.columns].concat();
        columns.sort_unstable();
        columns.dedup();
        let evidence = columns.into_iter().map(|column| {
            let cell = |row: &Profile<'_>| {
                let place = row.cells.columns.binary_search(&column).ok()?;
                let rank = row.ranks.get(place).copied().unwrap_or_default();
                Some((row.cells.values[place], rank)).filter(|cell| measure.name.sees(cell.0))
            };
            let [(in_u, rank_u), (in_v, rank_v)] =
                [&u, &v].map(|row| cell(row).unwrap_or_default());
            let context = OneContext {
                u: Cell { weight: in_u.into(), row_total: u.summary.total },
                v: Cell { weight: in_v.into(), row_total: v.summary.total },
                ranks: (rank_u, rank_v),
                precision: precisions[rank_u as usize],
            };
            let contribution = measure.score(&context, &u.summary, &v.summary);
            Evidence { column, weights: [in_u, in_v], contribution }
        });
        Ok(evidence.filter(|context| context.weights != [0.0; 2]).collect())
    }
}

/// A pair whose sums have only one context's term.
struct OneContext {
    u: Cell,
    v: Cell,
    ranks: (u32, u32),
    precision: f64,
}

impl OneContext {
    fn is_shared(&self) -> bool {
        self.u.weight != 0.0 && self.v.weight != 0.0
    }
}

impl Pair for OneContext {
    fn sum(&self, term: impl Fn(Cell, Cell) -> f64) -> f64 {
        if self.is_shared() { term(self.u, self.v) } else { 0.0 }
    }

    fn precision_sum(&self) -> f64 {
        self.precision
    }

    fn rank_sum(&self, top: u32, term: impl Fn(f64, f64) -> f64) -> f64 {
        let (u, v) = self.ranks;
        if self.is_shared() && u.max(v) <= top { term(u.into(), v.into()) } else { 0.0 }
    }

    fn divergence(&self, _: &Summary, _: &Summary, term: impl Fn(f64, f64) -> f64 + Copy) -> f64 {
        term(self.u.share(), self.v.share())
    }
}
