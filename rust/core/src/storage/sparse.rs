//! Sparse matrices in compressed rows. Within a row, columns ascend and do not repeat.
//!
//! Columns may come from a file, so no kernel indexes with them unchecked.

use std::ops::Range;

use super::{Array, Element, Record, Store};
use crate::runtime::{Access, Buffer, Job, chunks_by_cost};
use crate::{Result, ensure};

/// Which cells of a matrix are stored.
#[derive(Clone)]
pub struct Pattern {
    offsets: Array<u64>,
    pub columns: Array<u32>,
    pub width: usize,
}

impl Pattern {
    /// Checks a caller's own arrays.
    pub fn new(offsets: Array<u64>, columns: Array<u32>, width: usize) -> Result<Self> {
        let pattern = Self { offsets, columns, width };
        ensure!(pattern.offsets_fit()?, Input, "the matrix's row offsets do not fit its cells");
        for row in 0..pattern.height() {
            let columns = pattern.columns.get(pattern.span(row..row + 1))?;
            ensure!(
                columns.is_sorted_by(|a, b| a < b)
                    && columns.last().is_none_or(|&c| (c as usize) < width),
                Input,
                "row {row} of the matrix has a column that is out of order or out of range"
            );
        }
        Ok(pattern)
    }

    fn offsets_fit(&self) -> Result<bool> {
        let offsets = self.offsets.all()?;
        let ends = (offsets.first(), offsets.last());
        Ok(offsets.is_sorted() && ends == (Some(&0), Some(&(self.cells() as u64))))
    }

    pub fn height(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn cells(&self) -> usize {
        self.columns.len()
    }

    pub fn offsets(&self) -> &Array<u64> {
        &self.offsets
    }

    /// The places of these rows' cells.
    #[inline]
    pub fn span(&self, rows: Range<usize>) -> Range<usize> {
        let offsets = self.offsets.verified();
        offsets[rows.start] as usize..offsets[rows.end] as usize
    }

    /// The place of one cell, if it is stored.
    pub fn find(&self, row: usize, column: u32) -> Result<Option<usize>> {
        let span = self.span(row..row + 1);
        let found = self.columns.get(span.clone())?.binary_search(&column);
        Ok(found.ok().map(|place| span.start + place))
    }

    /// All rows, in runs of about `cells` cells.
    pub fn blocks(&self, cells: usize) -> impl Iterator<Item = Range<usize>> {
        chunks_by_cost(0..self.height(), cells as u64, |row| {
            1 + self.span(row..row + 1).len() as u64
        })
    }
}

impl Store for Pattern {
    fn store(&self) -> Record {
        Record::default()
            .with_array("offsets", &self.offsets)
            .with_array("columns", &self.columns)
            .with_value("width", &self.width)
    }

    fn restore(record: &Record) -> Result<Self> {
        let (offsets, columns) = (record.array("offsets")?, record.array("columns")?);
        let pattern = Self { offsets, columns, width: record.value("width")? };
        if pattern.offsets_fit()? { Ok(pattern) } else { Err(Record::invalid("offsets")) }
    }
}

#[derive(Clone)]
pub struct Sparse<T: 'static> {
    pub pattern: Pattern,
    pub values: Array<T>,
}

#[derive(Clone, Copy)]
pub struct Row<'a, T> {
    pub columns: &'a [u32],
    pub values: &'a [T],
}

impl<T: Copy> Row<'_, T> {
    /// `(column, value)` for each cell.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (u32, T)> {
        self.columns.iter().copied().zip(self.values.iter().copied())
    }
}

impl<T: Element> Sparse<T> {
    #[inline]
    pub fn row(&self, row: usize) -> Result<Row<'_, T>> {
        let span = self.pattern.span(row..row + 1);
        Ok(Row { columns: self.pattern.columns.get(span.clone())?, values: self.values.get(span)? })
    }
}

impl<T: Element> Store for Sparse<T> {
    fn store(&self) -> Record {
        self.pattern.store().with_array("values", &self.values)
    }

    fn restore(record: &Record) -> Result<Self> {
        let matrix = Self { pattern: Pattern::restore(record)?, values: record.array("values")? };
        let fits = matrix.values.len() == matrix.pattern.cells();
        if fits { Ok(matrix) } else { Err(Record::invalid("values")) }
    }
}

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
