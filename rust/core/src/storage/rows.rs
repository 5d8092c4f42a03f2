//! Making a sparse matrix row by row. Writers push each row's columns in ascending order.

use std::ops::Range;

use super::{Array, Element, Pattern, Sparse};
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

    /// The places of a row's cells.
    #[inline]
    pub fn span(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |last| self.ends[last] as usize)..self.ends[row] as usize
    }
}

/// Builds a matrix from runs of rows, under a job's memory budget.
pub struct SparseWriter<T> {
    offsets: Buffer<u64>,
    columns: Buffer<u32>,
    values: Buffer<T>,
    room: usize,
}

impl<T: bytemuck::Pod> SparseWriter<T> {
    /// `cells` is a generous guess: cells that never come cost nothing.
    pub fn new(cells: usize, job: &Job) -> Result<Self> {
        Self::leaving(0, 0, cells, job)
    }

    /// Leaves `room` cells for the first `rows`, which [`finish_after`](Self::finish_after) writes.
    pub fn leaving(rows: usize, room: usize, cells: usize, job: &Job) -> Result<Self> {
        Ok(Self {
            offsets: job.zeros(Access::Sequential, rows + 1)?,
            columns: job.zeros(Access::Sequential, room)?.expecting(cells),
            values: job.zeros(Access::Sequential, room)?.expecting(cells),
            room,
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

    /// The matrix, after `fill` has written the columns and the values of the rows that were left.
    pub fn finish_after(
        mut self,
        lengths: &[usize],
        fill: impl Fn(usize, &mut [u32], &mut [T]) + Sync,
        width: usize,
        job: &Job,
    ) -> Result<Sparse<T>> {
        // They end where the others begin, and the memory before them is never touched.
        let unused = self.room - lengths.iter().sum::<usize>();
        let (mut columns, mut values) = (&mut self.columns[unused..], &mut self.values[unused..]);
        let rows = lengths.iter().map(|&length| {
            columns
                .split_off_mut(..length)
                .zip(values.split_off_mut(..length))
                .expect("there is room")
        });
        job.each(rows.enumerate(), |(row, (columns, values))| {
            fill(row, columns, values);
            Ok(())
        })?;
        self.offsets[lengths.len() + 1..].iter_mut().for_each(|end| *end -= unused as u64);
        for (row, &length) in lengths.iter().enumerate() {
            self.offsets[row + 1] = self.offsets[row] + length as u64;
        }
        let columns = Array::from_part(self.columns, unused);
        let pattern = Pattern { offsets: self.offsets.into(), columns, width };
        Ok(Sparse { pattern, values: Array::from_part(self.values, unused) })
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
