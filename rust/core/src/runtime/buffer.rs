//! A growable array that moves to a mapped scratch file when the memory budget runs out.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bytemuck::Pod;
use fs4::FileExt;
use memmap2::MmapMut;

use super::budget::{Access, Budget, Claim};
use crate::Result;

pub struct Buffer<T> {
    place: Place<T>,
    budget: Arc<Budget>,
    access: Access,
}

enum Place<T> {
    Memory(Vec<T>, Claim),
    Disk { file: File, map: MmapMut, len: usize },
}

impl<T: Pod> Buffer<T> {
    pub(super) fn new(budget: Arc<Budget>, access: Access) -> Self {
        Self { place: Place::Memory(Vec::new(), Claim::default()), budget, access }
    }

    pub(super) fn zeroed(budget: Arc<Budget>, access: Access, len: usize) -> Result<Self> {
        let mut buffer = Self::new(budget, access);
        let mut claim = Claim::default();
        if claim.raise(len * size_of::<T>(), &buffer.budget, access)
            && let Ok(items) = bytemuck::try_zeroed_vec(len)
        {
            advise_huge_pages(&items);
            buffer.place = Place::Memory(items, claim);
        } else {
            buffer.move_to_disk(len, len)?;
        }
        Ok(buffer)
    }

    /// Reserves addresses for `capacity` items. Only what is written takes memory.
    #[must_use]
    pub fn expecting(mut self, capacity: usize) -> Self {
        if let Place::Memory(items, _) = &mut self.place
            && capacity * size_of::<T>() >= HUGE_PAGE
        {
            let capacity = capacity.min(self.budget.share(self.access) / size_of::<T>());
            if items.try_reserve_exact(capacity).is_ok() {
                advise_huge_pages(items);
            }
        }
        self
    }

    /// Stops counting the buffer against budgets, for one that may never be written.
    #[must_use]
    pub fn unclaimed(mut self) -> Self {
        if let Place::Memory(_, claim) = &mut self.place {
            *claim = Claim::default();
        }
        self
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<()> {
        self.extend(&[item])
    }

    #[inline]
    pub fn extend(&mut self, more: &[T]) -> Result<()> {
        self.make_room(self.len() + more.len())?;
        match &mut self.place {
            Place::Memory(items, _) => items.extend_from_slice(more),
            Place::Disk { map, len, .. } => {
                let bytes: &[u8] = bytemuck::cast_slice(more);
                map[*len * size_of::<T>()..][..bytes.len()].copy_from_slice(bytes);
                *len += more.len();
            }
        }
        Ok(())
    }

    /// Keeps the items that pass a `test`, in order.
    pub fn retain(&mut self, test: impl Fn(&T) -> bool) {
        let (items, mut kept) = (&mut **self, 0);
        for index in 0..items.len() {
            items[kept] = items[index];
            kept += usize::from(test(&items[kept]));
        }
        match &mut self.place {
            Place::Memory(items, _) => items.truncate(kept),
            Place::Disk { len, .. } => *len = kept,
        }
    }

    /// Gives back what was reserved and never written.
    pub fn shrink(&mut self) {
        if let Place::Memory(items, _) = &mut self.place {
            items.shrink_to_fit();
        }
    }

    #[inline]
    fn make_room(&mut self, needed: usize) -> Result<()> {
        let bytes = needed * size_of::<T>();
        let fits = match &mut self.place {
            Place::Memory(items, claim) => {
                claim.raise(bytes, &self.budget, self.access) && grow(items, needed)
            }
            Place::Disk { map, .. } => bytes <= map.len(),
        };
        if fits { Ok(()) } else { self.move_to_disk(self.len(), needed + needed / 8) }
    }

    /// Maps a scratch file of `capacity` items, of which the first `len` are in use.
    #[cold]
    fn move_to_disk(&mut self, len: usize, capacity: usize) -> Result<()> {
        let failed = self.budget.scratch_error();
        let file = match &self.place {
            Place::Memory(..) => self.budget.scratch_file()?,
            Place::Disk { file, .. } => file.try_clone().map_err(&failed)?,
        };
        // Allocating the blocks now makes a full disk an error here, not a signal later.
        let bytes = (capacity * size_of::<T>()).max(1).next_multiple_of(4 * HUGE_PAGE);
        allocate(&file, bytes as u64).map_err(&failed)?;
        // SAFETY: the file has no name, so nothing else can change it.
        let mut map = unsafe { MmapMut::map_mut(&file) }.map_err(&failed)?;
        if let Place::Memory(items, _) = &self.place {
            map[..size_of_val(&items[..])].copy_from_slice(bytemuck::cast_slice(items));
        }
        self.place = Place::Disk { file, map, len };
        Ok(())
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.place {
            Place::Memory(items, _) => items,
            Place::Disk { map, len, .. } => bytemuck::cast_slice(&map[..len * size_of::<T>()]),
        }
    }
}

impl<T: Pod> AsRef<[T]> for Buffer<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.place {
            Place::Memory(items, _) => items,
            Place::Disk { map, len, .. } => {
                bytemuck::cast_slice_mut(&mut map[..*len * size_of::<T>()])
            }
        }
    }
}

/// Lengthens the file to `bytes`. Without `fallocate`, as on NFS before 4.2, it writes zeros.
fn allocate(mut file: &File, bytes: u64) -> io::Result<()> {
    match file.allocate(bytes) {
        Err(error) if error.kind() != ErrorKind::StorageFull => {
            let missing = bytes.saturating_sub(file.seek(SeekFrom::End(0))?);
            let mut file = io::BufWriter::with_capacity(HUGE_PAGE, file);
            io::copy(&mut io::repeat(0).take(missing), &mut file)?;
            file.into_inner()?.sync_data()
        }
        outcome => outcome,
    }
}

const HUGE_PAGE: usize = 2 << 20;

/// A copy that is as quick to read at random as a buffer is.
pub fn copy_of<T: Copy>(items: &[T]) -> Vec<T> {
    let mut copy = Vec::with_capacity(items.len());
    advise_huge_pages(&copy);
    copy.extend_from_slice(items);
    copy
}

#[inline]
fn grow<T>(items: &mut Vec<T>, needed: usize) -> bool {
    if needed > items.capacity() {
        if items.try_reserve(needed - items.len()).is_err() {
            return false;
        }
        advise_huge_pages(items);
    }
    true
}

/// With 4 KiB pages, faulting fresh memory in takes a third of a count's time.
fn advise_huge_pages<T>(items: &Vec<T>) {
    let (address, bytes) = (items.as_ptr() as usize, items.capacity() * size_of::<T>());
    if bytes < HUGE_PAGE {
        return;
    }
    #[cfg(target_os = "linux")]
    // SAFETY: the range is the pages of a live allocation, and this advice changes no contents.
    unsafe {
        let lead = address % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        libc::madvise((address - lead) as *mut _, lead + bytes, libc::MADV_HUGEPAGE);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = address;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Job;

    #[test]
    fn items_are_retained_in_memory_and_on_disk() {
        for on_disk in [false, true] {
            let mut buffer = Job::default().buffer(Access::Random);
            buffer.extend(&[1_u32, 2, 3, 4, 6]).unwrap();
            if on_disk {
                buffer.move_to_disk(5, 5).unwrap();
            }
            buffer.retain(|item| item % 2 == 0);
            buffer.push(7).unwrap();
            assert_eq!(*buffer, [2, 4, 6, 7]);
        }
    }
}
