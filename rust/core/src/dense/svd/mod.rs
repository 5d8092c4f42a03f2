//! Truncated singular value decomposition of a space.
//!
//! The singular vectors of the matrix's shorter side are the eigenvectors of its Gram matrix. They
//! are sought in single precision, and in double precision where that cannot meet the tolerance.

mod basis;
mod islands;
mod lanczos;
mod phrases;
mod product;

use serde::{Deserialize, Serialize};
use serde_json::json;

use self::lanczos::{Gram, Outcome, Spectrum, capacity};
use self::product::{PANEL, product};
use super::Embedding;
use super::table::{Real, Table, check_room};
use crate::phrases::word_count;
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::space::Space;
use crate::storage::Sparse;
use crate::{Error, Result, ensure};

/// The most components. The eigenproblem that is solved directly is up to four times as wide.
const MAX_DIM: usize = 5000;

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Options {
    pub dim: usize,
    /// Rows are `U * S^power`.
    pub power: f64,
    pub seed: u64,
    /// The largest relative error in a singular value.
    pub tolerance: f64,
}

/// The space's rows in at most `dim` dimensions: fewer if its rank is lower.
///
/// In each component, the entry of the largest magnitude is positive. The words' vectors are the
/// same with or without phrases.
pub fn truncated_svd(space: &Space, options: Options, job: &Job) -> Result<Embedding> {
    let (height, tolerance) = (space.words.len(), options.tolerance);
    let words = word_count(height, &space.settings);
    let matrix = &phrases::rows_of(&space.matrix, 0..words, job)?;
    let dim = options.dim.min(matrix.pattern.height()).min(matrix.pattern.width);
    ensure!(options.dim > 0, Input, "dim must be at least 1");
    ensure!(dim <= MAX_DIM, Limit, "dim must be at most {MAX_DIM}, not {}", options.dim);
    ensure!(tolerance > 0.0 && tolerance < 1.0, Input, "tolerance must lie between 0 and 1");
    job.begin("decomposing", 0);
    let squares: f64 =
        matrix.values.load(job)?.iter().map(|&weight| f64::from(weight).powi(2)).sum();
    ensure!(squares > 0.0, Input, "the space has no weights, so there is nothing to decompose");

    let transposed = matrix.transposed(job)?;
    let (singular_values, mut vectors) =
        decompose(matrix, &transposed, squares, &Options { dim, ..options }, job)?;
    let dim = singular_values.len();
    let least = singular_values[dim - 1] * (1.0 - tolerance.max(f32::EPSILON.into()));
    islands::clear_unreached(&mut vectors, dim, &transposed, least, job)?;
    let factors = singular_values.iter().zip(signs(&vectors, dim));
    let factors: Vec<_> = factors.map(|(value, sign)| sign * value.powf(options.power)).collect();
    if words < height {
        let own = phrases::rows_of(&space.matrix, words..height, job)?;
        let rows = phrases::projected(&own, &transposed, (&singular_values, &vectors), job)?;
        vectors.extend(&rows)?;
    }
    job.each(vectors.chunks_mut(dim << 10), |rows| {
        for row in rows.chunks_mut(dim) {
            // Adding zero turns -0 into 0.
            row.iter_mut()
                .zip(&factors)
                .for_each(|(cell, by)| *cell = (cell.wide() * by) as f32 + 0.0);
        }
        let fits = rows.iter().fold(true, |fits, cell| fits & cell.is_finite());
        ensure!(fits, Input, "the vectors are too large for float32: bring power closer to 0");
        Ok(())
    })?;

    let mut settings = space.settings.as_object().cloned().unwrap_or_default();
    settings.insert("svd".into(), json!(options));
    let embedding = Embedding::new(space.words.clone(), vectors.into(), dim, settings.into())?;
    Ok(embedding.with_singular_values(singular_values))
}

