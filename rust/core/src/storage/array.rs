//! A shared, immutable array: in memory, on scratch disk, or in a saved file.
//!
//! An array from a saved file checks each block's checksum on first use, which is why reading
//! from one can fail.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::Pod;
use safetensors::Dtype;
use xxhash_rust::xxh3::xxh3_64;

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
    /// Borrowed from `owner`, so that reading a row costs no virtual call. Never handed out for
    /// longer than `self` lives.
    items: &'static [T],
    owner: Arc<dyn Any + Send + Sync>,
    checks: Option<Arc<Checks>>,
}

struct Checks {
    source: Arc<str>,
    /// None for a pickle.
    file: Option<Arc<Mapping>>,
    sums: Vec<u64>,
    passed: Vec<AtomicBool>,
    all_passed: AtomicBool,
}

impl<T: Element> Array<T> {
    pub(super) fn owned_by<O: Any + Send + Sync>(owner: O, items: impl Fn(&O) -> &[T]) -> Self {
        let owner = Arc::new(owner);
        // SAFETY: the owner stays in its `Arc`, unmoved and unchanged, for as long as any array
        // that points into it, and every accessor shortens the lifetime to that of `&self`.
        let items = unsafe { &*std::ptr::from_ref(items(&owner)) };
        Self { items, owner, checks: None }
    }

    /// The contents of a buffer whose items are each one or more `T`.
    pub fn from_wider<U: Pod + Send + Sync>(mut buffer: Buffer<U>) -> Self {
        buffer.shrink();
        Self::owned_by(buffer, |buffer| bytemuck::cast_slice(buffer))
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// All the items.
    #[inline]
    pub fn all(&self) -> Result<&[T]> {
        let items = self.get(0..self.len())?;
        if let Some(checks) = self.pending() {
            checks.all_passed.store(true, Relaxed);
        }
        Ok(items)
    }

    /// [`all`](Self::all), with the checksums checked on the job's threads.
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
        if let Some(checks) = self.pending() {
            let bytes = range.start * size_of::<T>()..range.end * size_of::<T>();
            checks.verify(bytemuck::cast_slice(self.items), bytes)?;
        }
        Ok(&self.items[range])
    }

    /// The items of an array that was made in this process or has passed [`all`](Self::all).
    #[inline]
    pub fn verified(&self) -> &[T] {
        debug_assert!(self.pending().is_none());
        if let Some(file) = self.file() {
            file.assert_unchanged();
        }
        self.items
    }

    /// Fails if the array is in a saved file that has been written into since it was opened.
    #[inline]
    pub fn check_unchanged(&self) -> Result<()> {
        self.file().map_or(Ok(()), Mapping::check_unchanged)
    }

    /// Whether the items come from a saved file or a pickle, which any program may have written.
    pub fn is_saved(&self) -> bool {
        self.checks.is_some()
    }

    /// The same bytes as another type, if their length and alignment allow it.
    pub fn cast<U: Element>(&self) -> Option<Array<U>> {
        let items =
            if self.is_empty() { &[] } else { bytemuck::try_cast_slice(self.items).ok()? };
        Some(Array { items, owner: self.owner.clone(), checks: self.checks.clone() })
    }

    #[inline]
    fn file(&self) -> Option<&Mapping> {
        self.checks.as_ref()?.file.as_deref()
    }

    #[inline]
    fn pending(&self) -> Option<&Checks> {
        self.checks.as_deref().filter(|checks| !checks.all_passed.load(Relaxed))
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
        let checks = Checks {
            source: source.clone(),
            file: file.cloned(),
            sums: sums.to_vec(),
            passed: sums.iter().map(|_| AtomicBool::new(false)).collect(),
            all_passed: AtomicBool::new(false),
        };
        Self { items: &self.items[bytes], owner: self.owner.clone(), checks: Some(checks.into()) }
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
