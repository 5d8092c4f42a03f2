//! Taking turns with other processes, by a lock that the system frees however its holder ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use crate::runtime::Job;
use crate::{Error, Result};

/// Held until it is dropped, which removes its file.
pub struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// Waits for the lock. Where the file system has no locks, it is granted at once.
    pub fn take(path: &Path, job: &Job) -> Result<Self> {
        let failed = Error::io("write", path.display());
        loop {
            job.check()?;
            let file = File::options().create(true).append(true).read(true).open(path);
            let file = file.and_then(Handle::from_file).map_err(&failed)?;
            while let Err(TryLockError::WouldBlock) = file.as_file().try_lock() {
                job.begin("waiting for another save", 0);
                job.check()?;
                std::thread::sleep(Duration::from_millis(10));
            }
            // The last holder has removed the file that it had locked.
            if Handle::from_path(path).is_ok_and(|named| named == file) {
                return Ok(Self { path: path.to_owned(), _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