/// The singular values and the rows of `U`. `squares` is the sum of the squared weights.
fn decompose(
    matrix: &Sparse<f32>,
    transposed: &Sparse<f32>,
    squares: f64,
    options: &Options,
    job: &Job,
) -> Result<(Vec<f64>, Buffer<f32>)> {
    let noise = (2.0 * f32::ROUNDING).powi(2) * squares;
    let gram = if is_wide(matrix) {
        Gram { matrix: transposed, transposed: matrix, noise, of_words: true }
    } else {
        Gram { matrix, transposed, noise, of_words: false }
    };
    // Fourth powers of the singular values must fit.
    let mut single = (1e-6..1e16).contains(&squares);
    let mut width = PANEL;
    let (height, dim, size) = (matrix.pattern.height(), options.dim, gram.size());
    let check_beside_result =
        |bytes: usize| check_room(bytes + height * dim * size_of::<f32>(), height, dim);
    while size >= 2 * capacity(dim, width) {
        let cells = size * capacity(dim, width) + (height + matrix.pattern.width) * width;
        check_beside_result(cells * if single { size_of::<f32>() } else { size_of::<f64>() })?;
        if single {
            match gram.iterate::<f32>(options, width, job)? {
                Outcome::Found(found) => return left_vectors(matrix, found, noise, options, job),
                Outcome::NeedsPrecision => single = false,
                Outcome::NeedsWidth => width *= 2,
            }
        } else {
            match gram.iterate::<f64>(options, width, job)? {
                Outcome::Found(found) => return left_vectors(matrix, found, noise, options, job),
                Outcome::NeedsPrecision => return Err(Error::Internal("SVD precision".into())),
                Outcome::NeedsWidth => width *= 2,
            }
        }
    }
    // The Gram matrix, its eigenvectors twice over, and the solver's record of its moves.
    check_beside_result(6 * size * size * size_of::<f64>())?;
    left_vectors(matrix, gram.solve_directly(job)?, noise, options, job)
}

fn is_wide(matrix: &Sparse<f32>) -> bool {
    matrix.pattern.width > matrix.pattern.height()
}

/// The singular values above the noise, and `U`: the eigenvectors themselves, or `A V / S`.
fn left_vectors<T: Real>(
    matrix: &Sparse<f32>,
    Spectrum { values, vectors }: Spectrum<T>,
    noise: f64,
    options: &Options,
    job: &Job,
) -> Result<(Vec<f64>, Buffer<f32>)> {
    let kept = values.iter().take(options.dim).take_while(|&&value| value > noise);
    let values: Vec<_> = kept.map(|value| value.sqrt()).collect();
    let (height, dim) = (matrix.pattern.height(), values.len());
    let mut left = job.zeros::<f32>(Access::Sequential, height * dim)?;
    if is_wide(matrix) {
        let rows = left.chunks_mut(dim).zip(vectors.cells().chunks(vectors.width)).enumerate();
        for (_, (row, found)) in rows.filter(|(i, _)| !matrix.pattern.span(*i..i + 1).is_empty()) {
            row.iter_mut().zip(found).for_each(|(cell, found)| *cell = found.wide() as f32);
        }
        return Ok((values, left));
    }
    let mut panel = Table::zeros(vectors.height, PANEL, job)?;
    let mut image = Table::zeros(height, PANEL, job)?;
    for columns in chunks(0..dim, PANEL) {
        let rows = panel.cells_mut().chunks_mut(PANEL).zip(vectors.cells().chunks(vectors.width));
        rows.for_each(|(row, all)| row[..columns.len()].copy_from_slice(&all[columns.clone()]));
        product(&mut image, matrix, &panel, job)?;
        for (row, image) in left.chunks_mut(dim).zip(image.cells().chunks(PANEL)) {
            let cells = row[columns.clone()].iter_mut().zip(image).zip(&values[columns.clone()]);
            cells.for_each(|((cell, image), value)| *cell = (image.wide() / value) as f32);
        }
    }
    Ok((values, left))
}

/// The sign of each column's first entry of the largest magnitude.
fn signs(vectors: &[f32], dim: usize) -> impl Iterator<Item = f64> {
    let mut largest = vec![0.0_f32; dim];
    for row in vectors.chunks(dim) {
        for (largest, &cell) in largest.iter_mut().zip(row) {
            *largest = if cell.abs() > largest.abs() { cell } else { *largest };
        }
    }
    largest.into_iter().map(|cell| cell.signum().into())
}
