//! Eigenvalues and eigenvectors of a symmetric matrix.
//!
//! Reflections make the matrix tridiagonal, and QR steps make that diagonal (Golub and Van Loan,
//! sections 8.3.1 and 8.3.3). A library's solver is one call that may last minutes, whereas this
//! one stops at Ctrl-C. Both stages only record their moves, which bands of the eigenvectors' rows
//! then replay in the cache, on any number of threads.

use faer::{Mat, MatRef};

use crate::runtime::cpu::{lane_sum, vectorized};
use crate::runtime::{Job, chunks};
use crate::{Result, ensure};

/// Rows of the eigenvectors that are worked out together.
const BAND: usize = 32;
/// QR steps allowed for each eigenvalue. Two are usual.
const MOST_STEPS: usize = 60;

pub struct Eigen {
    /// Descending.
    pub values: Vec<f64>,
    /// One column for each value.
    pub vectors: Mat<f64>,
}

/// `I - v vᵀ` on the last `v.len()` coordinates.
struct Reflection(Vec<f64>);

/// Rotations `(cosine, sine)` of the coordinates `first` and `first + 1`, then of the next two...
struct Sweep {
    first: usize,
    rotations: Vec<(f64, f64)>,
}

struct Tridiagonal {
    diagonal: Vec<f64>,
    /// Entry `i` joins the coordinates `i` and `i + 1`.
    beside: Vec<f64>,
}

impl Eigen {
    /// Reads the upper triangle only.
    pub fn of(matrix: MatRef<'_, f64>, job: &Job) -> Result<Self> {
        let size = matrix.nrows();
        // The thresholds take entries to be near 1. A power of two scales them exactly.
        let largest = matrix.diagonal().column_vector().norm_max().max(f64::MIN_POSITIVE);
        let scale = largest.log2().ceil().exp2();
        let upper = |row| (row..size).map(|column| matrix[(row, column)] / scale).collect();
        let (mut small, reflections) = Tridiagonal::of((0..size).map(upper).collect(), job)?;
        let sweeps = small.diagonalize(job)?;

        let mut order = Vec::from_iter(0..size);
        order.sort_by(|&a, &b| small.diagonal[b].total_cmp(&small.diagonal[a]));
        let mut vectors = Mat::zeros(size, size);
        let work = |rows: std::ops::Range<usize>| {
            let mut band = vec![[0.0; BAND]; size];
            rows.clone().enumerate().for_each(|(lane, row)| band[row][lane] = 1.0);
            for reflection in &reflections {
                job.check().map(|()| reflection.apply(&mut band))?;
            }
            for sweep in &sweeps {
                job.check().map(|()| sweep.apply(&mut band))?;
            }
            Ok((rows, band))
        };
        job.ordered(chunks(0..size, BAND), work, |(rows, band)| {
            for (column, &found) in order.iter().enumerate() {
                let cells = &mut vectors.col_as_slice_mut(column)[rows.clone()];
                cells.copy_from_slice(&band[found][..rows.len()]);
            }
            Ok(())
        })?;
        Ok(Self { values: order.iter().map(|&i| small.diagonal[i] * scale).collect(), vectors })
    }
}

impl Tridiagonal {
    /// `rows[i]` is row `i` of a symmetric matrix, from the diagonal on.
    fn of(mut rows: Vec<Vec<f64>>, job: &Job) -> Result<(Self, Vec<Reflection>)> {
        let (mut diagonal, mut beside, mut reflections) = (Vec::new(), Vec::new(), Vec::new());
        let mut rest = &mut rows[..];
        while let Some(row) = rest.split_off_first_mut() {
            job.check()?;
            let mut v = std::mem::take(row);
            diagonal.push(v.remove(0));
            let length = v.iter().map(|x| x * x).sum::<f64>().sqrt();
            if length < f64::EPSILON.powi(2) {
                beside.push(0.0);
                continue;
            }
            let image = -length.copysign(v[0]);
            beside.push(image);
            let scale = (length * (length + v[0].abs())).sqrt().recip();
            v[0] -= image;
            v.iter_mut().for_each(|x| *x *= scale);
            vectorized(
                #[inline(always)]
                || reflect_both_sides(rest, &v),
            );
            reflections.push(Reflection(v));
        }
        Ok((Self { diagonal, beside }, reflections))
    }

    fn diagonalize(&mut self, job: &Job) -> Result<Vec<Sweep>> {
        let mut sweeps = Vec::new();
        for last in (1..self.diagonal.len()).rev() {
            job.check()?;
            for step in 0.. {
                let joined = |&i: &usize| {
                    let around = self.diagonal[i].abs() + self.diagonal[i + 1].abs();
                    self.beside[i].abs() > f64::EPSILON * (around + f64::EPSILON) / 2.0
                };
                let Some(first) = (0..last).rev().take_while(joined).last() else { break };
                ensure!(step < MOST_STEPS, Internal, "the eigenvalues did not converge");
                sweeps.push(self.step(first, last));
            }
        }
        Ok(sweeps)
    }

