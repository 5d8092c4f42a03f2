//! The sparse operations that the model is built from.

use std::ops::Range;

use crate::Result;
use crate::runtime::{Job, chunks};
use crate::storage::{Rows, Sparse, SparseWriter};

pub type Cell = (u32, f32);

/// A matrix whose rows `fill` writes, in column order, with one `state()` for each thread.
pub fn build<S: Send>(
    (height, width): (usize, usize),
    job: &Job,
    state: impl Fn() -> S + Sync,
    fill: impl Fn(&mut S, usize, &mut Vec<Cell>) -> Result<()> + Sync,
) -> Result<Sparse<f32>> {
    let mut matrix = SparseWriter::new(height * 64, job)?;
    let work = |state: &mut S, run: Range<usize>| {
        let (mut rows, mut cells) = (Rows::with_capacity(run.len() * 64), Vec::new());
        job.advance(run.len() as u64);
        for row in run {
            cells.clear();
            fill(state, row, &mut cells)?;
            cells.iter().for_each(|&(column, value)| rows.push(column, value));
            rows.end_row();
        }
        Ok(rows)
    };
    job.ordered_with(chunks(0..height, 512), state, work, |rows| matrix.append(rows))?;
    Ok(matrix.finish(width))
}

/// The sum over a row's cells of the cell times `weight(column)`.
#[inline]
pub fn dot(matrix: &Sparse<f32>, row: u32, weight: impl Fn(u32) -> Result<f64>) -> Result<f64> {
    let mut cells = matrix.row(row as usize)?.cells();
    cells.try_fold(0.0, |sum, (column, value)| Ok(sum + f64::from(value) * weight(column)?))
}

/// Puts cells in column order, and sums those that have the same column.
pub fn add_up(cells: &mut Vec<Cell>) {
    cells.sort_by_key(|cell| cell.0);
    cells.dedup_by(|next, cell| {
        let same = next.0 == cell.0;
        cell.1 += if same { next.1 } else { 0.0 };
        same
    });
}
