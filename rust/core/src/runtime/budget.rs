//! The memory budget, which decides whether a [`Buffer`](super::Buffer) lives in memory or on disk.
//!
//! Buffers are counted for the whole process, so that a budget also covers the results that
//! earlier stages still hold.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use super::Resources;
use super::memory::free_memory;
use crate::{Error, Result, ensure};

const MB: usize = 1 << 20;
/// The smallest budget that leaves room to work in.
const MINIMUM: usize = 64 * MB;
/// Set aside for each thread's batches, caches and accumulators, which are not buffers.
const PER_THREAD: usize = 24 * MB;
/// Buffers this small stay in memory whatever the budget.
const ALWAYS_FITS: usize = MB;

static HELD: AtomicUsize = AtomicUsize::new(0);

/// How a buffer is used, and so how much it would suffer on disk.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// Written from start to end. Goes to disk once a third of the budget is held.
    Sequential,
    /// Written all over. Goes to disk only when the budget is spent.
    Random,
}

pub struct Budget {
    bytes: OnceLock<usize>,
    scratch: Option<PathBuf>,
    threads: Option<usize>,
}

impl Budget {
    pub(super) fn new(Resources { threads, memory: bytes, scratch }: Resources) -> Result<Self> {
        ensure!(
            bytes.is_none_or(|bytes| bytes >= MINIMUM),
            Limit,
            "the memory budget is too small to work with: the minimum is {}MB",
            MINIMUM / MB
        );
        let budget =
            Self { bytes: bytes.map(OnceLock::from).unwrap_or_default(), scratch, threads };
        if budget.scratch.is_some() {
            budget.scratch_file()?;
        }
        Ok(budget)
    }

    /// The whole budget: as given, or what is held already plus 60% of the free memory.
    pub fn bytes(&self) -> usize {
        *self.bytes.get_or_init(default_bytes)
    }

    /// As many threads as were asked for, if that leaves a quarter of the budget for buffers.
    pub(super) fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| available_parallelism().map_or(1, usize::from));
        self.threads.unwrap_or_else(cores).min(self.bytes() / 4 * 3 / PER_THREAD)
    }

    /// The bytes that all buffers together may hold while one with this access grows.
    pub fn share(&self, access: Access) -> usize {
        let room = self.bytes() - (self.threads() * PER_THREAD).max(self.bytes() / 4);
        match access {
            Access::Sequential => room / 3,
            Access::Random => room,
        }
    }

    /// The bytes that a new table could take without going to disk.
    pub fn spare(&self) -> usize {
        self.share(Access::Random).saturating_sub(HELD.load(Relaxed))
    }

    /// A file without a name, which the system removes however the process ends.
    pub(super) fn scratch_file(&self) -> Result<File> {
        tempfile::tempfile_in(self.scratch_folder()).map_err(self.scratch_error())
    }

    pub(super) fn scratch_error(&self) -> impl Fn(std::io::Error) -> Error {
        let folder = self.scratch_folder();
        let object = format!("{} (choose another folder with `scratch`)", folder.display());
        Error::io("write scratch files in", object)
    }

    fn scratch_folder(&self) -> PathBuf {
        self.scratch.clone().unwrap_or_else(|| {
            // /tmp is often held in memory, and /var/tmp is the place for large files.
            let (usual, large) = (std::env::temp_dir(), PathBuf::from("/var/tmp"));
            if usual == Path::new("/tmp") && large.is_dir() { large } else { usual }
        })
    }
}

/// One buffer's part of the held memory, returned on drop.
#[derive(Default)]
pub(super) struct Claim(usize);

impl Claim {
    /// Raises the claim to `bytes`, if the budget has room.
    #[inline]
    pub fn raise(&mut self, bytes: usize, budget: &Budget, access: Access) -> bool {
        if bytes <= self.0.max(ALWAYS_FITS) {
            return true;
        }
        let more = bytes.next_multiple_of(ALWAYS_FITS) - self.0;
        let share = budget.share(access);
        let add = |held: usize| held.checked_add(more).filter(|&sum| sum <= share);
        let granted = HELD.fetch_update(Relaxed, Relaxed, add).is_ok();
        self.0 += if granted { more } else { 0 };
        granted
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        HELD.fetch_sub(self.0, Relaxed);
    }
}

/// Asking the system takes longer than a small query does, so an answer stands for a moment.
fn default_bytes() -> usize {
    static LAST: Mutex<Option<(Instant, usize)>> = Mutex::new(None);
    let ask = || (HELD.load(Relaxed) + free_memory() / 5 * 3).max(MINIMUM);
    // Never waits: another thread may have held the lock when this process was forked.
    let Ok(mut last) = LAST.try_lock() else { return ask() };
    last.take_if(|(when, _)| when.elapsed() > Duration::from_millis(100));
    last.get_or_insert_with(|| (Instant::now(), ask())).1
}
