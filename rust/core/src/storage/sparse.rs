//! Sparse matrices in compressed rows. Within a row, columns ascend and do not repeat.
//!
//! Columns may come from a file, so no kernel indexes with them unchecked.

use std::ops::Range;

use super::{Array, Element, Record, Store};
use crate::runtime::{Access, Job, chunks_by_cost};
use crate::{Error, Result, ensure};

/// Which cells of a matrix are stored.
#[derive(Clone)]
pub struct Pattern {
    pub(super) offsets: Array<u64>,
    pub columns: Array<u32>,
    pub width: usize,
}

impl Pattern {
    /// Checks a caller's own arrays.
    pub fn new(offsets: Array<u64>, columns: Array<u32>, width: usize) -> Result<Self> {
        let pattern = Self { offsets, columns, width };
        ensure!(pattern.offsets_fit()?, Input, "the matrix's row offsets do not fit its cells");
        if let Some(row) = pattern.first_invalid(0..pattern.height())? {
            let problem = "has a column that is out of order or out of range";
            return Err(Error::Input(format!("row {row} of the matrix {problem}")));
        }
        Ok(pattern)
    }

    /// Checks a saved matrix's columns, before they go to code that trusts them.
    pub fn check_saved(&self, job: &Job) -> Result<()> {
        if !self.columns.is_saved() {
            return Ok(());
        }
        job.each(self.blocks(1 << 20), |rows| {
            self.first_invalid(rows)?.map_or(Ok(()), |_| Err(Record::invalid("columns")))
        })
    }

    fn first_invalid(&self, rows: Range<usize>) -> Result<Option<usize>> {
        for row in rows {
            let columns = self.columns.get(self.span(row..row + 1))?;
            let Some(&last) = columns.last() else { continue };
            // Without an early exit it vectorises.
            let ascending =
                columns.iter().zip(&columns[1..]).fold(true, |all, (a, b)| all & (a < b));
            if !ascending || last as usize >= self.width {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn offsets_fit(&self) -> Result<bool> {
        let offsets = self.offsets.all()?;
        let ends = (offsets.first(), offsets.last());
        Ok(offsets.is_sorted() && ends == (Some(&0), Some(&(self.cells() as u64))))
    }

    /// Fails unless there is a word for each row and a context for each column.
    pub fn check_shape(&self, words: usize, contexts: usize) -> Result<()> {
        let shape = (self.height(), self.width);
        ensure!(
            shape == (words, contexts),
            Input,
            "the matrix has shape {shape:?}, but there are {words} words and {contexts} contexts"
        );
        Ok(())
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

    /// The places of a row's cells, counted from those of the earlier row `first`.
    #[inline(always)]
    pub fn span_from(&self, first: usize, row: usize) -> Range<usize> {
        self.span(first..row).len()..self.span(first..row + 1).len()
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
    #[inline(always)]
    pub fn row(&self, row: usize) -> Result<Row<'_, T>> {
        let span = self.pattern.span(row..row + 1);
        Ok(Row { columns: self.pattern.columns.get(span.clone())?, values: self.values.get(span)? })
    }

    /// Checks every checksum now, on the job's threads.
    pub fn load(&self, job: &Job) -> Result<()> {
        self.pattern.columns.load(job).and(self.values.load(job)).map(drop)
    }

    /// The value of a cell, which is 0 unless it is stored.
    pub fn get(&self, row: usize, column: u32) -> Result<T> {
        let place = self.pattern.find(row, column)?;
        place.map_or(Ok(T::zeroed()), |place| Ok(self.values.get(place..place + 1)?[0]))
    }

    /// The matrix with rows and columns swapped, by a counting sort.
    pub fn transposed(&self, job: &Job) -> Result<Self> {
        const BLOCK: usize = 1 << 17;
        let pattern = &self.pattern;
        // Column `c` is counted at `c + 2`, so that `c + 1` is its cursor and ends as its bound.
        let mut offsets = vec![0; pattern.width + 2];
        for columns in pattern.columns.load(job)?.chunks(BLOCK) {
            job.check()?;
            columns.iter().for_each(|&column| offsets[column as usize + 2] += 1);
        }
        (1..offsets.len()).for_each(|column| offsets[column] += offsets[column - 1]);

        let mut rows = job.zeros(Access::Random, pattern.cells())?;
        let mut values = job.zeros(Access::Random, pattern.cells())?;
        let (new_rows, new_values) = (&mut rows[..], &mut values[..]);
        for block in pattern.blocks(BLOCK) {
            job.check()?;
            for row in block {
                for (column, value) in self.row(row)?.cells() {
                    let cursor = &mut offsets[column as usize + 1];
                    (new_rows[*cursor as usize], new_values[*cursor as usize]) =
                        (row as u32, value);
                    *cursor += 1;
                }
            }
        }
        offsets.pop();
        let (offsets, columns, width) = (offsets.into(), rows.into(), pattern.height());
        Ok(Self { pattern: Pattern { offsets, columns, width }, values: values.into() })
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
