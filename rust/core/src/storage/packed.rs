//! A sparse matrix of positive whole numbers in a fifth of its usual size. See docs/file-format.md.
//!
//! Gaps between columns are small, and most counts are 1. So both are stored less one, in groups
//! that have only as many bits as their largest number needs.

use std::ops::Range;

use super::{Array, Record, Rows, Sparse, SparseWriter, Store};
use crate::Result;
use crate::runtime::cpu::{bit_mask, vectorized};
use crate::runtime::{Access, Buffer, Job, chunks_by_cost};

/// About how many cells are unpacked together.
const RUN: usize = 1 << 14;
const GROUP: usize = 64;

#[derive(Clone)]
pub struct Packed {
    offsets: Array<u64>,
    width: usize,
    /// Run `i` is the rows `runs[i]..runs[i + 1]`.
    pub runs: Array<u64>,
    /// Run `i` is packed in `bytes[bounds[i]..bounds[i + 1]]`.
    bounds: Array<u64>,
    bytes: Array<u8>,
}

/// Rows that one thread has packed.
pub struct PackedRows {
    /// How many cells each row has.
    lengths: Vec<u64>,
    /// Where each run ends among the rows and in `bytes`.
    runs: Vec<[usize; 2]>,
    bytes: Vec<u8>,
}

impl PackedRows {
    /// Packs the rows that end at `ends` in `columns` and `values`.
    pub fn new(ends: &[u64], columns: &[u32], values: &[u32]) -> Self {
        let start = |row: usize| row.checked_sub(1).map_or(0, |last| ends[last] as usize);
        let lengths = Vec::from_iter((0..ends.len()).map(|row| ends[row] - start(row) as u64));
        let (mut runs, mut bytes, mut gaps) =
            (Vec::new(), Vec::with_capacity(2 * columns.len()), Vec::new());
        for rows in chunks_by_cost(0..ends.len(), RUN as u64, |row| 1 + lengths[row]) {
            let span = start(rows.start)..start(rows.end);
            gaps.resize(span.len(), 0);
            vectorized(
                #[inline(always)]
                || {
                    for (gap, pair) in gaps.iter_mut().skip(1).zip(columns[span.clone()].windows(2))
                    {
                        *gap = pair[1].wrapping_sub(pair[0]);
                    }
                    for first in rows.clone().filter(|&row| lengths[row] > 0).map(start) {
                        gaps[first - span.start] = columns[first] + 1;
                    }
                    pack(&gaps, &mut bytes);
                    pack(&values[span], &mut bytes);
                },
            );
            runs.push([rows.end, bytes.len()]);
        }
        Self { lengths, runs, bytes }
    }
}

/// Builds a packed matrix from packed rows, under a job's memory budget.
pub struct PackedWriter {
    offsets: Buffer<u64>,
    runs: Vec<u64>,
    bounds: Vec<u64>,
    bytes: Buffer<u8>,
}

impl PackedWriter {
    /// `cells` is a generous guess: cells that never come cost nothing.
    pub fn new(cells: usize, job: &Job) -> Result<Self> {
        let bytes = job.buffer(Access::Sequential).expecting(3 * cells);
        Ok(Self {
            offsets: job.zeros(Access::Sequential, 1)?,
            runs: vec![0],
            bounds: vec![0],
            bytes,
        })
    }

    pub fn append(&mut self, PackedRows { mut lengths, runs, bytes }: PackedRows) -> Result<()> {
        let rows = self.offsets.len() - 1;
        for [row, byte] in runs {
            self.runs.push((rows + row) as u64);
            self.bounds.push((self.bytes.len() + byte) as u64);
        }
        let mut end = self.offsets[rows];
        for length in &mut lengths {
            end += *length;
            *length = end;
        }
        self.offsets.extend(&lengths).and_then(|()| self.bytes.extend(&bytes))
    }

    pub fn finish(self, width: usize) -> Packed {
        let (runs, bounds) = (self.runs.into(), self.bounds.into());
        Packed { offsets: self.offsets.into(), width, runs, bounds, bytes: self.bytes.into() }
    }
}

impl Packed {
    pub fn new(matrix: &Sparse<u32>, job: &Job) -> Result<Self> {
        let pattern = &matrix.pattern;
        job.begin("packing", pattern.cells() as u64);
        let pack_run = |rows: Range<usize>| {
            let span = pattern.span(rows.clone());
            job.advance(span.len() as u64);
            let ends = &pattern.offsets.verified()[rows.start + 1..=rows.end];
            let ends = Vec::from_iter(ends.iter().map(|end| end - span.start as u64));
            Ok(PackedRows::new(&ends, pattern.columns.get(span.clone())?, matrix.values.get(span)?))
        };
        let mut packed = PackedWriter::new(pattern.cells(), job)?;
        job.ordered(pattern.blocks(RUN), pack_run, |rows| packed.append(rows))?;
        Ok(packed.finish(pattern.width))
    }

