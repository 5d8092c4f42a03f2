//! What a space keeps of its counts: the count behind each of its cells, and the column totals.
//!
//! That is all that collocates and inference need, in about a tenth of the counts' size.

use std::ops::Range;

use crate::Result;
use crate::count::{Cells, Counts};
use crate::runtime::{Access, Job};
use crate::space::Space;
use crate::storage::{Array, Pattern, Record};

/// Stands before a count that is not a whole number below 256, which follows as an `f64`.
const ESCAPE: u8 = 0;

#[derive(Clone)]
pub struct Observed {
    source: Source,
    pub is_whole: bool,
    /// The counts with all their rows added into the first, so with the same column totals.
    pub totals: Counts,
}

#[derive(Clone)]
enum Source {
    /// All the counts, and which of their cells the space has.
    Counts(Box<Counts>, Pattern),
    /// Where each row starts and the last ends, and one byte for each cell, or [`ESCAPE`] and eight.
    Encoded(Array<u64>, Array<u8>),
}

impl Observed {
    /// `space` is a weighting of `counts`.
    pub fn new(space: &Space, counts: &Counts, job: &Job) -> Result<Self> {
        let source = Source::Counts(counts.clone().into(), space.matrix.pattern.clone());
        Ok(Self { source, is_whole: counts.is_whole(), totals: totals(counts, job)? })
    }

    /// The counts of `part`, which was selected from `space` with these `columns`.
    pub fn select(
        &self,
        space: &Space,
        part: &Space,
        columns: Option<&[u32]>,
        job: &Job,
    ) -> Result<Self> {
        let (offsets, bytes) =
            self.encode(&space.matrix.pattern, &part.matrix.pattern, columns, job)?;
        Ok(Self { source: Source::Encoded(offsets, bytes), ..self.clone() })
    }

    /// Replaces the contents of `out` with the count of each of the row's cells.
    pub fn read(&self, row: usize, out: &mut Vec<f64>) -> Result<()> {
        let (offsets, bytes) = match &self.source {
            Source::Encoded(offsets, bytes) => (offsets.get(row..row + 2)?, bytes),
            Source::Counts(counts, kept) => {
                let span = counts.pattern.span(row..row + 1);
                let mut all = counts.pattern.columns.get(span.clone())?.iter();
                let mut kept = kept.columns.get(kept.span(row..row + 1))?.iter().peekable();
                counts.read(span, out)?;
                out.retain(|_| all.next().is_some_and(|column| kept.next_if_eq(&column).is_some()));
                return Ok(());
            }
        };
        let mut bytes = bytes.get(offsets[0] as usize..offsets[1] as usize)?;
        out.clear();
        while let Some(&byte) = bytes.split_off_first() {
            out.push(if byte == ESCAPE {
                let (count, rest) =
                    bytes.split_first_chunk().ok_or_else(|| Record::invalid("bytes"))?;
                bytes = rest;
                f64::from_le_bytes(*count)
            } else {
                byte.into()
            });
        }
        Ok(())
    }

    pub fn store(&self, job: &Job) -> Result<Record> {
        let (offsets, bytes) = match &self.source {
            Source::Encoded(offsets, bytes) => (offsets.clone(), bytes.clone()),
            Source::Counts(_, kept) => self.encode(kept, kept, None, job)?,
        };
        Ok(Record::default()
            .with_array("offsets", &offsets)
            .with_array("bytes", &bytes)
            .with_value("is_whole", &self.is_whole)
            .with_part("totals", &self.totals))
    }

    pub fn restore(record: &Record) -> Result<Self> {
        Ok(Self {
            source: Source::Encoded(record.array("offsets")?, record.array("bytes")?),
            is_whole: record.value("is_whole")?,
            totals: record.part("totals")?,
        })
    }

    /// The counts of the cells in `part`, which are some of the space's `own`.
    fn encode(
        &self,
        own: &Pattern,
        part: &Pattern,
        columns: Option<&[u32]>,
        job: &Job,
    ) -> Result<(Array<u64>, Array<u8>)> {
        let Source::Counts(counts, _) = &self.source else {
            return gather(part, columns, own, |row, out| self.read(row, out), job);
        };
        let read = |row, out: &mut _| counts.read(counts.pattern.span(row..row + 1), out);
        gather(part, columns, &counts.pattern, read, job)
    }
}

/// Encodes, for each of `pattern`'s cells, the value that `read` gives it in the fuller `source`.
///
/// `columns` holds each column's number in the source, if that differs.
fn gather(
    pattern: &Pattern,
    columns: Option<&[u32]>,
    source: &Pattern,
    read: impl Fn(usize, &mut Vec<f64>) -> Result<()> + Sync,
    job: &Job,
) -> Result<(Array<u64>, Array<u8>)> {
    let encode = |(values, dense): &mut (Vec<f64>, Vec<f64>), rows: Range<usize>| {
        let mut bytes = Vec::with_capacity(2 * pattern.span(rows.clone()).len());
        let (mut ends, dense) = (Vec::new(), &mut dense[..]);
        for row in rows {
            read(row, values)?;
            let fuller = source.columns.get(source.span(row..row + 1))?;
            fuller
                .iter()
                .zip(&*values)
                .for_each(|(&column, &count)| dense[column as usize] = count);
            for &column in pattern.columns.get(pattern.span(row..row + 1))? {
                let count = dense[columns.map_or(column, |old| old[column as usize]) as usize];
                if f64::from(count as u8) == count {
                    bytes.push(count as u8);
                } else {
                    bytes.push(ESCAPE);
                    bytes.extend(count.to_le_bytes());
                }
            }
            ends.push(bytes.len() as u64);
        }
        Ok((ends, bytes))
    };
    let mut offsets = vec![0];
    let mut all = job.buffer(Access::Sequential).expecting(2 * pattern.cells());
    let state = || (Vec::new(), vec![0.0; source.width]);
    job.ordered_with(pattern.blocks(1 << 17), state, encode, |(ends, bytes)| {
        offsets.extend(ends.iter().map(|end| all.len() as u64 + end));
        all.extend(&bytes)
    })?;
    Ok((offsets.into(), all.into()))
}

fn totals(counts: &Counts, job: &Job) -> Result<Counts> {
    let sums = (0..).zip(counts.marginals(job)?.columns.all()?);
    let (columns, sums): (Vec<u32>, Vec<f64>) = sums.filter(|(_, sum)| **sum > 0.0).unzip();
    let mut offsets = vec![columns.len() as u64; counts.words.len() + 1];
    offsets[0] = 0;
    let pattern = Pattern::new(offsets.into(), columns.into(), counts.pattern.width)?;
    let (words, contexts) = (counts.words.clone(), counts.contexts.clone());
    let mut totals = Counts::new(words, contexts, pattern, Cells::F64(sums.into()))?;
    (totals.denominator, totals.settings) = (counts.denominator, counts.settings.clone());
    Ok(totals)
}
