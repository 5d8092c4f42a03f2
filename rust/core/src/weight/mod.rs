//! From counts to a space: each cell's weight, worked out in `f64` and stored as `f32`.

pub(crate) mod formulas;
mod log;
mod packed;

use std::ops::Range;

use serde_json::{Value, json};

use formulas::Cell;
pub use formulas::{CONTEXT_POWER, Weight, Weighting};
use log::ln_ratio;

use crate::count::runs::{BLOCK, Run};
use crate::count::{Counts, Marginals};
use crate::runtime::cpu::{keep_nonzero, lane_sum, vectorized};
use crate::runtime::{Access, Job};
use crate::space::Space;
use crate::storage::{Array, Pattern, Rows, Sparse, SparseWriter};
use crate::{Result, ensure};

impl Counts {
    pub fn weight(&self, weighting: Weighting, job: &Job) -> Result<Space> {
        let matrix = self.weigher(weighting, job)?.matrix(self, job)?;
        Space::new(self.words.clone(), self.contexts.clone(), matrix, self.weighted(weighting))
    }

    fn weigher(&self, weighting: Weighting, job: &Job) -> Result<Weigher> {
        weighting.check()?;
        let needed = weighting.needs_marginals().then(|| self.marginals(job)).transpose()?;
        let marginals = needed.cloned().unwrap_or_default();
        let powers = weighting.smoothed(&marginals, job)?;
        Ok(Weigher::new(self, marginals, weighting, powers))
    }

    /// The settings of the space that a weighting makes.
    fn weighted(&self, weighting: Weighting) -> Value {
        let mut settings = self.described();
        settings["weight"] = json!(weighting);
        settings
    }

    /// Weights `rows`, which have the same contexts, against this matrix's column and grand totals.
    pub fn weight_other(
        &self,
        rows: &Self,
        weighting: Weighting,
        job: &Job,
    ) -> Result<Sparse<f32>> {
        weighting.check()?;
        let alike =
            (rows.pattern.width, rows.denominator) == (self.pattern.width, self.denominator);
        ensure!(alike, Input, "the rows were not counted with this matrix's contexts");
        // The rows are taken to be added to the matrix, so that no cell exceeds its column's total.
        let (own, added) = (self.marginals(job)?, rows.marginals(job)?);
        let columns =
            own.columns.verified().iter().zip(added.columns.verified()).map(|(a, b)| a + b);
        let (columns, total) = (columns.collect::<Vec<_>>().into(), own.total + added.total);
        let marginals = Marginals { rows: added.rows.clone(), columns, total };
        let powers = weighting.smoothed(&marginals, job)?;
        Weigher::new(rows, marginals, weighting, powers).matrix(rows, job)
    }
}

impl Weighting {
    /// The weights of one row that is part of no matrix, from its cells and their totals.
    pub fn of_row(
        &self,
        observed: Vec<f64>,
        column_totals: Vec<f64>,
        total: f64,
        grand_total: f64,
    ) -> Vec<f32> {
        let (mut weights, width) = (vec![0.0; observed.len()], observed.len());
        let row = Row { observed, column_totals, total, grand_total, width, ..Row::default() };
        self.apply(&mut Row { unit: 1.0, smoothed_grand_total: grand_total, ..row }, &mut weights);
        weights
    }

    /// The column totals raised to the context power, unless that is 1.
    fn smoothed(&self, marginals: &Marginals, job: &Job) -> Result<Option<Array<f64>>> {
        if self.context_power == 1.0 {
            return Ok(None);
        }
        let mut powers = job.zeros(Access::Random, marginals.columns.len())?;
        for (power, &total) in powers.iter_mut().zip(marginals.columns.verified()) {
            *power = if total > 0.0 { total.powf(self.context_power) } else { 0.0 };
        }
        Ok(Some(powers.into()))
    }
}

