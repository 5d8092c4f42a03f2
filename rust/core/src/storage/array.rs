//! A shared, immutable array: in memory, on scratch disk, or in a saved file.
//!
//! An array from a saved file checks each block's checksum on first use, and a
//! [derived](super::derived) one is worked out then, which is why reading from one can fail.

use std::any::Any;
use std::ops::Range;
use std::panic::resume_unwind;
use std::ptr::slice_from_raw_parts;
use std::slice;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::{Pod, cast_slice};
use safetensors::Dtype;
use xxhash_rust::xxh3::xxh3_64;

use super::derived::Derived;
use super::mapping::Mapping;
use crate::runtime::{Buffer, Job, chunks};
use crate::{Result, ensure};

/// Bytes under one checksum.
pub(super) const BLOCK: usize = 1 << 18;

/// A number type that can be saved.
pub trait Element: Pod + Send + Sync {
    const DTYPE: Dtype;
}

macro_rules! elements {
    ($($type:ty => $dtype:ident),*) => {
        $(impl Element for $type { const DTYPE: Dtype = Dtype::$dtype; })*
    };
}
elements!(u8 => U8, u32 => U32, u64 => U64, i32 => I32,  f32 => F32, f64 => F64);

#[derive(Clone)]
pub struct Array<T: 'static> {
    /// Kept alive by `owner`, so that reading a row costs no virtual call. It is no reference,
    /// since some items of a derived array are written while others are read.
    items: *const [T],
    owner: Arc<dyn Any + Send + Sync>,
    first_use: Option<Arc<FirstUse>>,
}

// SAFETY: an array is a shared slice together with its owner, which may be sent and shared.
unsafe impl<T: Sync> Send for Array<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Array<T> {}

/// What has to be done to items before they are first read.
struct FirstUse {
    step: Step,
    all_done: AtomicBool,
    /// The saved file that the items are in.
    file: Option<Arc<Mapping>>,
}

enum Step {
    Check(Checks),
    Derive(Arc<Derived>),
}

struct Checks {
    source: Arc<str>,
    sums: Vec<u64>,
    passed: Vec<AtomicBool>,
}

impl<T: Element> Array<T> {
    pub(super) fn owned_by<O: Any + Send + Sync>(owner: O, items: impl Fn(&O) -> &[T]) -> Self {
        let owner = Arc::new(owner);
        Self { items: items(&owner), owner, first_use: None }
    }

    /// # Safety
    ///
    /// `derived` must own the items, and never change those that it has filled in.
    pub(super) unsafe fn derived(items: *const [T], derived: &Arc<Derived>) -> Self {
        let first_use = FirstUse::new(Step::Derive(derived.clone()), None);
        Self { items, owner: derived.clone(), first_use }
    }

    /// The contents of a buffer whose items are each one or more `T`.
    pub fn from_wider<U: Pod + Send + Sync>(mut buffer: Buffer<U>) -> Self {
        buffer.shrink();
        Self::owned_by(buffer, |buffer| cast_slice(buffer))
    }

