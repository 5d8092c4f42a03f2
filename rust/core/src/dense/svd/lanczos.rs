//! The largest eigenvalues of `AᵀA`, by block Lanczos with thick restarts.
//!
//! A block method reads the sparse matrix once for many vectors, and turns orthogonalisation into
//! matrix products.

use faer::Mat;

use super::Options;
use super::basis::{Basis, Split};
use super::product::{PANEL, product};
use crate::dense::eigen::Eigen;
use crate::dense::table::{Real, Table};
use crate::runtime::Job;
use crate::storage::Sparse;
use crate::{Error, Result};

const MOST_RESTARTS: usize = 500;

/// `AᵀA`, as its two factors.
pub struct Gram<'a> {
    pub matrix: &'a Sparse<f32>,
    pub transposed: &'a Sparse<f32>,
    /// Eigenvalues up to this could be due to the rounding of the weights.
    pub noise: f64,
    /// Whether the eigenvectors are `U` itself, with an entry for each word.
    pub of_words: bool,
}

/// Eigenvalues, descending, and a table whose first columns are their vectors.
pub struct Spectrum<T> {
    pub values: Vec<f64>,
    pub vectors: Table<T>,
}

pub enum Outcome<T> {
    Found(Spectrum<T>),
    /// The smallest eigenvalue is lost in the rounding errors of the largest.
    NeedsPrecision,
    /// An eigenvalue may be repeated more often than a block of this width can show.
    NeedsWidth,
}

/// The most columns in the basis.
pub fn capacity(dim: usize, width: usize) -> usize {
    (2 * dim + 4 * width).next_multiple_of(width)
}

impl Gram<'_> {
    pub fn size(&self) -> usize {
        self.matrix.pattern.width
    }

    /// `block = AᵀA block`.
    fn apply<T: Real>(&self, block: &mut Table<T>, half: &mut Table<T>, job: &Job) -> Result<()> {
        product(half, self.matrix, block, job)?;
        product(block, self.transposed, half, job)
    }

    fn blocks<T: Real>(&self, width: usize, job: &Job) -> Result<(Table<T>, Table<T>)> {
        let height = self.matrix.pattern.height();
        Ok((Table::zeros(self.size(), width, job)?, Table::zeros(height, width, job)?))
    }

    /// Every eigenvalue, from the whole of `AᵀA`: for matrices too small to iterate on.
    pub fn solve_directly(&self, job: &Job) -> Result<Spectrum<f64>> {
        let size = self.size();
        let (mut block, mut half) = self.blocks(PANEL, job)?;
        let mut whole = Mat::zeros(size, size);
        for first in (0..size).step_by(PANEL) {
            let width = PANEL.min(size - first);
            block.cells_mut().fill(0.0);
            (0..width).for_each(|j| block.cells_mut()[(first + j) * PANEL + j] = 1.0);
            self.apply(&mut block, &mut half, job)?;
            whole.subcols_mut(first, width).copy_from(block.view().subcols(0, width));
        }
        let eigen = Eigen::of(whole.as_ref(), job)?;
        let mut vectors = Table::zeros(size, size, job)?;
        vectors.bands(size).for_each(|(_, mut all)| all.copy_from(&eigen.vectors));
        Ok(Spectrum { values: eigen.values, vectors })
    }

    /// The `dim` largest eigenvalues. The size must be at least twice the [`capacity`].
    pub fn iterate<T: Real>(
        &self,
        options: &Options,
        width: usize,
        job: &Job,
    ) -> Result<Outcome<T>> {
        let Options { dim, tolerance, seed, .. } = *options;
        let capacity = capacity(dim, width);
        let mut basis = Basis::<T>::new(self.size(), capacity, seed, job)?;
        let (mut block, mut half) = self.blocks(width, job)?;
        basis.randomize(&mut block, &Vec::from_iter(0..width));
        if self.of_words {
            // What is left of the start in the result is then in proportion to each word's weights.
            // Otherwise it would drown the short rows of rare words.
            self.apply(&mut block, &mut half, job)?;
        }
        basis.orthonormalize(&mut block, 0, job)?;
        // The upper triangle of `AᵀA` as seen from the basis.
        let mut projected = Mat::zeros(capacity, capacity);

        for _ in 0..MOST_RESTARTS {
            let (mut recent, mut remainder) = (0, Mat::new());
            while basis.len < capacity {
                let first = basis.len;
                basis.push(&block, job)?;
                self.apply(&mut block, &mut half, job)?;
                let Split { within, beyond } = basis.orthonormalize(&mut block, recent, job)?;
                projected.submatrix_mut(0, first, basis.len, width).copy_from(within);
                (recent, remainder) = (first, beyond);
                job.advance(1);
            }
            let Eigen { mut values, vectors } = Eigen::of(projected.as_ref(), job)?;
            let rounding = T::ROUNDING * values[0];
            if rounding > (tolerance * values[dim - 1]).max(self.noise) {
                return Ok(Outcome::NeedsPrecision);
            }
            // An eigenvalue lies within each residual, and taking the root halves the error.
            let residuals = remainder * vectors.subrows(capacity - width, width);
            let settled = |&i: &usize| {
                let allowed = (2.0 * tolerance * values[i]).max(100.0 * f64::EPSILON * values[0]);
                residuals.col(i).norm_l2() <= allowed
            };
            let done = (0..dim).filter(settled).count();
            if done == dim {
                values.truncate(dim);
                if self.may_hide_copies(&values, width, tolerance) {
                    return Ok(Outcome::NeedsWidth);
                }
                basis.rotate(vectors.subcols(0, dim), job)?;
                return Ok(Outcome::Found(Spectrum { values, vectors: basis.columns }));
            }
            let kept = (dim + (capacity - dim) / 3).next_multiple_of(width);
            basis.rotate(vectors.subcols(0, kept), job)?;
            projected.fill(0.0);
            (0..kept).for_each(|i| projected[(i, i)] = values[i]);
        }
        Err(Error::Input("the SVD did not converge: raise tolerance or change dim".into()))
    }

    /// Whether a whole block's worth of values are equal, and further copies would matter.
    fn may_hide_copies(&self, values: &[f64], width: usize, tolerance: f64) -> bool {
        let differ = |high: f64, low: f64| high - low > (2.0 * tolerance * high).max(self.noise);
        let last = values[values.len() - 1];
        values.windows(width).any(|run| !differ(run[0], run[width - 1]) && differ(run[0], last))
    }
}