    /// One implicit QR step on the coordinates `first..=last`, with Wilkinson's shift.
    fn step(&mut self, first: usize, last: usize) -> Sweep {
        let Self { diagonal: d, beside: e } = self;
        let (half, corner) = ((d[last - 1] - d[last]) / 2.0, e[last - 1]);
        let shift = d[last] - corner * corner / (half + half.hypot(corner).copysign(half));
        let (mut along, mut bulge) = (d[first] - shift, e[first]);
        let mut rotations = Vec::with_capacity(last - first);
        for i in first..last {
            let length = along.hypot(bulge);
            let (c, s) = if length > 0.0 { (along / length, bulge / length) } else { (1.0, 0.0) };
            if i > first {
                e[i - 1] = length;
            }
            let moved = s * (d[i + 1] - d[i]) + 2.0 * c * e[i];
            (d[i], d[i + 1], e[i]) = (d[i] + s * moved, d[i + 1] - s * moved, c * moved - e[i]);
            if i + 1 < last {
                (along, bulge, e[i + 1]) = (e[i], s * e[i + 1], c * e[i + 1]);
            }
            rotations.push((c, s));
        }
        Sweep { first, rotations }
    }
}

/// `A = (I - v vᵀ) A (I - v vᵀ)`, for the upper triangle `rows` of `A`.
#[inline(always)]
fn reflect_both_sides(rows: &mut [Vec<f64>], v: &[f64]) {
    let (mut w, mut terms) = (vec![0.0; v.len()], vec![0.0; v.len()]);
    for (i, row) in rows.iter().enumerate() {
        let others = w[i + 1..].iter_mut().zip(&mut terms).zip(row[1..].iter().zip(&v[i + 1..]));
        for ((sum, term), (cell, other)) in others {
            (*sum, *term) = (*sum + cell * v[i], cell * other);
        }
        w[i] += row[0] * v[i] + lane_sum(&terms[..row.len() - 1]);
    }
    let half = w.iter().zip(v).map(|(w, v)| w * v).sum::<f64>() / 2.0;
    w.iter_mut().zip(v).for_each(|(w, v)| *w -= half * v);
    for (i, row) in rows.iter_mut().enumerate() {
        let (own_v, own_w) = (v[i], w[i]);
        for (cell, (v, w)) in row.iter_mut().zip(v[i..].iter().zip(&w[i..])) {
            *cell -= own_v * w + own_w * v;
        }
    }
}

impl Reflection {
    /// `band` is a few rows of a matrix, column by column, to be multiplied from the right.
    fn apply(&self, band: &mut [[f64; BAND]]) {
        let first = band.len() - self.0.len();
        vectorized(
            #[inline(always)]
            || {
                let mut sums = [0.0; BAND];
                for (column, weight) in band[first..].iter().zip(&self.0) {
                    (0..BAND).for_each(|lane| sums[lane] += weight * column[lane]);
                }
                for (column, weight) in band[first..].iter_mut().zip(&self.0) {
                    (0..BAND).for_each(|lane| column[lane] -= weight * sums[lane]);
                }
            },
        );
    }
}

impl Sweep {
    fn apply(&self, band: &mut [[f64; BAND]]) {
        vectorized(
            #[inline(always)]
            || {
                let mut left = band[self.first];
                for (i, &(c, s)) in (self.first..).zip(&self.rotations) {
                    let right = band[i + 1];
                    for lane in 0..BAND {
                        band[i][lane] = c * left[lane] + s * right[lane];
                        left[lane] = c * right[lane] - s * left[lane];
                    }
                }
                band[self.first + self.rotations.len()] = left;
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_are_orthonormal_and_rebuild_the_matrix() {
        let cell = |i: usize, j: usize| ((i * 31 + j * 17 + i * j) % 23) as f64 - 11.0;
        for (size, rank) in [(1, 1), (2, 2), (5, 0), (40, 3), (70, 70)] {
            let factor = Mat::from_fn(size, rank, cell);
            let matrix = &factor * factor.transpose();
            let Eigen { values, vectors } = Eigen::of(matrix.as_ref(), &Job::default()).unwrap();
            let scaled = Mat::from_fn(size, size, |i, j| vectors[(i, j)] * values[j]);
            assert!(values.is_sorted_by(|a, b| a >= b));
            assert!((scaled * vectors.transpose() - &matrix).norm_max() <= 1e-13 * values[0]);
            let identity = Mat::<f64>::identity(size, size);
            assert!((vectors.transpose() * &vectors - identity).norm_max() < 1e-13);
        }
    }

    #[test]
    fn a_stopped_job_ends_the_solver() {
        let job = Job::default().watched(|_| false);
        while job.check().is_ok() {}
        assert!(Eigen::of(Mat::identity(9, 9).as_ref(), &job).is_err());
    }
}
