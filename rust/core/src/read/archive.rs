//! Zip and tar archives, read as the folders that they hold. Nothing is written and no link is
//! followed.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use zip::ZipArchive;

use super::batch::BATCH;
use super::bytes::{Bytes, Unpacked, fault, inner_extension, is_compressed};
use crate::runtime::{Access, Buffer, Job};
use crate::{Error, Result, ensure};

/// How many archives may be inside one another.
const MAX_DEPTH: usize = 3;
/// An archive may unpack to this many bytes, or to [`MAX_RATIO`] times its size if that is more.
const ALWAYS_ALLOWED: u64 = 1 << 28;
const MAX_RATIO: u64 = 200;
/// What systems put in folders without hiding it by a leading dot.
const SYSTEM_FILES: [&str; 4] = ["thumbs.db", "desktop.ini", "__macosx", "icon\r"];

/// Whether a file or folder of this name is read when the folder that holds it is.
pub fn is_visible(name: &str) -> bool {
    let backup = name.ends_with('~') || name.starts_with("~$");
    let system = SYSTEM_FILES.iter().any(|known| known.eq_ignore_ascii_case(name));
    !(name.starts_with('.') || name.ends_with(".lex") || backup || system)
}

pub fn is_archive(path: &Path) -> bool {
    matches!(&*inner_extension(path), "zip" | "tar")
}

/// The folder, file or pattern to read inside an archive. Empty for all of it.
pub struct Selection {
    written: PathBuf,
    pattern: Option<Pattern>,
}

impl Selection {
    /// The file on disk that a path leads to and, if that is an archive, what it names inside.
    pub fn split(path: &Path) -> (PathBuf, Option<Self>) {
        let Some(archive) = path.ancestors().find(|outer| is_archive(outer) && outer.is_file())
        else {
            return (path.into(), None);
        };
        let written = path.strip_prefix(archive).expect("it is an ancestor").to_owned();
        let pattern = Pattern::new(&written.to_string_lossy()).ok();
        (archive.into(), Some(Self { written, pattern }))
    }

    fn takes(&self, member: &Path) -> bool {
        let by_folder = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let fits = |pattern: &Pattern| {
            member.ancestors().any(|folder| pattern.matches_path_with(folder, by_folder))
        };
        member.starts_with(&self.written) || self.pattern.as_ref().is_some_and(fits)
    }
}

/// How much more may be unpacked from a file.
pub struct Allowance(Cell<Option<u64>>);

impl Allowance {
    pub fn for_size(bytes: u64) -> Self {
        Self(Cell::new(Some(ALWAYS_ALLOWED.max(bytes.saturating_mul(MAX_RATIO)))))
    }

    /// `bytes`, which fail once they and all others that are so counted have used it up.
    pub fn counting<'a>(&'a self, bytes: impl Read + 'a) -> impl Read + 'a {
        struct Counted<'a, R>(R, &'a Cell<Option<u64>>);

        impl<R: Read> Read for Counted<'_, R> {
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                let length = self.0.read(buffer)?;
                self.1.set(self.1.get().and_then(|left| left.checked_sub(length as u64)));
                self.1.get().map(|_| length).ok_or(io::ErrorKind::FileTooLarge.into())
            }
        }
        Counted(bytes, &self.0)
    }

    /// Fails if it has been used up, whatever a reader made of that.
    pub fn check(&self, name: &str) -> Result<()> {
        ensure!(
            self.0.get().is_some(),
            Limit,
            "{name} unpacks to over 256MB and over {MAX_RATIO} times its size, the limit: if you \
             trust it, unpack it yourself"
        );
        Ok(())
    }
}

type Visit<'v> = &'v mut dyn FnMut(&Path, Bytes, &Allowance) -> Result<()>;

/// Calls `visit` with each selected file of an archive on disk, as `archive/folder/file`, and
/// with the allowance under which to unpack it further.
pub fn each_member(
    path: &Path,
    bytes: Bytes,
    selection: &Selection,
    job: &Job,
    visit: Visit,
) -> Result<()> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(Error::io("read", &name))?;
    let size = file.metadata().map_err(Error::io("read", &name))?.len();
    let (outer, inner) = (Allowance::for_size(size), Allowance::for_size(size));
    let mut walk =
        Walk { root: path, selection, allowance: &inner, depth: 1, found: false, visit, job };
    let outcome = if inner_extension(path) == "zip" && !is_compressed(path) {
        walk.zip(path, BufReader::new(file))
    } else {
        walk.archive(path, &mut outer.counting(bytes))
    };
    job.check().and(outer.check(&name)).and(inner.check(&name)).and(outcome)?;
    let wanted = &selection.written;
    ensure!(walk.found || !wanted.as_os_str().is_empty(), Input, "{name} has no files");
    ensure!(
        walk.found,
        Input,
        "nothing in {name} matches {wanted:?}: `**/` stands for any folders"
    );
    Ok(())
}

