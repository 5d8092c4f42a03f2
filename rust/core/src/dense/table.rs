//! A working matrix in row-major order, and the dense products on it.

use std::ops::{AddAssign, Mul};

use bytemuck::Pod;
use faer::traits::RealField;
use faer::{Accum, Mat, MatMut, MatRef, Par};

use crate::runtime::{Access, Buffer, Job};
use crate::{Result, ensure};

const CACHE_LINE: usize = 64;

/// `f32` or `f64`.
pub trait Real: RealField + Pod + Send + Sync + AddAssign + Mul<Output = Self> {
    const ROUNDING: f64;
    fn of(value: f64) -> Self;
    fn wide(self) -> f64;
}

macro_rules! reals {
    ($($type:ty),*) => {$(
        impl Real for $type {
            const ROUNDING: f64 = <$type>::EPSILON as f64;
            #[inline(always)]
            fn of(value: f64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn wide(self) -> f64 {
                self.into()
            }
        }
    )*};
}
reals!(f32, f64);

/// Starts on a cache line, so that fetching a short row does not cost an extra line.
pub struct Table<T> {
    buffer: Buffer<T>,
    start: usize,
    pub height: usize,
    pub width: usize,
}

impl<T: Pod> Table<T> {
    pub fn zeros(height: usize, width: usize, job: &Job) -> Result<Self> {
        let buffer: Buffer<T> = job.zeros(Access::Random, height * width + CACHE_LINE)?;
        Ok(Self { start: buffer.as_ptr().align_offset(CACHE_LINE), buffer, height, width })
    }

    pub fn cells(&self) -> &[T] {
        &self.buffer[self.start..][..self.height * self.width]
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.buffer[self.start..][..self.height * self.width]
    }

    pub fn view(&self) -> MatRef<'_, T> {
        MatRef::from_row_major_slice(self.cells(), self.height, self.width)
    }

    /// Runs of `rows` rows, each with the number of its first row.
    pub fn bands(&mut self, rows: usize) -> impl Iterator<Item = (usize, MatMut<'_, T>)> {
        let width = self.width;
        self.cells_mut().chunks_mut(rows * width.max(1)).enumerate().map(move |(band, cells)| {
            let height = cells.len() / width;
            (band * rows, MatMut::from_row_major_slice_mut(cells, height, width))
        })
    }
}

/// Refuses work on `rows` vectors of `dim` dimensions that needs more `bytes` than the machine has.
///
/// A table beyond the budget goes to a scratch file, which is quick while the system can cache it.
/// Tables are read all over and many times, so from the disk itself the work would never end.
pub fn check_room(bytes: usize, rows: usize, dim: usize) -> Result<()> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let (room, gigabytes) = (system.total_memory(), |bytes| bytes as f64 / f64::from(1 << 30));
    // 0 means that the system could not tell.
    ensure!(
        room == 0 || bytes as u64 <= room,
        Limit,
        "{rows} vectors of {dim} dimensions need {:.1}GB of memory, and this machine has {:.1}GB: \
         raise min_count or lower dim",
        gigabytes(bytes as u64),
        gigabytes(room)
    );
    Ok(())
}

/// `out = left * right`, on this thread.
pub fn multiply<T: Real>(out: MatMut<'_, T>, left: MatRef<'_, T>, right: MatRef<'_, T>) {
    faer::linalg::matmul::matmul(out, Accum::Replace, left, right, T::of(1.0), Par::Seq);
}

/// `out -= left * right`, on this thread.
pub fn subtract_product<T: Real>(out: MatMut<'_, T>, left: MatRef<'_, T>, right: MatRef<'_, T>) {
    faer::linalg::matmul::matmul(out, Accum::Add, left, right, T::of(-1.0), Par::Seq);
}

/// The same matrix in another precision.
pub fn convert<T: Real, U: Real>(matrix: MatRef<'_, T>) -> Mat<U> {
    Mat::from_fn(matrix.nrows(), matrix.ncols(), |row, column| U::of(matrix[(row, column)].wide()))
}
