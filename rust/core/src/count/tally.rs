//! One row's sums in a dense array, emptied in column order.
//!
//! Columns are emptied in groups of sixteen, which takes a few vector instructions. So adding need
//! only note which groups it touches, and never has to look at a sum.

use super::cells::Total;
use super::stream::MAX_PAD;
use crate::Result;
use crate::runtime::cpu::{LANES, list_matches, take_nonzero};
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
    /// For each group of columns, 1 if it has been added to.
    flags: Buffer<u8>,
    /// The groups to empty.
    groups: Vec<u32>,
}

impl<T: Total> Tally<T> {
    /// The thread's own tally, made on first use.
    pub fn reuse<'a>(own: &'a mut Option<Self>, width: usize, job: &Job) -> Result<&'a mut Self> {
        let tally = own.take().map_or_else(|| Self::new(width, job), Ok)?;
        Ok(own.insert(tally))
    }

    fn new(width: usize, job: &Job) -> Result<Self> {
        let groups = (width + 1 + MAX_PAD).div_ceil(LANES).next_multiple_of(64);
        let sums = job.zeros(Access::Random, (groups + 1) * LANES)?;
        Ok(Self { sums, width, flags: job.zeros(Access::Random, groups)?, groups: Vec::new() })
    }

    /// Sums about `additions` positive amounts and appends them to `rows` as one row.
    #[inline(always)]
    pub fn row(
        &mut self,
        addends: impl Addends<T>,
        additions: u64,
        rows: &mut Rows<T>,
    ) -> Result<()> {
        let (flags, groups) = (&mut *self.flags, &mut self.groups);
        // A group that lies in one cache line is quicker to empty.
        let lead = self.sums.as_ptr().align_offset(64).min(LANES);
        let (sums, start) = (&mut self.sums[lead..][..flags.len() * LANES], rows.columns.len());
        groups.clear();
        if additions >= sums.len() as u64 / 4 {
            // A full row: adding is as cheap as can be, and every group is looked at afterwards.
            addends.add_to(
                #[inline(always)]
                |column, amount| sums[column as usize] = sums[column as usize] + amount,
            )?;
            groups.extend(0..flags.len() as u32);
        } else if additions >= flags.len() as u64 / 512 {
            addends.add_to(
                #[inline(always)]
                |column, amount| {
                    sums[column as usize] = sums[column as usize] + amount;
                    // SAFETY: the column is in `sums`, which has `LANES` items for each flag.
                    // Checking it again would take a tenth of a count's time.
                    unsafe { *flags.get_unchecked_mut(column as usize / LANES) = 1 };
                },
            )?;
            list_matches(flags, |flag| flag != 0, groups);
            flags.fill(0);
        } else {
            // So few that sorting them is quicker than a scan of the flags.
            addends.add_to(|column, amount| {
                sums[column as usize] = sums[column as usize] + amount;
                groups.push(column / LANES as u32);
            })?;
            groups.sort_unstable();
            groups.dedup();
        }
        take_nonzero(sums.as_chunks_mut().0, groups, &mut rows.columns, &mut rows.values);
        while rows.columns[start..].last().is_some_and(|&column| column as usize >= self.width) {
            rows.columns.pop();
            rows.values.pop();
        }
        rows.end_row();
        Ok(())
    }
}