    /// The contents of a buffer from `start` on.
    pub(super) fn from_part(mut buffer: Buffer<T>, start: usize) -> Self {
        buffer.shrink();
        Self::owned_by(buffer, |buffer| &buffer[start..])
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All the items.
    #[inline]
    pub fn all(&self) -> Result<&[T]> {
        let items = self.get(0..self.len())?;
        if let Some(first_use) = self.pending() {
            first_use.all_done.store(true, Release);
        }
        Ok(items)
    }

    /// [`all`](Self::all), with the checking or deriving done on the job's threads.
    pub fn load(&self, job: &Job) -> Result<&[T]> {
        if self.pending().is_some() {
            let pieces = chunks(0..self.len(), 32 * BLOCK / size_of::<T>());
            job.each(pieces, |piece| self.get(piece).map(drop))?;
        }
        self.all()
    }

    /// Some of the items.
    #[inline]
    pub fn get(&self, range: Range<usize>) -> Result<&[T]> {
        self.check_unchanged()?;
        assert!(range.start <= range.end && range.end <= self.len(), "the range is in the array");
        if let Some(first_use) = self.pending() {
            self.prepare(first_use, range.start * size_of::<T>()..range.end * size_of::<T>())?;
        }
        // SAFETY: the range is in the array, and has been filled in if it is derived. The owner
        // stays in its `Arc`, unmoved, for as long as `self` lives.
        Ok(unsafe { slice::from_raw_parts(self.items.cast::<T>().add(range.start), range.len()) })
    }

    /// The items of an array that was made in this process or has passed [`all`](Self::all).
    #[inline]
    pub fn verified(&self) -> &[T] {
        let is_current = self.file().is_none_or(Mapping::was_checked);
        if !is_current || self.pending().is_some() {
            self.verify_or_unwind();
        }
        // SAFETY: as in `get`.
        unsafe { &*self.items }
    }

    /// For readers that cannot return an error: [`guarded`](crate::error::guarded) does it.
    #[cold]
    fn verify_or_unwind(&self) {
        if let Err(error) = self.all() {
            resume_unwind(Box::new(error));
        }
    }

    #[inline(never)]
    fn prepare(&self, first_use: &FirstUse, bytes: Range<usize>) -> Result<()> {
        match &first_use.step {
            // SAFETY: as in `get`. The items of a saved file are all there from the start.
            Step::Check(checks) => checks.verify(cast_slice(unsafe { &*self.items }), bytes),
            Step::Derive(derived) => derived.fill(bytes),
        }
    }

    /// Fails if the array is in a saved file that has been written into since it was opened.
    #[inline]
    pub fn check_unchanged(&self) -> Result<()> {
        self.file().map_or(Ok(()), Mapping::check_unchanged)
    }

    /// Whether the items come from a saved file or a pickle, which any program may have written.
    pub fn is_saved(&self) -> bool {
        self.first_use.as_ref().is_some_and(|first_use| matches!(first_use.step, Step::Check(_)))
    }

    /// Whether reading the items works them out and keeps them, outside any job's budget.
    pub fn is_derived(&self) -> bool {
        self.first_use.as_ref().is_some_and(|first_use| matches!(first_use.step, Step::Derive(_)))
    }

    /// The same bytes as another type, if their length and alignment allow it.
    pub fn cast<U: Element>(&self) -> Option<Array<U>> {
        let (owner, first_use) = (self.owner.clone(), self.first_use.clone());
        let (start, bytes) = (self.items.cast::<U>(), self.len() * size_of::<T>());
        let start = if bytes == 0 { std::ptr::dangling() } else { start };
        let items = slice_from_raw_parts(start, bytes / size_of::<U>());
        let fits = start.is_aligned() && bytes.is_multiple_of(size_of::<U>());
        fits.then_some(Array { items, owner, first_use })
    }

    #[inline]
    fn file(&self) -> Option<&Mapping> {
        self.first_use.as_ref()?.file.as_deref()
    }

    #[inline]
    fn pending(&self) -> Option<&FirstUse> {
        self.first_use.as_deref().filter(|first_use| !first_use.all_done.load(Acquire))
    }
}

impl Array<u8> {
    /// A part of a saved file, whose blocks must have these checksums.
    pub(super) fn checked_part(
        &self,
        bytes: Range<usize>,
        sums: &[u64],
        source: &Arc<str>,
        file: Option<&Arc<Mapping>>,
    ) -> Self {
        let passed = sums.iter().map(|_| AtomicBool::new(false)).collect();
        let checks = Checks { source: source.clone(), sums: sums.to_vec(), passed };
        let first_use = FirstUse::new(Step::Check(checks), file.cloned());
        Self { items: &self.verified()[bytes], owner: self.owner.clone(), first_use }
    }
}

impl FirstUse {
    fn new(step: Step, file: Option<Arc<Mapping>>) -> Option<Arc<Self>> {
        Some(Arc::new(Self { step, all_done: AtomicBool::new(false), file }))
    }
}

impl Checks {
    fn verify(&self, bytes: &[u8], wanted: Range<usize>) -> Result<()> {
        for block in wanted.start / BLOCK..wanted.end.div_ceil(BLOCK) {
            if !self.passed[block].load(Relaxed) {
                let contents = &bytes[block * BLOCK..bytes.len().min((block + 1) * BLOCK)];
                ensure!(
                    xxh3_64(contents) == self.sums[block],
                    Damaged,
                    "{} is damaged (a checksum does not match): restore it or build it again",
                    self.source
                );
                self.passed[block].store(true, Relaxed);
            }
        }
        Ok(())
    }
}

impl<T: Element> From<Vec<T>> for Array<T> {
    fn from(items: Vec<T>) -> Self {
        Self::owned_by(items, |items| items)
    }
}

impl<T: Element> From<Buffer<T>> for Array<T> {
    fn from(buffer: Buffer<T>) -> Self {
        Self::from_wider(buffer)
    }
}

impl<T: Element> Default for Array<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}
