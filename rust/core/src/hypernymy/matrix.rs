//! The sparse operations that the model is built from.

use std::ops::Range;

use crate::Result;
use crate::runtime::{Access, Job, chunks};
use crate::storage::{Pattern, Rows, Sparse, SparseWriter};

pub type Cell = (u32, f32);

/// A matrix whose rows `fill` writes, in column order, with one `state()` for each thread.
pub fn build<S>(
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
    job.ordered(chunks(0..height, 512), state, work, |rows| matrix.append(rows))?;
    Ok(matrix.finish(width))
}

/// Keeps the `most` largest cells, those in lower columns among equals, in column order.
pub fn keep_largest(cells: &mut Vec<Cell>, most: usize) {
    if cells.len() > most {
        cells.select_nth_unstable_by(most, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        cells.truncate(most);
    }
    cells.sort_unstable_by_key(|cell| cell.0);
}

pub fn transpose(matrix: &Sparse<f32>, job: &Job) -> Result<Sparse<f32>> {
    let Pattern { columns, width, .. } = &matrix.pattern;
    // Column `c` is counted at `c + 2`, so that `c + 1` is its cursor and ends as its bound.
    let mut offsets = vec![0; width + 2];
    columns.load(job)?.iter().for_each(|&column| offsets[column as usize + 2] += 1);
    (1..offsets.len()).for_each(|column| offsets[column] += offsets[column - 1]);
    let mut rows = job.zeros(Access::Random, columns.len())?;
    let mut values = job.zeros(Access::Random, columns.len())?;
    for block in matrix.pattern.blocks(1 << 18) {
        job.check()?;
        for row in block {
            for (column, value) in matrix.row(row)?.cells() {
                let cursor = &mut offsets[column as usize + 1];
                (rows[*cursor as usize], values[*cursor as usize]) = (row as u32, value);
                *cursor += 1;
            }
        }
    }
    offsets.pop();
    let pattern = Pattern::new(offsets.into(), rows.into(), matrix.pattern.height())?;
    Ok(Sparse { pattern, values: values.into() })
}

/// The sum over a row's cells of the cell times `weight(column)`.
pub fn dot(matrix: &Sparse<f32>, row: u32, weight: impl Fn(u32) -> Result<f64>) -> Result<f64> {
    let mut cells = matrix.row(row as usize)?.cells();
    cells.try_fold(0.0, |sum, (column, value)| Ok(sum + f64::from(value) * weight(column)?))
}
