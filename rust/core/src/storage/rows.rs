//! Making a sparse matrix row by row. Writers push each row's columns in ascending order.

use super::{Element, Pattern, Sparse};
use crate::Result;
use crate::runtime::{Access, Buffer, Job};

/// A run of rows that one thread has made.
pub struct Rows<T> {
    /// Where each row ends in `columns` and `values`.
    pub ends: Vec<u64>,
    pub columns: Vec<u32>,
    pub values: Vec<T>,
}

impl<T> Rows<T> {
    pub fn with_capacity(cells: usize) -> Self {
        let (columns, values) = (Vec::with_capacity(cells), Vec::with_capacity(cells));
        Self { ends: Vec::new(), columns, values }
    }

    #[inline]
    pub fn push(&mut self, column: u32, value: T) {
        self.columns.push(column);
        self.values.push(value);
    }

    pub fn end_row(&mut self) {
        self.ends.push(self.columns.len() as u64);
    }
}

/// Builds a matrix from runs of rows, under a job's memory budget.
pub struct SparseWriter<T> {
    offsets: Buffer<u64>,
    columns: Buffer<u32>,
    values: Buffer<T>,
}

impl<T: bytemuck::Pod> SparseWriter<T> {
    /// `cells` is a generous guess: cells that never come cost nothing.
    pub fn new(cells: usize, job: &Job) -> Result<Self> {
        Ok(Self {
            offsets: job.zeros(Access::Sequential, 1)?,
            columns: job.buffer(Access::Sequential).expecting(cells),
            values: job.buffer(Access::Sequential).expecting(cells),
        })
    }

    pub fn append(&mut self, mut rows: Rows<T>) -> Result<()> {
        let before = self.columns.len() as u64;
        rows.ends.iter_mut().for_each(|end| *end += before);
        self.offsets.extend(&rows.ends)?;
        self.columns.extend(&rows.columns)?;
        self.values.extend(&rows.values)
    }

    pub fn into_parts(self, width: usize) -> (Pattern, Buffer<T>) {
        (Pattern { offsets: self.offsets.into(), columns: self.columns.into(), width }, self.values)
    }
}

impl<T: Element> SparseWriter<T> {
    pub fn finish(self, width: usize) -> Sparse<T> {
        let (pattern, values) = self.into_parts(width);
        Sparse { pattern, values: values.into() }
    }
}

/// Keeps a row's `most` largest cells, those in lower columns among equals, in column order.
pub fn keep_largest(cells: &mut Vec<(u32, f32)>, most: usize) {
    if cells.len() > most {
        cells.select_nth_unstable_by(most, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        cells.truncate(most);
    }
    cells.sort_unstable_by_key(|cell| cell.0);
}
