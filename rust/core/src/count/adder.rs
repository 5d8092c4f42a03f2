//! Adding the cells of several count matrices, row by row.

use std::ops::Range;

use super::cells::{Total, with_total};
use super::tally::{Addends, Tally};
use super::union::Union;
use super::{Cells, Counts};
use crate::runtime::cpu::vectorized;
use crate::runtime::{Access, Job, chunks_by_cost};
use crate::storage::{Array, Pattern, Rows, SparseWriter};
use crate::{Result, ensure};

/// About how many of each part's cells are in one piece of work.
const BLOCK: u64 = 1 << 17;

pub struct Adder<'a> {
    parts: &'a [&'a Counts],
    /// For each part, the row that each word of the sum has there, or `u32::MAX`.
    rows: Vec<Array<u32>>,
    /// For each part, whether its single words have the same order in the sum.
    keeps_order: Vec<bool>,
    contexts: &'a Union,
    job: &'a Job,
}

impl<'a> Adder<'a> {
    pub fn new(
        parts: &'a [&'a Counts],
        words: &Union,
        contexts: &'a Union,
        job: &'a Job,
    ) -> Result<Self> {
        let invert = |ids: &Array<u32>| {
            let mut rows = job.zeros(Access::Random, words.vocabulary.len())?;
            rows.fill(u32::MAX);
            for (row, &id) in (0..).zip(ids.verified()) {
                rows.get_mut(id as usize).into_iter().for_each(|place| *place = row);
            }
            Ok(rows.into())
        };
        Ok(Self {
            parts,
            rows: words.ids.iter().map(invert).collect::<Result<_>>()?,
            keeps_order: (words.ids.iter().zip(parts))
                .map(|(ids, part)| ids.verified()[..part.word_count()].is_sorted())
                .collect(),
            contexts,
            job,
        })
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
        for part in self.parts {
            let largest = match part.packed.get() {
                Some(packed) => Some(packed.bound(self.job)?.into()),
                None => part.cells.largest(self.job)?,
            };
            let Some(largest) = largest else { return Ok(None) };
            bound = bound.saturating_add(largest);
        }
        let limit = if self.parts[0].denominator == 1 { i64::MAX as u128 } else { u128::MAX - 1 };
        ensure!(bound <= limit, Limit, "the sum could pass {limit}, the limit for a cell");
        Ok(Some(bound))
    }

    /// Each part's index, with the row that it has for a word of the sum.
    fn rows_of(&self, word: usize) -> impl Iterator<Item = (usize, usize)> {
        let rows = self.rows.iter().map(move |rows| rows.verified()[word] as usize).enumerate();
        rows.filter(|&(_, row)| row != u32::MAX as usize)
    }

    fn add<T: Total>(&self) -> Result<(Pattern, Cells)> {
        let (job, words, width) = (self.job, self.rows[0].len(), self.contexts.vocabulary.len());
        let length =
            |(part, row): (usize, usize)| self.parts[part].pattern.span(row..row + 1).len();
        let cells = |word| self.rows_of(word).map(length).sum::<usize>() as u64;
        let mut matrix =
            SparseWriter::<T>::new(self.parts.iter().map(|part| part.pattern.cells()).sum(), job)?;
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
    /// For each part that is packed, the rows that were last unpacked and their cells.
    runs: &'a mut [Option<(Range<usize>, Rows<u32>)>],
}

impl<T: Total> Addends<T> for RowsOf<'_, T> {
    #[inline(always)]
    fn add_to(self, mut add: impl FnMut(u32, T)) -> Result<()> {
        for (part, row) in self.adder.rows_of(self.word) {
            let (counts, ids) = (self.adder.parts[part], self.adder.contexts.ids[part].verified());
            let span = counts.pattern.span(row..row + 1);
            // Where rows come in their own order, each run is needed once and need not be kept.
            let Some(packed) = counts
                .packed
                .get()
                .filter(|_| self.adder.keeps_order[part] && row < counts.word_count())
            else {
                counts.cells.read(span.clone(), self.values)?;
                for (&column, &value) in counts.pattern.columns.get(span)?.iter().zip(&*self.values)
                {
                    add(ids[column as usize], value);
                }
                continue;
            };
            let last = match self.runs[part].take().filter(|(rows, _)| rows.contains(&row)) {
                Some(last) => last,
                None => {
                    let run = packed.run_of(row)?;
                    (packed.rows_of(run)?, packed.unpack(run)?)
                }
            };
            let (rows, cells) = self.runs[part].insert(last);
            let first = counts.pattern.span(rows.clone()).start;
            let own = span.start - first..span.end - first;
            for (&column, &value) in cells.columns[own.clone()].iter().zip(&cells.values[own]) {
                add(ids[column as usize], value.into());
            }
        }
        Ok(())
    }
}