struct Weigher {
    weighting: Weighting,
    marginals: Marginals,
    /// The column totals raised to the context power, and their sum.
    smoothed: Option<(Array<f64>, f64)>,
    /// Only its rows' lengths are read.
    pattern: Pattern,
    unit: f64,
    /// How many rows belong to single words.
    words: usize,
}

/// One row, with what the formulas need beside each cell.
#[derive(Default)]
struct Row {
    observed: Vec<f64>,
    column_totals: Vec<f64>,
    smoothed_totals: Vec<f64>,
    /// Room for the terms of a sum over the row.
    terms: Vec<f64>,
    total: f64,
    grand_total: f64,
    smoothed_grand_total: f64,
    unit: f64,
    width: usize,
}

impl Weigher {
    fn new(
        counts: &Counts,
        marginals: Marginals,
        weighting: Weighting,
        powers: Option<Array<f64>>,
    ) -> Self {
        let smoothed = powers.map(|powers| (powers.clone(), lane_sum(powers.verified())));
        let (pattern, unit) = (counts.pattern.clone(), 1.0 / counts.denominator as f64);
        Self { weighting, marginals, smoothed, pattern, unit, words: counts.word_count() }
    }

    fn matrix(&self, counts: &Counts, job: &Job) -> Result<Sparse<f32>> {
        let pattern = &counts.pattern;
        // Sharing the pattern of packed counts would unpack them for good.
        if self.weighting.name == Weight::Ppmi || pattern.columns.is_derived() {
            return gathered(counts, job, |row, run| self.nonzero_weights(&run, row));
        }
        job.begin("weighting", pattern.cells() as u64);
        // Other weights are seldom 0, so the space can usually share the counts' pattern.
        let mut values = job.zeros::<f32>(Access::Sequential, pattern.cells())?;
        let mut rest = &mut *values;
        let blocks = pattern.blocks(BLOCK).map(|rows| {
            let out = rest
                .split_off_mut(..pattern.span(rows.clone()).len())
                .expect("blocks cover the cells");
            (rows, out)
        });
        let zeros = job.map_with(blocks, Row::default, |row, (rows, out)| {
            job.advance(out.len() as u64);
            self.weigh(&Run::of(counts, rows), row, out)
        })?;
        if !zeros.contains(&true) {
            return Ok(Sparse { pattern: pattern.clone(), values: values.into() });
        }
        gathered(counts, job, |_, run| {
            self.without_zeros(&run, values[pattern.span(run.rows.clone())].to_vec())
        })
    }

    fn nonzero_weights(&self, run: &Run, row: &mut Row) -> Result<Rows<f32>> {
        let mut weights = vec![0.0; run.columns()?.len()];
        self.weigh(run, row, &mut weights)?;
        self.without_zeros(run, weights)
    }

    fn without_zeros(&self, run: &Run, mut values: Vec<f32>) -> Result<Rows<f32>> {
        let (mut columns, mut ends, mut kept) = (vec![0; values.len()], Vec::new(), 0);
        let all = run.columns()?;
        for index in run.rows.clone() {
            let cells = self.pattern.span_from(run.rows.start, index);
            kept = keep_nonzero(&mut values, all, &mut columns, cells, kept);
            ends.push(kept as u64);
        }
        columns.truncate(kept);
        values.truncate(kept);
        Ok(Rows { ends, columns, values })
    }

    /// Fills `out` with the weights of the run's cells, and says whether any is 0.
    fn weigh(&self, run: &Run, row: &mut Row, out: &mut [f32]) -> Result<bool> {
        vectorized(
            #[inline(always)]
            || {
                for index in run.rows.clone() {
                    let span = self.pattern.span_from(run.rows.start, index);
                    self.load(run, index, span.clone(), row)?;
                    self.weighting.apply(row, &mut out[span]);
                }
                let (mut zero, mut finite) = (false, true);
                for value in out {
                    (zero, finite) = (zero | (*value == 0.0), finite & value.is_finite());
                }
                ensure!(finite, Input, "a weight is too large for float32: scale the counts down");
                Ok(zero)
            },
        )
    }

