//! A sparse matrix times a narrow dense one: where most of a decomposition's time goes.

use crate::Result;
use crate::dense::table::{Real, Table};
use crate::runtime::{Job, cpu};
use crate::storage::{Row, Sparse};

/// Dense columns summed at once, in registers. Tables are a multiple of this wide.
pub const PANEL: usize = 32;
/// Cells in one thread's share of a product.
const CELLS: usize = 1 << 17;

/// `out = matrix * dense`. Each row is summed by one thread, in column order.
pub fn product<T: Real>(
    out: &mut Table<T>,
    matrix: &Sparse<f32>,
    dense: &Table<T>,
    job: &Job,
) -> Result<()> {
    let panels = dense.width / PANEL;
    let (source, _) = dense.cells().as_chunks::<PANEL>();
    let (mut rest, _) = out.cells_mut().as_chunks_mut::<PANEL>();
    let shares = matrix.pattern.blocks(CELLS).map(|rows| {
        let share = rest.split_off_mut(..rows.len() * panels).expect("one row for each");
        (rows, share)
    });
    job.each(shares, |(rows, share)| {
        cpu::vectorized(
            #[inline(always)]
            || {
                for (row, sums) in rows.zip(share.chunks_mut(panels)) {
                    let row = matrix.row(row)?;
                    for (panel, sum) in sums.iter_mut().enumerate() {
                        *sum = weighted_sum(row, &source[panel..], panels);
                    }
                }
                Ok(())
            },
        )
    })
}

#[inline(always)]
fn weighted_sum<T: Real>(row: Row<'_, f32>, source: &[[T; PANEL]], stride: usize) -> [T; PANEL] {
    let mut sum = [T::of(0.0); PANEL];
    let (columns, weights) = (row.columns, &row.values[..row.columns.len()]);
    for place in 0..columns.len() {
        let other = &source[columns[place] as usize * stride];
        let weight = T::of(weights[place].into());
        for lane in 0..PANEL {
            sum[lane] += weight * other[lane];
        }
    }
    sum
}
