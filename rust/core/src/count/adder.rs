//! Adding the cells of several count matrices, row by row.
//!
//! A packed part is never read through its own arrays, which would keep it unpacked outside the
//! memory budget. Rows that the sum takes in their own order are unpacked a run at a time and
//! forgotten. The others, such as phrases' rows, are unpacked beforehand under the budget.

use std::ops::Range;

use super::cells::{Total, with_total};
use super::tally::{Addends, Tally};
use super::union::Union;
use super::{Cells, Counts};
use crate::runtime::cpu::vectorized;
use crate::runtime::{Access, Job, chunks_by_cost};
use crate::storage::{Array, Packed, Pattern, Row, Rows, Sparse, SparseWriter};
use crate::{Result, ensure};

/// About how many of each part's cells are in one piece of work.
const BLOCK: u64 = 1 << 17;
const NO_ROW: u32 = u32::MAX;

pub struct Adder<'a> {
    parts: Vec<Part<'a>>,
    width: usize,
    job: &'a Job,
}

struct Part<'a> {
    counts: &'a Counts,
    /// The row that each word of the sum has here, or [`NO_ROW`].
    rows: Array<u32>,
    /// The column that each context has in the sum.
    columns: &'a [u32],
    packed: Option<PackedPart<'a>>,
}

struct PackedPart<'a> {
    matrix: &'a Packed,
    /// How many rows are unpacked a run at a time.
    streamed: usize,
    /// The rows after those.
    rest: Sparse<u32>,
}

/// The rows of a packed part that a thread last unpacked, and their cells.
type Run = (Range<usize>, Rows<u32>);

impl<'a> PackedPart<'a> {
    /// `None` if the counts have plain cells. `ids` are their rows' places in the sum.
    fn of(counts: &'a Counts, ids: &[u32], job: &Job) -> Result<Option<Self>> {
        let Some(matrix) = counts.packed.get().filter(|_| counts.pattern.columns.is_derived())
        else {
            return Ok(None);
        };
        let in_order = ids.chunk_by(|a, b| a <= b).next().map_or(0, <[_]>::len);
        let rest = matrix.unpack_from(in_order, job)?;
        Ok(Some(Self { matrix, streamed: ids.len() - rest.pattern.height(), rest }))
    }

    #[inline(always)]
    fn row<'r>(&'r self, row: usize, last: &'r mut Option<Run>) -> Result<Row<'r, u32>> {
        if row >= self.streamed {
            return self.rest.row(row - self.streamed);
        }
        let run = match last.take().filter(|(rows, _)| rows.contains(&row)) {
            Some(run) => run,
            None => {
                let run = self.matrix.run_of(row)?;
                (self.matrix.rows_of(run)?, self.matrix.unpack(run)?)
            }
        };
        let (rows, cells) = last.insert(run);
        let span = cells.span(row - rows.start);
        Ok(Row { columns: &cells.columns[span.clone()], values: &cells.values[span] })
    }
}