/// All of `bytes`, in memory or in a scratch file, since a zip archive is read from its end.
pub fn held(mut bytes: impl Read, name: &str, job: &Job) -> Result<Cursor<Buffer<u8>>> {
    let (mut all, mut batch) = (job.buffer(Access::Sequential), Vec::new());
    loop {
        batch.clear();
        let length = bytes.by_ref().take(BATCH as u64).read_to_end(&mut batch);
        job.check()?;
        if length.map_err(|error| fault(name, error))? == 0 {
            return Ok(Cursor::new(all));
        }
        all.extend(&batch)?;
    }
}

/// A member's name as text. A byte that is not UTF-8 becomes U+FFFD and its number, as do the bytes
/// of U+FFFD itself, so that no two names become one.
fn name_of(bytes: &[u8]) -> String {
    const MARK: &str = "\u{FFFD}";
    let escaped = |bytes: &[u8]| {
        Vec::from_iter(bytes.iter().map(|byte| format!("{MARK}{byte:02X}"))).concat()
    };
    let mark = escaped(MARK.as_bytes());
    let parts = bytes.utf8_chunks();
    parts.flat_map(|part| [part.valid().replace(MARK, &mark), escaped(part.invalid())]).collect()
}

struct Walk<'a> {
    root: &'a Path,
    selection: &'a Selection,
    allowance: &'a Allowance,
    depth: usize,
    found: bool,
    visit: Visit<'a>,
    job: &'a Job,
}

impl Walk<'_> {
    fn archive(&mut self, path: &Path, bytes: &mut dyn Read) -> Result<()> {
        if inner_extension(path) == "zip" {
            self.zip(path, held(bytes, &path.to_string_lossy(), self.job)?)
        } else {
            self.tar(path, bytes)
        }
    }

    fn zip(&mut self, path: &Path, bytes: impl Read + Seek) -> Result<()> {
        let failed = |error| Error::Input(format!("cannot unpack {}: {error}", path.display()));
        let mut zip = ZipArchive::new(bytes).map_err(failed)?;
        let mut members = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(failed)?;
            // Many programs write names in UTF-8 without saying so.
            let is_old = str::from_utf8(entry.name_raw()).is_err()
                && !entry.name().contains(char::REPLACEMENT_CHARACTER);
            let name = if is_old { entry.name().into() } else { name_of(entry.name_raw()) };
            if entry.is_file() {
                members.push((name.replace('\\', "/"), index));
            }
        }
        members.sort_unstable();
        for (name, index) in members {
            if let Some(member) = self.wanted(path, &name) {
                let mut entry = zip.by_index(index).map_err(failed)?;
                self.job.advance(if self.depth == 1 { entry.compressed_size() } else { 0 });
                self.member(&member, &mut entry)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, path: &Path, bytes: &mut dyn Read) -> Result<()> {
        const BLOCK: u64 = 512;
        let name = path.to_string_lossy();
        let failed = |error| fault(&name, error);
        let mut tar = tar::Archive::new(BufReader::with_capacity(1 << 16, bytes).take(u64::MAX));
        let mut end = 0;
        for entry in tar.entries().map_err(failed)? {
            let mut entry = entry.map_err(failed)?;
            self.job.check()?;
            let kind = entry.header().entry_type();
            if !kind.is_gnu_sparse() {
                end = entry.raw_file_position().saturating_add(entry.size()).div_ceil(BLOCK);
            }
            let member = self.wanted(path, &name_of(&entry.path_bytes()));
            if let Some(member) = member.filter(|_| kind.is_file() || kind.is_gnu_sparse()) {
                self.member(&member, &mut entry)?;
            }
        }
        // A whole archive ends in empty blocks, and a compressed one's checksum comes after them.
        let mut rest = tar.into_inner();
        io::copy(&mut rest, &mut io::sink()).map_err(failed)?;
        ensure!((u64::MAX - rest.limit()) / BLOCK > end, Input, "{name} is cut short");
        Ok(())
    }

    /// The path of a member, unless it is hidden or not selected.
    fn wanted(&self, archive: &Path, name: &str) -> Option<PathBuf> {
        let mut parts = name.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
        let mut path = archive.to_owned();
        parts.try_for_each(|part| is_visible(part).then(|| path.push(part)))?;
        let inside = path.strip_prefix(self.root).ok().filter(|_| path != archive)?;
        (is_archive(inside) || self.selection.takes(inside)).then_some(path)
    }

    fn member(&mut self, path: &Path, bytes: &mut dyn Read) -> Result<()> {
        let unpacked = Unpacked::new(path, bytes).map_err(Error::io("read", path.display()))?;
        let mut bytes = self.allowance.counting(unpacked);
        if !is_archive(path) {
            self.found = true;
            return (self.visit)(path, Box::new(bytes), self.allowance);
        }
        ensure!(
            self.depth < MAX_DEPTH,
            Limit,
            "{} is an archive inside {MAX_DEPTH} others, and the limit is {}: unpack them yourself",
            path.display(),
            MAX_DEPTH - 1
        );
        self.depth += 1;
        self.archive(path, &mut bytes)?;
        self.depth -= 1;
        Ok(())
    }
}
