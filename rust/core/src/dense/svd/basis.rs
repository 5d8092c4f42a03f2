//! An orthonormal basis that grows a block of columns at a time.
//!
//! Work is split into bands of rows of a fixed height and summed in order, so the result does not
//! depend on the number of threads.

use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Mat, MatMut, MatRef};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::dense::eigen::Eigen;
use crate::dense::table::{Real, Table, convert, multiply, subtract_product};
use crate::runtime::Job;
use crate::{Error, Result};

const BAND: usize = 512;
/// Two rounds are usual, and a block that has to be refilled takes five.
const MOST_ROUNDS: usize = 20;

pub struct Basis<T> {
    pub columns: Table<T>,
    pub len: usize,
    random: Xoshiro256PlusPlus,
}

/// How a block was split: `old block = basis * within + new block * beyond`.
pub struct Split {
    pub within: Mat<f64>,
    pub beyond: Mat<f64>,
}

impl<T: Real> Basis<T> {
    pub fn new(height: usize, capacity: usize, seed: u64, job: &Job) -> Result<Self> {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Ok(Self { columns: Table::zeros(height, capacity, job)?, len: 0, random })
    }

    /// Fills these columns of `block` with random numbers, at about unit length.
    pub fn randomize(&mut self, block: &mut Table<T>, columns: &[usize]) {
        let (width, scale) = (block.width, (12.0 / block.height as f64).sqrt());
        for row in block.cells_mut().chunks_mut(width) {
            for &column in columns {
                row[column] = T::of((self.random.random::<f64>() - 0.5) * scale);
            }
        }
    }

    pub fn push(&mut self, block: &Table<T>, job: &Job) -> Result<()> {
        let (len, width) = (self.len, self.columns.width);
        self.len += block.width;
        let bands = self.columns.cells_mut().chunks_mut(BAND * width);
        job.each(bands.zip(block.cells().chunks(BAND * block.width)), |(band, new)| {
            for (row, new) in band.chunks_mut(width).zip(new.chunks(block.width)) {
                row[len..][..new.len()].copy_from_slice(new);
            }
            Ok(())
        })
    }

    /// Replaces the basis by these combinations of its columns.
    pub fn rotate(&mut self, combinations: MatRef<'_, f64>, job: &Job) -> Result<()> {
        let combinations = convert::<f64, T>(combinations);
        let (old, new) = combinations.shape();
        self.len = new;
        job.each(self.columns.bands(BAND), |(_, band)| {
            let mut rotated = Mat::zeros(new, band.nrows());
            multiply(rotated.transpose_mut(), band.rb().subcols(0, old), combinations.as_ref());
            band.subcols_mut(0, new).copy_from(rotated.transpose());
            Ok(())
        })
    }

    /// Makes `block` orthonormal, and orthogonal to the basis.
    ///
    /// The first round removes only the columns from `recent` on, which hold nearly all of the
    /// overlap, so that one pass over the whole basis is usually enough. Directions that vanish
    /// are replaced by random ones.
    pub fn orthonormalize(
        &mut self,
        block: &mut Table<T>,
        recent: usize,
        job: &Job,
    ) -> Result<Split> {
        let width = block.width;
        let (mut within, mut beyond) = (Mat::zeros(self.len, width), Mat::identity(width, width));
        for round in 0..MOST_ROUNDS {
            let first = if round == 0 { recent } else { 0 };
            let (overlap, gram) = self.project_out(block, first, job)?;
            let mut part = within.subrows_mut(first, self.len - first);
            part += overlap * &beyond;

            // Lengths below the floor are rounding errors: they are measured again next round.
            let Eigen { values, vectors } = Eigen::of(gram.as_ref(), job)?;
            let longest = if round == 0 && values[0] > 0.0 { values[0] } else { 1.0 };
            let floor = 100.0 * T::ROUNDING * longest;
            let lengths: Vec<_> = values.iter().map(|value| value.max(floor).sqrt()).collect();
            let scaled = Mat::from_fn(width, width, |i, j| T::of(vectors[(i, j)] / lengths[j]));
            beyond = Mat::from_fn(width, width, |i, j| lengths[i] * vectors[(j, i)]) * beyond;
            job.each(block.bands(BAND), |(_, mut band)| {
                let old = band.rb().transpose().to_owned();
                multiply(band.rb_mut(), old.transpose(), scaled.as_ref());
                Ok(())
            })?;

            if round > 0 && values[width - 1] > 0.5 {
                return Ok(Split { within, beyond });
            }
            let lost: Vec<_> = (0..width).filter(|&j| round >= 2 && values[j] < floor).collect();
            lost.iter().for_each(|&j| beyond.row_mut(j).fill(0.0));
            self.randomize(block, &lost);
        }
        Err(Error::Internal("the SVD could not extend its basis".into()))
    }

    /// Removes the overlap with the columns from `first` on.
    ///
    /// Returns that overlap, and the inner products of what is left.
    fn project_out(
        &self,
        block: &mut Table<T>,
        first: usize,
        job: &Job,
    ) -> Result<(Mat<f64>, Mat<f64>)> {
        let columns = self.columns.view().subcols(first, self.len - first);
        let overlap = sum_over_bands(block, columns.ncols(), job, |start, band, sum| {
            multiply(sum, columns.subrows(start, band.nrows()).transpose(), band.rb());
        })?;
        let (narrow, width) = (convert::<f64, T>(overlap.transpose()), block.width);
        let gram = sum_over_bands(block, width, job, |start, mut band, sum| {
            let columns = columns.subrows(start, band.nrows());
            subtract_product(band.rb_mut(), columns, narrow.transpose());
            multiply(sum, band.rb().transpose(), band.rb());
        })?;
        Ok((overlap, gram))
    }
}

/// Adds up the matrices of `height` rows that `term` writes, one for each band of `block`.
fn sum_over_bands<T: Real>(
    block: &mut Table<T>,
    height: usize,
    job: &Job,
    term: impl Fn(usize, MatMut<'_, T>, MatMut<'_, T>) + Sync,
) -> Result<Mat<f64>> {
    let width = block.width;
    let mut total = vec![0.0; height * width];
    let work = |(start, band)| {
        let mut sum = vec![T::of(0.0); height * width];
        term(start, band, MatMut::from_row_major_slice_mut(&mut sum, height, width));
        Ok(sum)
    };
    let add = |sum: Vec<T>| {
        total.iter_mut().zip(sum).for_each(|(total, term)| *total += term.wide());
        Ok(())
    };
    job.ordered(block.bands(BAND), work, add)?;
    Ok(MatRef::from_row_major_slice(&total, height, width).to_owned())
}