    /// The largest value rounded up to a power of two, found without unpacking any.
    pub fn bound(&self, job: &Job) -> Result<u64> {
        let bits_in_run = |run: usize| {
            let (rows, mut bytes) = (self.rows_of(run)?, self.bytes_of(run)?);
            let starts = self.offsets.get(rows.start..rows.end + 1)?;
            let groups = (starts[rows.len()] - starts[0]).div_ceil(GROUP as u64);
            let mut widest = || {
                let wider = |most: usize, _| Some(most.max(take_group(&mut bytes)?.len()));
                (0..groups).try_fold(0, wider).ok_or_else(|| Record::invalid("bytes"))
            };
            // The gaps come first, and then the values.
            widest().and_then(|_| widest())
        };
        let bits = job.map(0..self.runs.len() - 1, bits_in_run)?.into_iter().max();
        Ok(1 << bits.unwrap_or(0))
    }

    /// The run that has a row. For the row after the last, it is the number of runs.
    pub fn run_of(&self, row: usize) -> Result<usize> {
        Ok(self.runs.all()?.partition_point(|&first| first <= row as u64) - 1)
    }

    fn bytes_of(&self, run: usize) -> Result<&[u8]> {
        let bounds = self.bounds.get(run..run + 2)?;
        self.bytes.get(bounds[0] as usize..bounds[1] as usize)
    }

    /// The matrix, which is unpacked as it is read.
    pub fn matrix(&self) -> Result<Sparse<u32>> {
        let packed = self.clone();
        Sparse::derived(self.offsets.clone(), self.width, self.runs.all()?, move |run| {
            packed.unpack(run)
        })
    }

    /// The rows of the run that has `row` and of all later runs, unpacked under the job's budget.
    pub fn unpack_from(&self, row: usize, job: &Job) -> Result<Sparse<u32>> {
        let (offsets, runs) = (self.offsets.all()?, self.run_of(row)?..self.runs.len() - 1);
        let cells = offsets[offsets.len() - 1] - offsets[self.runs.all()?[runs.start] as usize];
        let mut matrix = SparseWriter::new(cells as usize, job)?;
        job.ordered(runs, |run| self.unpack(run), |rows| matrix.append(rows))?;
        Ok(matrix.finish(self.width))
    }

    /// Which rows a run has.
    pub fn rows_of(&self, run: usize) -> Result<Range<usize>> {
        let rows = self.runs.get(run..run + 2)?;
        Ok(rows[0] as usize..rows[1] as usize)
    }

    /// The cells of a run.
    pub fn unpack(&self, run: usize) -> Result<Rows<u32>> {
        let (rows, mut bytes) = (self.rows_of(run)?, self.bytes_of(run)?);
        let starts = self.offsets.get(rows.start..rows.end + 1)?;
        let ends = Vec::from_iter(starts[1..].iter().map(|end| end - starts[0]));
        let cells = ends.last().map_or(0, |&end| end as usize);
        let unpacked = vectorized(
            #[inline(always)]
            || Some((unpack(&mut bytes, cells)?, unpack(&mut bytes, cells)?)),
        );
        let (mut columns, values) = unpacked.ok_or_else(|| Record::invalid("bytes"))?;
        let mut start = 0;
        for &end in &ends {
            let mut next = 0;
            for column in &mut columns[start..end as usize] {
                next += u64::from(column.wrapping_sub(1)) + 1;
                *column = (next - 1) as u32;
            }
            if next > self.width as u64 {
                return Err(Record::invalid("bytes"));
            }
            start = end as usize;
        }
        Ok(Rows { ends, columns, values })
    }
}

/// Appends each group of the numbers less one: how many bits they need, and then their lowest
/// bits as a `u64`, their next bits as another, and so on. That order suits vector instructions.
#[inline(always)]
fn pack(numbers: &[u32], bytes: &mut Vec<u8>) {
    let ((groups, rest), mut last) = (numbers.as_chunks::<GROUP>(), [1; GROUP]);
    last[..rest.len()].copy_from_slice(rest);
    for index in 0..numbers.len().div_ceil(GROUP) {
        let (mut group, mut any) = (*groups.get(index).unwrap_or(&last), 0);
        for number in &mut group {
            *number = number.wrapping_sub(1);
            any |= *number;
        }
        let bits = u32::BITS - any.leading_zeros();
        bytes.push(bits as u8);
        for bit in 0..bits {
            let plane = bit_mask(&group, |number| number & 1 << bit != 0);
            bytes.extend_from_slice(&plane.to_le_bytes());
        }
    }
}

/// Takes one group's bits from the front of `bytes`, if it has them.
#[inline(always)]
fn take_group<'a>(bytes: &mut &'a [u8]) -> Option<&'a [[u8; 8]]> {
    let bits = usize::from(*bytes.split_off_first()?);
    Some(bytes.split_off(..8 * bits).filter(|_| bits <= 32)?.as_chunks().0)
}