impl<'a> Adder<'a> {
    pub fn new(
        all: &[&'a Counts],
        words: &Union,
        contexts: &'a Union,
        job: &'a Job,
    ) -> Result<Self> {
        let invert = |ids: &[u32]| -> Result<Array<u32>> {
            let mut rows = job.zeros(Access::Random, words.vocabulary.len())?;
            rows.fill(NO_ROW);
            for (row, &id) in (0..).zip(ids) {
                rows.get_mut(id as usize).into_iter().for_each(|place| *place = row);
            }
            Ok(rows.into())
        };
        let mut parts = Vec::<Part>::new();
        for (index, &counts) in all.iter().enumerate() {
            job.check()?;
            let ids = words.ids[index].verified();
            // There may be thousands of shards, and they have the same words.
            let rows = match parts.last() {
                Some(last) if words.ids[index - 1].verified() == ids => last.rows.clone(),
                _ => invert(ids)?,
            };
            let columns = contexts.ids[index].verified();
            parts.push(Part { counts, rows, columns, packed: PackedPart::of(counts, ids, job)? });
        }
        Ok(Self { parts, width: contexts.vocabulary.len(), job })
    }

    pub fn sum(&self) -> Result<(Pattern, Cells)> {
        match self.largest()? {
            None => self.add::<f64>(),
            Some(largest) => with_total!(largest, T => self.add::<T>()),
        }
    }

    /// A bound on the sum's cells, or `None` if some are floats.
    fn largest(&self) -> Result<Option<u128>> {
        let mut bound = 0_u128;
        for part in &self.parts {
            let largest = match &part.packed {
                Some(packed) => Some(packed.matrix.bound(self.job)?.into()),
                None => part.counts.cells.largest(self.job)?,
            };
            let Some(largest) = largest else { return Ok(None) };
            bound = bound.saturating_add(largest);
        }
        let is_whole = self.parts[0].counts.denominator == 1;
        let limit = if is_whole { i64::MAX as u128 } else { u128::MAX - 1 };
        ensure!(bound <= limit, Limit, "the sum could pass {limit}, the limit for a cell");
        Ok(Some(bound))
    }

    /// Each part's index, with the row that it has for a word of the sum.
    fn rows_of(&self, word: usize) -> impl Iterator<Item = (usize, usize)> {
        let rows = self.parts.iter().map(move |part| part.rows.verified()[word]).enumerate();
        rows.filter(|&(_, row)| row != NO_ROW).map(|(index, row)| (index, row as usize))
    }

    fn add<T: Total>(&self) -> Result<(Pattern, Cells)> {
        let (job, words, width) = (self.job, self.parts[0].rows.len(), self.width);
        let length = |(index, row): (usize, usize)| {
            self.parts[index].counts.pattern.span(row..row + 1).len()
        };
        let cells = |word| self.rows_of(word).map(length).sum::<usize>() as u64;
        let most_cells = self.parts.iter().map(|part| part.counts.pattern.cells()).sum();
        let mut matrix = SparseWriter::<T>::new(most_cells, job)?;
        job.begin("adding", words as u64);
        job.ordered_with(
            chunks_by_cost(0..words, BLOCK * self.parts.len().min(4) as u64, |word| {
                16 + cells(word)
            }),
            || (None, Vec::new(), Vec::from_iter(self.parts.iter().map(|_| None))),
            |(tally, values, runs), block| {
                let tally = Tally::reuse(tally, width, job)?;
                job.advance(block.len() as u64);
                let mut rows =
                    Rows::with_capacity(block.clone().map(cells).sum::<u64>() as usize + 128);
                vectorized(
                    #[inline(always)]
                    || {
                        for word in block {
                            tally.row(
                                RowsOf { adder: self, word, values, runs },
                                cells(word),
                                &mut rows,
                            )?;
                        }
                        Ok(rows)
                    },
                )
            },
            |rows| matrix.append(rows),
        )?;
        let (pattern, values) = matrix.into_parts(width);
        Ok((pattern, T::cells(values).narrowed(job)?))
    }
}

/// One word's row in each part.
struct RowsOf<'a, T> {
    adder: &'a Adder<'a>,
    word: usize,
    values: &'a mut Vec<T>,
    runs: &'a mut [Option<Run>],
}

impl<T: Total> Addends<T> for RowsOf<'_, T> {
    #[inline(always)]
    fn add_to(self, mut add: impl FnMut(u32, T)) -> Result<()> {
        for (index, row) in self.adder.rows_of(self.word) {
            let Part { counts, columns, ref packed, .. } = self.adder.parts[index];
            if let Some(packed) = packed {
                for (column, value) in packed.row(row, &mut self.runs[index])?.cells() {
                    add(columns[column as usize], value.into());
                }
                continue;
            }
            let span = counts.pattern.span(row..row + 1);
            counts.cells.read(span.clone(), self.values)?;
            for (&column, &value) in counts.pattern.columns.get(span)?.iter().zip(&*self.values) {
                add(columns[column as usize], value);
            }
        }
        Ok(())
    }
}
