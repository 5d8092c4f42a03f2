//! Reading all of a count matrix, a run of rows at a time, without unpacking it whole.

use std::ops::Range;

use super::{Cells, Counts};
use crate::Result;
use crate::runtime::Job;
use crate::storage::{Array, Packed};

/// Cells in one piece of work.
pub const BLOCK: usize = 1 << 16;

/// Some rows of counts. Their cells are numbered from 0.
pub struct Run {
    pub rows: Range<usize>,
    columns: Array<u32>,
    cells: Cells,
    /// Where the rows' cells are in those two.
    span: Range<usize>,
}

impl Run {
    pub fn of(counts: &Counts, rows: Range<usize>) -> Self {
        let (columns, cells) = (counts.pattern.columns.clone(), counts.cells.clone());
        Self { span: counts.pattern.span(rows.clone()), rows, columns, cells }
    }

    pub fn unpacked(packed: &Packed, run: usize) -> Result<Self> {
        let (rows, cells) = (packed.rows_of(run)?, packed.unpack(run)?);
        let (span, columns) = (0..cells.columns.len(), cells.columns.into());
        Ok(Self { rows, columns, cells: Cells::U32(cells.values.into()), span })
    }

    #[inline(always)]
    pub fn columns(&self) -> Result<&[u32]> {
        self.columns.get(self.span.clone())
    }

    /// Replaces the contents of `out` with some of the cells.
    #[inline(always)]
    pub fn read(&self, cells: Range<usize>, out: &mut Vec<f64>) -> Result<()> {
        self.cells.read(self.span.start + cells.start..self.span.start + cells.end, out)
    }
}

impl Counts {
    /// [`Job::ordered_with`] over all the rows, as a `stage` of the job.
    pub(crate) fn each_run<S: Default + Send, O: Send>(
        &self,
        stage: &'static str,
        job: &Job,
        work: impl Fn(&mut S, Run) -> Result<O> + Sync,
        commit: impl FnMut(O) -> Result<()> + Send,
    ) -> Result<()> {
        job.begin(stage, self.pattern.cells() as u64);
        let work = |state: &mut S, run: Run| {
            job.advance(run.span.len() as u64);
            work(state, run)
        };
        if let Some(packed) = self.packed.get().filter(|_| self.pattern.columns.is_derived()) {
            let unpack = |state: &mut S, run| work(state, Run::unpacked(packed, run)?);
            return job.ordered_with(0..packed.runs.len() - 1, S::default, unpack, commit);
        }
        let runs = self.pattern.blocks(BLOCK).map(|rows| Run::of(self, rows));
        job.ordered_with(runs, S::default, work, commit)
    }
}
