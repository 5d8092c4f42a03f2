//! One row's sums in a dense array, emptied in column order.

use super::cells::Total;
use super::stream::MAX_PAD;
use crate::Result;
use crate::runtime::cpu::{bit_mask, push_set_bits, set_bits};
use crate::runtime::{Access, Buffer, Job};
use crate::storage::Rows;

/// Something that adds amounts to columns.
pub trait Addends<T> {
    fn add_to(self, add: impl FnMut(u32, T)) -> Result<()>;
}

pub struct Tally<T> {
    /// All 0 between rows. Columns from `width` up take gaps and padding, and are thrown away.
    sums: Buffer<T>,
    width: usize,
    touched: Buffer<u32>,
    bitmap: Buffer<u64>,
}

impl<T: Total> Tally<T> {
    /// The thread's own tally, made on first use.
    pub fn reuse<'a>(own: &'a mut Option<Self>, width: usize, job: &Job) -> Result<&'a mut Self> {
        let tally = own.take().map_or_else(|| Self::new(width, job), Ok)?;
        Ok(own.insert(tally))
    }

    fn new(width: usize, job: &Job) -> Result<Self> {
        let size = (width + 1 + MAX_PAD).next_multiple_of(64);
        Ok(Self {
            sums: job.zeros(Access::Random, size)?,
            width,
            touched: job.zeros(Access::Random, size + 1)?,
            bitmap: job.zeros(Access::Random, (size / 64).next_multiple_of(64))?,
        })
    }

    /// Sums about `additions` positive amounts and appends them to `rows` as one row.
    #[inline(always)]
    pub fn row(
        &mut self,
        addends: impl Addends<T>,
        additions: u64,
        rows: &mut Rows<T>,
    ) -> Result<()> {
        let (sums, start) = (&mut *self.sums, rows.columns.len());
        if additions >= sums.len() as u64 / 8 {
            // A full row: adding is as cheap as can be, and every column is looked at afterwards.
            addends.add_to(
                #[inline(always)]
                |column, amount| sums[column as usize] = sums[column as usize] + amount,
            )?;
            for (index, block) in sums.as_chunks().0.iter().enumerate() {
                push_set_bits::<8>(
                    bit_mask(block, |sum| sum != T::zeroed()),
                    index * 64,
                    &mut rows.columns,
                );
            }
        } else {
            let (touched, mut count) = (&mut *self.touched, 0);
            addends.add_to(
                #[inline(always)]
                |column, amount| {
                    let sum = &mut sums[column as usize];
                    touched[count] = column;
                    count += usize::from(*sum == T::zeroed());
                    *sum = *sum + amount;
                },
            )?;
            push_sorted(&mut touched[..count], &mut self.bitmap, &mut rows.columns);
        }
        while rows.columns.len() > start
            && let Some(column) = rows.columns.pop_if(|column| *column as usize >= self.width)
        {
            sums[column as usize] = T::zeroed();
        }
        rows.values.resize(rows.columns.len(), T::zeroed());
        for (value, &column) in rows.values[start..].iter_mut().zip(&rows.columns[start..]) {
            *value = std::mem::replace(&mut sums[column as usize], T::zeroed());
        }
        rows.end_row();
        Ok(())
    }
}

/// Appends distinct columns in order, through a bitmap unless they are too few to pay for its scan.
#[inline(always)]
fn push_sorted(columns: &mut [u32], bitmap: &mut [u64], sorted: &mut Vec<u32>) {
    if columns.len() * 128 < bitmap.len() {
        columns.sort_unstable();
        sorted.extend_from_slice(columns);
        return;
    }
    for &column in &*columns {
        bitmap[column as usize / 64] |= 1 << (column % 64);
    }
    for (index, words) in bitmap.as_chunks_mut().0.iter_mut().enumerate() {
        for word in set_bits(bit_mask(words, |bits| bits != 0)) {
            push_set_bits::<4>(std::mem::take(&mut words[word]), (index * 64 + word) * 64, sorted);
        }
    }
}
