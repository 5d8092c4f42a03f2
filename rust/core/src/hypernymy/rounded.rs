//! A matrix of positive weights at four bytes a cell.

use std::ops::Range;

use crate::Result;
use crate::runtime::{Access, Job, chunks};
use crate::storage::{Array, Pattern, Record, Sparse, Store};

/// A `f32` holds any whole number of this many bits.
const MOST_BITS: u32 = 24;

pub struct Rounded {
    /// Each of its "columns" has a cell's column above `bits` bits for the weight.
    pattern: Pattern,
    bits: u32,
    /// The weight that the lowest bit stands for.
    step: f32,
    /// The weights of a model of format version 1, which were not rounded.
    exact: Array<f32>,
}

impl Rounded {
    /// Rounds the weights to the bits that the columns leave free.
    pub fn new(matrix: &Sparse<f32>, job: &Job) -> Result<Self> {
        let (columns, values) = (matrix.pattern.columns.all()?, matrix.values.all()?);
        let bits = (matrix.pattern.width as u32).leading_zeros().min(MOST_BITS);
        // Positive floats are in the order of their bits, whose maximum vectorises.
        let largest = values.iter().map(|value| value.to_bits()).max().map_or(1.0, f32::from_bits);
        let top = (1 << bits) - 1;
        let step = largest / top as f32;
        let pack = |(&column, &value): (&u32, &f32)| {
            column << bits | ((value / step + 0.5) as u32).min(top)
        };
        let work = |run: Range<usize>| {
            Ok(columns[run.clone()].iter().zip(&values[run]).map(pack).collect::<Vec<_>>())
        };
        let mut cells = job.buffer(Access::Sequential).expecting(columns.len());
        job.ordered(chunks(0..columns.len(), 1 << 16), work, |run| cells.extend(&run))?;
        let mut pattern = matrix.pattern.clone();
        pattern.columns = cells.into();
        Ok(Self { pattern, bits, step, exact: Array::default() })
    }

    pub fn unrounded(Sparse { pattern, values }: Sparse<f32>) -> Self {
        Self { pattern, bits: 0, step: 0.0, exact: values }
    }

    /// Checks every checksum now, on the job's threads.
    pub fn load(&self, job: &Job) -> Result<()> {
        self.pattern.columns.load(job).map(drop)
    }

    /// `(column, weight)` for each cell of a row. The rows after the last are empty.
    #[inline]
    pub fn row(&self, row: u32) -> Result<impl Iterator<Item = (u32, f32)> + Clone> {
        let (row, bits, step) = (row as usize, self.bits, self.step);
        let span = if row < self.pattern.height() { self.pattern.span(row..row + 1) } else { 0..0 };
        let exact = if self.exact.is_empty() { &[] } else { self.exact.get(span.clone())? };
        Ok(self.pattern.columns.get(span)?.iter().enumerate().map(move |(place, &cell)| {
            let rounded = (cell & ((1 << bits) - 1)) as f32 * step;
            (cell >> bits, exact.get(place).copied().unwrap_or(rounded))
        }))
    }

    /// For each of two rows: its weight in the columns that both have, and its whole weight.
    pub fn overlap(&self, [u, v]: [u32; 2]) -> Result<[[f64; 2]; 2]> {
        let (row, others) = (self.row(u)?, self.row(v)?);
        let totals = [row.clone(), others.clone()]
            .map(|cells| cells.map(|(_, weight)| f64::from(weight)).sum());
        let (mut others, mut shared) = (others.peekable(), [0.0; 2]);
        for (column, weight) in row {
            while others.next_if(|other| other.0 < column).is_some() {}
            if let Some((_, other)) = others.next_if(|other| other.0 == column) {
                shared = [shared[0] + f64::from(weight), shared[1] + f64::from(other)];
            }
        }
        Ok([[shared[0], totals[0]], [shared[1], totals[1]]])
    }
}

impl Store for Rounded {
    fn store(&self) -> Record {
        let record = self.pattern.store().with_array("exact", &self.exact);
        record.with_value("bits", &self.bits).with_value("step", &self.step.to_bits())
    }

    fn restore(record: &Record) -> Result<Self> {
        let (pattern, exact) = (Pattern::restore(record)?, record.array("exact")?);
        let (bits, step) = (record.value("bits")?, f32::from_bits(record.value("step")?));
        let fits = bits <= MOST_BITS && (exact.is_empty() || exact.len() == pattern.cells());
        if fits { Ok(Self { pattern, bits, step, exact }) } else { Err(Record::invalid("bits")) }
    }
}
