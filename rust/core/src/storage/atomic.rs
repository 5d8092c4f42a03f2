//! Replacing a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::{Error, Result};

/// A file being written is `.lexspace-XXXXXX.part`, locked by its writer.
const PREFIX: &str = ".lexspace-";
const SUFFIX: &str = ".part";
/// The most names that a save reads, on average, to find such files that were abandoned.
const NAMES_PER_SAVE: usize = 100;

/// Lets `write` fill a sibling of `path`, then syncs it and renames it over `path`.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    replace(path, true, write)
}

/// Without `sync` it is quicker, and safe from everything but a crash of the whole machine.
pub(super) fn replace(
    path: &Path,
    sync: bool,
    write: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    let failed = Error::io("write", path.display());
    // Through a link, it is the link's target that is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(&failed)?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(failed(std::io::Error::other("it is a folder or a device, not a file")));
    }
    let folder = path.parent().expect("only the root, a folder, has no parent");
    tidy(folder);

    let mut names = tempfile::Builder::new();
    let part = names.prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path));
    let mut part = part.map_err(&failed)?;
    // Where locks do not work, no other writer can take the file for abandoned either.
    let _ = part.as_file().lock();
    if let Some(old) = old {
        part.as_file().set_permissions(old.permissions()).map_err(&failed)?;
    }
    write(part.as_file_mut())?;
    if sync {
        part.as_file().sync_all().map_err(&failed)?;
    }
    part.persist(&path).map_err(|error| failed(error.error))?;
    if sync {
        // Makes the rename durable, on the systems that can sync a folder.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// A crowded folder is tidied only now and then, or filling one would take quadratic time.
fn tidy(folder: &Path) {
    /// The folder that was tidied last, and how many of its names saves have yet to make up for.
    static LAST: Mutex<(Option<PathBuf>, usize)> = Mutex::new((None, 0));
    // Never waits: another thread may have held the lock when this process was forked.
    let Ok(mut last) = LAST.try_lock() else { return };
    *last = match &*last {
        (Some(same), names) if same == folder && *names > NAMES_PER_SAVE => {
            (Some(folder.into()), names - NAMES_PER_SAVE)
        }
        _ => (Some(folder.into()), remove_abandoned(folder)),
    };
}

/// Removes what killed writers left, and returns how many names it read.
///
/// An empty file may be one that is about to be locked.
fn remove_abandoned(folder: &Path) -> usize {
    let mut names = 0;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        names += 1;
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
    names
}
