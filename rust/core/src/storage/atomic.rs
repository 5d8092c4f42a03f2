//! Replacing a file so that a crash or a full disk leaves the old one whole.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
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
    replace(path, path, true, write)
}

/// The file gets the permissions of `like`. If it need not be `durable` it is quicker, and safe from
/// everything but a crash of the whole machine.
pub(super) fn replace(
    path: &Path,
    like: &Path,
    durable: bool,
    write: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    let failed = Error::io("write", path.display());
    // Through a link, it is the link's target that is replaced.
    let path = target(path).map_err(&failed)?;
    if fs::metadata(&path).is_ok_and(|old| !old.is_file()) {
        return Err(failed(io::Error::other("it is a folder or a device, not a file")));
    }
    let folder = path.parent().expect("only the root, a folder, has no parent");
    tidy(folder);

    let mut names = tempfile::Builder::new();
    let part = names.prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path));
    let mut part = part.map_err(&failed)?;
    // Where locks do not work, no other writer can take the file for abandoned either.
    let _ = part.as_file().lock();
    if let Ok(old) = fs::metadata(like) {
        part.as_file().set_permissions(old.permissions()).map_err(&failed)?;
    }
    write(part.as_file_mut())?;
    if durable {
        sync(part.as_file()).map_err(&failed)?;
    }
    rename_with(part.path(), &path, |from, to| fs::rename(from, to)).map_err(&failed)?;
    part.disable_cleanup(true);
    if durable {
        sync_folder_of(&path);
    }
    Ok(())
}

/// Puts the file `from` in the place of `to`, durably, even if `to` is open.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    let renamed = rename_with(from, to, |from, to| fs::rename(from, to));
    renamed.map(|()| sync_folder_of(to)).map_err(Error::io("write", to.display()))
}

/// Removes a file if there is one, even if it is open.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) if is_in_use(&error) => fs::rename(path, sibling(path, SUFFIX)),
        outcome => outcome,
    }
    .map_err(Error::io("remove", path.display()))
}

/// Windows neither replaces nor removes a mapped file, but does rename it. So there the old file
/// steps aside, and in the end takes a name that a later save tidies away.
fn rename_with(
    from: &Path,
    to: &Path,
    rename: impl Fn(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    match rename(from, to) {
        Err(error) if is_in_use(&error) => {
            let aside = sibling(to, ".old");
            rename(to, &aside).map_err(|_| error)?;
            rename(from, to).inspect_err(|_| drop(rename(&aside, to)))?;
            let _ = rename(&aside, &sibling(to, SUFFIX));
            Ok(())
        }
        outcome => outcome,
    }
}

fn is_in_use(error: &io::Error) -> bool {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_USER_MAPPED_FILE.
    cfg!(any(windows, test)) && matches!(error.raw_os_error(), Some(5 | 32 | 1224))
}

fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let unique = RandomState::new().hash_one(path);
    path.with_file_name(format!("{PREFIX}{unique:x}{suffix}"))
}

/// The file that `path` leads to, which need not exist yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Err(error), Ok(link)) if error.kind() == ErrorKind::NotFound => {
            target(&path.with_file_name("").join(link))
        }
        (real, _) => real.or_else(|_| std::path::absolute(path)),
    }
}

/// Has the file's contents written to the disk, as far as its file system can promise that.
pub(super) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS that asks for F_FULLFSYNC, which an SMB share lacks.
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(libc::ENOTSUP) => {
            // SAFETY: the descriptor is open for as long as `file` is borrowed.
            let failed = unsafe { libc::fsync(std::os::fd::AsRawFd::as_raw_fd(file)) } != 0;
            let error = failed.then(io::Error::last_os_error);
            error.filter(|error| error.raw_os_error() != Some(libc::ENOTSUP)).map_or(Ok(()), Err)
        }
        outcome => outcome,
    }
}

/// Has the disk start on what has been written so far, where the system can be asked to.
pub(super) fn begin_sync(file: &File) {
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open for as long as `file` is borrowed.
    unsafe {
        let descriptor = std::os::fd::AsRawFd::as_raw_fd(file);
        libc::sync_file_range(descriptor, 0, 0, libc::SYNC_FILE_RANGE_WRITE);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = file;
}

/// Makes a rename durable, on the systems that can sync a folder.
fn sync_folder_of(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder).and_then(|folder| sync(&folder)));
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
            && entry.metadata().is_ok_and(|facts| facts.is_file() && facts.len() > 0)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_replaced_steps_aside() {
        let folder = tempfile::tempdir().unwrap();
        let (new, old) = (folder.path().join("new"), folder.path().join("old"));
        fs::write(&old, "old").unwrap();
        let as_on_windows = |from: &Path, to: &Path| match to.exists() {
            true => Err(io::Error::from_raw_os_error(5)),
            false => fs::rename(from, to),
        };
        assert!(rename_with(&new, &old, as_on_windows).is_err());
        assert_eq!(fs::read(&old).unwrap(), b"old");

        fs::write(&new, "new").unwrap();
        rename_with(&new, &old, as_on_windows).unwrap();
        assert_eq!(fs::read(&old).unwrap(), b"new");
        remove_abandoned(folder.path());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
