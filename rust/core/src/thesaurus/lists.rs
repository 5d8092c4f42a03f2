//! Rows of counts, packed into about two bytes a cell.

use crate::Result;
use crate::runtime::{Access, Buffer, Job};
use crate::storage::{Array, Record, Store};

/// Lists of ascending ids, each with a count above 0.
///
/// A cell is twice its distance from the id before it, plus 1 if a count other than 1 follows.
/// Numbers take seven bits to a byte, lowest first, and the top bit says that more is to come.
#[derive(Clone)]
pub struct Lists {
    offsets: Array<u64>,
    bytes: Array<u8>,
}

/// A run of lists being written.
#[derive(Default)]
pub struct Packer {
    bytes: Vec<u8>,
    ends: Vec<u64>,
}

impl Packer {
    pub fn push(&mut self, cells: impl Iterator<Item = (u32, u64)>) {
        let mut previous = 0;
        for (id, count) in cells {
            self.number(u64::from(id - previous) << 1 | u64::from(count != 1));
            if count != 1 {
                self.number(count);
            }
            previous = id;
        }
        self.ends.push(self.bytes.len() as u64);
    }

    #[inline(always)]
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

/// Joins runs of lists, under a job's memory budget.
pub struct ListsWriter {
    offsets: Vec<u64>,
    bytes: Buffer<u8>,
}

impl ListsWriter {
    /// `cells` is a generous guess: cells that never come cost nothing.
    pub fn new(cells: usize, job: &Job) -> Self {
        Self { offsets: vec![0], bytes: job.buffer(Access::Sequential).expecting(3 * cells) }
    }

    pub fn append(&mut self, run: &Packer) -> Result<()> {
        self.offsets.extend(run.ends.iter().map(|end| self.bytes.len() as u64 + end));
        self.bytes.extend(&run.bytes)
    }

    pub fn finish(self) -> Lists {
        Lists { offsets: self.offsets.into(), bytes: self.bytes.into() }
    }
}

impl Lists {
    pub fn count(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    #[inline(always)]
    pub fn get(&self, list: usize) -> Result<impl Iterator<Item = (usize, u64)>> {
        let ends = self.offsets.get(list..list + 2)?;
        let (mut bytes, mut id) = (self.bytes.get(ends[0] as usize..ends[1] as usize)?, 0);
        Ok(std::iter::from_fn(move || {
            let step = number(&mut bytes)?;
            id += (step >> 1) as usize;
            Some((id, if step & 1 == 0 { 1 } else { number(&mut bytes)? }))
        }))
    }
}

#[inline(always)]
fn number(bytes: &mut &[u8]) -> Option<u64> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7F).wrapping_shl(shift);
        if byte < 0x80 {
            return Some(number);
        }
        shift += 7;
    }
}

impl Store for Lists {
    fn store(&self) -> Record {
        Record::default().with_array("offsets", &self.offsets).with_array("bytes", &self.bytes)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self { offsets: record.array("offsets")?, bytes: record.array("bytes")? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_come_back_as_they_were() {
        let rows = [vec![(0, 1), (63, 2), (128, 128), (u32::MAX, u64::MAX)], vec![], vec![(5, 1)]];
        let mut lists = ListsWriter::new(0, &Job::default());
        for run in [&rows[..1], &rows[1..]] {
            let mut packer = Packer::default();
            run.iter().for_each(|row| packer.push(row.iter().copied()));
            lists.append(&packer).unwrap();
        }
        let lists = lists.finish();
        for (list, row) in rows.iter().enumerate() {
            let read = lists.get(list).unwrap().map(|(id, count)| (id as u32, count));
            assert_eq!(&read.collect::<Vec<_>>(), row);
        }
    }
}
