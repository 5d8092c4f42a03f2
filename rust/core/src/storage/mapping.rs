//! A saved file in memory, and noticing when another program writes into it, as `cp` does.
//!
//! Reading such a file on would give wrong answers or a bus error. So each call looks at the file
//! once, when it first reads from it.

use std::fs::{self, File, Metadata};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;

use memmap2::Mmap;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Result, ensure};

static CALLS: AtomicU64 = AtomicU64::new(0);
static MAPPINGS: AtomicUsize = AtomicUsize::new(0);
/// An open file is quick to ask about and can be followed when it is moved, but a process may hold
/// only a few hundred. Those past this many are asked about by their paths.
const KEPT_OPEN: usize = 64;
/// The start of a file, where its header and first checksums are.
const HEAD: Range<usize> = 0..4096;

/// Has each saved file looked at again before it is next read.
pub fn begin_call() {
    CALLS.fetch_add(1, Relaxed);
}

pub(super) struct Mapping {
    pub bytes: Mmap,
    pub path: PathBuf,
    file: Option<File>,
    identity: u64,
    modified: Option<SystemTime>,
    /// Tells apart two writes within one tick of the file system's clock.
    head: u64,
    /// The last call in which the file was found unchanged.
    checked: AtomicU64,
}

impl Mapping {
    pub fn open(path: &Path) -> std::io::Result<Self> {
        let file = File::open(path)?;
        let facts = file.metadata()?;
        // SAFETY: saving replaces files and never changes one in place. A change by another program
        // is noticed by the next call; that none comes during a call is a documented condition.
        let bytes = unsafe { Mmap::map(&file) }?;
        Ok(Self {
            path: std::path::absolute(path)?,
            file: (MAPPINGS.fetch_add(1, Relaxed) < KEPT_OPEN).then_some(file),
            identity: identity(&facts),
            modified: facts.modified().ok(),
            head: head(&bytes),
            checked: AtomicU64::new(CALLS.load(Relaxed)),
            bytes,
        })
    }

    /// Whether the file has been found unchanged in this call.
    #[inline]
    pub fn was_checked(&self) -> bool {
        self.checked.load(Relaxed) == CALLS.load(Relaxed)
    }

    #[inline]
    pub fn check_unchanged(&self) -> Result<()> {
        if self.was_checked() { Ok(()) } else { self.look(CALLS.load(Relaxed)) }
    }

    #[cold]
    fn look(&self, call: u64) -> Result<()> {
        let facts = self.file.as_ref().map_or_else(|| fs::metadata(&self.path), File::metadata);
        // A file that was removed, or replaced by renaming, lives on as it was.
        if let Some(facts) = facts.ok().filter(|facts| identity(facts) == self.identity) {
            ensure!(
                facts.len() == self.bytes.len() as u64
                    && facts.modified().ok() == self.modified
                    && head(&self.bytes) == self.head,
                Damaged,
                "{} has changed since it was opened: load it again",
                self.path.display()
            );
        }
        self.checked.store(call, Relaxed);
        Ok(())
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        MAPPINGS.fetch_sub(1, Relaxed);
    }
}

fn head(bytes: &[u8]) -> u64 {
    xxh3_64(bytes.get(HEAD).unwrap_or(bytes))
}

#[cfg(unix)]
fn identity(facts: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(facts)
}

#[cfg(not(unix))]
fn identity(facts: &Metadata) -> u64 {
    let created = facts.created().ok().and_then(|at| at.duration_since(std::time::UNIX_EPOCH).ok());
    created.map_or(0, |age| age.as_nanos() as u64)
}