/// Takes `count` numbers from the front of `bytes`, if it has them.
#[inline(always)]
fn unpack(bytes: &mut &[u8], count: usize) -> Option<Vec<u32>> {
    let mut numbers = Vec::with_capacity(count.next_multiple_of(GROUP));
    while numbers.len() < count {
        let planes = take_group(bytes)?;
        for half in 0..2 {
            let mut group = [1_u32; GROUP / 2];
            for (bit, plane) in planes.iter().enumerate() {
                let plane = (u64::from_le_bytes(*plane) >> (32 * half)) as u32;
                for (place, number) in group.iter_mut().enumerate() {
                    *number =
                        number.wrapping_add(if plane & 1 << place != 0 { 1 << bit } else { 0 });
                }
            }
            numbers.extend_from_slice(&group);
        }
    }
    numbers.truncate(count);
    Some(numbers)
}

impl Store for Packed {
    fn store(&self) -> Record {
        Record::default()
            .with_array("offsets", &self.offsets)
            .with_value("width", &self.width)
            .with_array("runs", &self.runs)
            .with_array("bounds", &self.bounds)
            .with_array("bytes", &self.bytes)
    }

    fn restore(record: &Record) -> Result<Self> {
        let packed = Self {
            offsets: record.array("offsets")?,
            width: record.value("width")?,
            runs: record.array("runs")?,
            bounds: record.array("bounds")?,
            bytes: record.array("bytes")?,
        };
        // Every group takes a byte, so `offsets` cannot ask for much more memory than the file has.
        let most_cells = (GROUP * packed.bytes.len()) as u64;
        if packed.offsets.all()?.last().is_none_or(|&cells| cells > most_cells) {
            return Err(Record::invalid("offsets"));
        }
        let bounds = packed.bounds.all()?;
        let fits = bounds.len() == packed.runs.len()
            && bounds.is_sorted()
            && bounds.last() == Some(&(packed.bytes.len() as u64));
        if fits { Ok(packed) } else { Err(Record::invalid("bounds")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_size_come_back() {
        for (bits, count) in (0..32).flat_map(|bits| [0, 1, 63, 64, 130].map(|count| (bits, count)))
        {
            let number = |index: u32| (index.wrapping_mul(0x9E37_79B9) >> bits).max(1);
            let (numbers, mut bytes) = (Vec::from_iter((0..count).map(number)), Vec::new());
            pack(&numbers, &mut bytes);
            assert_eq!(unpack(&mut &bytes[..], numbers.len()).as_ref(), Some(&numbers));
            assert!(bytes.pop().is_none() || unpack(&mut &bytes[..], numbers.len()).is_none());
        }
    }

    /// Three runs of two rows, each row with one cell.
    fn with_values(values: [u32; 6]) -> Packed {
        let mut packed = PackedWriter::new(6, &Job::default()).unwrap();
        for pair in values.chunks(2) {
            packed.append(PackedRows::new(&[1, 2], &[4000, 7], pair)).unwrap();
        }
        packed.finish(4001)
    }

    #[test]
    fn the_bound_is_that_of_the_values_in_any_run() {
        for (largest, bound) in [(1, 1), (8, 8), (9, 16), (u32::MAX, 1 << 32)] {
            let packed = with_values([1, 1, 1, largest, 1, 1]);
            assert_eq!(packed.bound(&Job::default()).unwrap(), bound);
        }
    }

    #[test]
    fn unpacking_from_a_row_begins_with_its_run() {
        let values = [1, 2, 3, 4, 5, 6];
        for row in 0..=6 {
            let rest = with_values(values).unpack_from(row, &Job::default()).unwrap();
            assert_eq!(rest.values.verified(), &values[row / 2 * 2..]);
        }
    }

    #[test]
    fn a_group_has_at_most_32_bits() {
        for bits in [32, 33] {
            let bytes = [vec![bits], vec![0; 8 * usize::from(bits)]].concat();
            assert_eq!(unpack(&mut &bytes[..], 1).is_some(), bits == 32);
        }
    }

    #[test]
    fn arrays_that_do_not_fit_the_bytes_are_damage() {
        let packed = with_values([1; 6]);
        let opens = |packed: Packed| Packed::restore(&packed.store()).is_ok();
        assert!(opens(packed.clone()));
        let mut bounds = packed.bounds.verified().to_vec();
        bounds.swap(1, 2);
        assert!(!opens(Packed { bounds: bounds.into(), ..packed.clone() }));
        assert!(!opens(Packed { offsets: vec![0, 1, 2, 3, 4, 5, 1 << 50].into(), ..packed }));
    }

    #[test]
    fn a_column_past_the_width_is_damage() {
        let packed = Packed { width: 4000, ..with_values([1; 6]) };
        assert!(matches!(packed.unpack(0), Err(crate::Error::Damaged(_))));
    }
}
