//! Eigenvalues and eigenvectors of a small symmetric matrix.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use faer::{Mat, MatRef, Scale, Side};

use crate::runtime::Job;
use crate::{Error, Result};

/// Larger matrices may take too long to wait for after Ctrl-C.
const QUICK: usize = 1000;

pub struct Eigen {
    /// Descending.
    pub values: Vec<f64>,
    /// One column for each value.
    pub vectors: Mat<f64>,
}

impl Eigen {
    /// Reads the upper triangle only.
    pub fn of(matrix: MatRef<'_, f64>, job: &Job) -> Result<Self> {
        if matrix.nrows() <= QUICK {
            return Self::solve(matrix);
        }
        // The solver cannot be stopped, so an interrupted job leaves it to finish by itself.
        let (matrix, (sender, receiver)) = (matrix.to_owned(), channel());
        std::thread::spawn(move || sender.send(Self::solve(matrix.as_ref())).is_ok());
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) => job.check()?,
                outcome => return outcome.map_err(|error| Error::Internal(error.to_string()))?,
            }
        }
    }

    fn solve(matrix: MatRef<'_, f64>) -> Result<Self> {
        // The solver's thresholds take entries to be near 1. A power of two scales them exactly.
        let largest = matrix.diagonal().column_vector().norm_max().max(f64::MIN_POSITIVE);
        let scale = largest.log2().ceil().exp2();
        let eigen = (matrix * Scale(1.0 / scale)).self_adjoint_eigen(Side::Upper);
        let eigen = eigen.map_err(|error| Error::Internal(format!("eigenvalues: {error:?}")))?;
        let values = eigen.S().column_vector().iter().rev().map(|it| it * scale).collect();
        Ok(Self { values, vectors: eigen.U().reverse_cols().to_owned() })
    }
}
