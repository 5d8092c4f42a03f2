//! Phrases' rows, which are projected onto the components and have no say in them.

use std::ops::Range;

use super::product::{PANEL, product};
use crate::Result;
use crate::dense::table::Table;
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::{Pattern, Sparse};

/// A copy of some rows, unless they are all.
pub fn rows_of(matrix: &Sparse<f32>, rows: Range<usize>, job: &Job) -> Result<Sparse<f32>> {
    let (pattern, span) = (&matrix.pattern, matrix.pattern.span(rows.clone()));
    if rows.len() == pattern.height() {
        return Ok(matrix.clone());
    }
    let (mut columns, mut values) =
        (job.buffer(Access::Sequential), job.buffer(Access::Sequential));
    columns.extend(pattern.columns.get(span.clone())?)?;
    values.extend(matrix.values.get(span.clone())?)?;
    let offsets = pattern.offsets().get(rows.start..rows.end + 1)?.iter();
    let offsets = Vec::from_iter(offsets.map(|offset| offset - span.start as u64));
    let pattern = Pattern::new(offsets.into(), columns.into(), pattern.width)?;
    Ok(Sparse { pattern, values: values.into() })
}

/// What `phrases` would have as rows of `U`: `P V / S`, where `V = Aᵀ U / S`.
pub fn projected(
    phrases: &Sparse<f32>,
    transposed: &Sparse<f32>,
    (singular_values, left): (&[f64], &[f32]),
    job: &Job,
) -> Result<Buffer<f32>> {
    let (dim, height) = (singular_values.len(), phrases.pattern.height());
    let mut rows = job.zeros(Access::Sequential, height * dim)?;
    let mut panel = Table::zeros(transposed.pattern.width, PANEL, job)?;
    let mut right = Table::zeros(transposed.pattern.height(), PANEL, job)?;
    let mut image = Table::<f32>::zeros(height, PANEL, job)?;
    for columns in chunks(0..dim, PANEL) {
        let values = &singular_values[columns.clone()];
        let divide = |row: &mut [f32], source: &[f32]| {
            for ((cell, &source), value) in row.iter_mut().zip(source).zip(values) {
                *cell = (f64::from(source) / value) as f32;
            }
        };
        for (row, all) in panel.cells_mut().chunks_mut(PANEL).zip(left.chunks(dim)) {
            divide(row, &all[columns.clone()]);
        }
        product(&mut right, transposed, &panel, job)?;
        product(&mut image, phrases, &right, job)?;
        for (row, image) in rows.chunks_mut(dim).zip(image.cells().chunks(PANEL)) {
            divide(&mut row[columns.clone()], image);
        }
    }
    Ok(rows)
}