    #[inline(always)]
    fn load(&self, run: &Run, index: usize, span: Range<usize>, row: &mut Row) -> Result<()> {
        #[inline(always)]
        fn gather(totals: &[f64], columns: &[u32], out: &mut Vec<f64>) {
            out.resize(columns.len(), 0.0);
            for (out, &column) in out.iter_mut().zip(columns) {
                *out = totals[column as usize];
            }
        }
        run.read(span.clone(), &mut row.observed)?;
        (row.unit, row.width) = (self.unit, self.pattern.width);
        if self.weighting.needs_marginals() {
            let columns = &run.columns()?[span];
            (row.total, row.grand_total) =
                (self.marginals.rows.verified()[index], self.marginals.total);
            row.smoothed_grand_total =
                self.smoothed.as_ref().map_or(row.grand_total, |(_, sum)| *sum);
            let by_row_alone = self.weighting.name == Weight::LogEntropy;
            if self.smoothed.is_none() && !by_row_alone || self.weighting.discount {
                gather(self.marginals.columns.verified(), columns, &mut row.column_totals);
            }
            if let Some((smoothed, _)) = &self.smoothed {
                gather(smoothed.verified(), columns, &mut row.smoothed_totals);
            }
            if index >= self.words {
                row.fit_totals(self.weighting.context_power);
            }
        }
        Ok(())
    }
}

impl Row {
    /// Raises the totals that a phrase's row exceeds. It is no part of them, and can exceed them
    /// where a filter dropped its first or last word.
    fn fit_totals(&mut self, context_power: f64) {
        for (total, &observed) in self.column_totals.iter_mut().zip(&self.observed) {
            *total = total.max(observed);
            self.grand_total = self.grand_total.max(self.total + *total - observed);
        }
        for (total, &observed) in self.smoothed_totals.iter_mut().zip(&self.observed) {
            if *total == 0.0 {
                *total = observed.powf(context_power);
            }
            self.smoothed_grand_total = self.smoothed_grand_total.max(*total);
        }
        if self.smoothed_totals.is_empty() {
            self.smoothed_grand_total = self.grand_total;
        }
    }

    /// The row's cells. A total that the weight does not use was not gathered, and is arbitrary.
    #[inline(always)]
    fn cells(&self) -> impl Iterator<Item = Cell> {
        let length = self.observed.len();
        let columns = self.column_totals.get(..length).unwrap_or(&self.observed);
        let smoothed = self.smoothed_totals.get(..length).unwrap_or(columns);
        let (r, n, smooth_n, unit) =
            (self.total, self.grand_total, self.smoothed_grand_total, self.unit);
        let totals = columns.iter().zip(smoothed);
        self.observed.iter().zip(totals).map(move |(&o, (&c, &smooth_c))| Cell {
            o,
            r,
            c,
            n,
            unit,
            smooth_c,
            smooth_n,
        })
    }

    /// ln(width) + the sum of p ln p, summed so that an even row gives exactly 0.
    #[inline(always)]
    fn divergence_from_even(&mut self) -> f64 {
        self.terms.resize(self.observed.len(), 0.0);
        for (term, &o) in self.terms.iter_mut().zip(&self.observed) {
            *term = o * ln_ratio(o * self.width as f64, self.total);
        }
        lane_sum(&self.terms) / self.total
    }
}

/// The matrix of what `weigh` gives for each run of the counts.
fn gathered(
    counts: &Counts,
    job: &Job,
    weigh: impl Fn(&mut Row, Run) -> Result<Rows<f32>> + Sync,
) -> Result<Sparse<f32>> {
    let mut matrix = SparseWriter::new(counts.pattern.cells(), job)?;
    counts.each_run("weighting", job, weigh, |rows| matrix.append(rows))?;
    Ok(matrix.finish(counts.pattern.width))
}
