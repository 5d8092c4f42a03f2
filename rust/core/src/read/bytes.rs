//! A file's bytes, decompressed. Several compressed files are unpacked side by side.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use liblzma::bufread::XzDecoder;

use super::batch::BATCH;
use crate::runtime::{Access, Job};
use crate::{Error, Result};

/// The most text that is unpacked ahead from one file.
const MOST_AHEAD: usize = 1 << 28;
/// The memory of an xz decoder at the highest level.
const DECODER: usize = 1 << 26;
/// Reddit's dumps are compressed with a window of 2GB, which zstd refuses unless it is asked.
const ZSTD_WINDOW_BITS: u32 = 31;

/// The extensions of compressed files.
pub const COMPRESSIONS: [&str; 5] = ["gz", "bz2", "xz", "zst", "zstd"];

pub type Bytes<'j> = Box<dyn Read + 'j>;
type SendBytes<'j> = Box<dyn Read + Send + 'j>;

/// Reports the bytes read, before any decompression, as progress.
struct Metered<'j, R>(R, &'j Job);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A signal interrupts a read that is waiting on a pipe, and the read is then tried again.
        self.1.check().map_err(io::Error::other)?;
        self.0.read(buffer).inspect(|&bytes| self.1.advance(bytes as u64))
    }
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The compression that a file's name gives, and whether the name also says that it is a tar.
fn compression(path: &Path) -> Option<(&'static str, bool)> {
    Some(match &*extension(path) {
        "tgz" => ("gz", true),
        "tbz" | "tbz2" => ("bz2", true),
        "txz" => ("xz", true),
        "tzst" => ("zst", true),
        other => (COMPRESSIONS.into_iter().find(|&known| known == other)?, false),
    })
}

pub fn is_compressed(path: &Path) -> bool {
    compression(path).is_some()
}

/// The extension that says what a file holds: `csv` for both `a.csv` and `a.CSV.gz`.
pub fn inner_extension(path: &Path) -> String {
    match compression(path) {
        Some((_, true)) => "tar".into(),
        Some((_, false)) => extension(&path.with_extension("")),
        None => extension(path),
    }
}

/// Bytes, decompressed as their file's name says, with every member of a file that has several.
pub enum Unpacked<R> {
    Plain(R),
    Gzip(Box<GzDecoder<BufReader<R>>>),
    Bzip2(BzDecoder<BufReader<R>>),
    Xz(XzDecoder<BufReader<R>>),
    Zstd(zstd::Decoder<'static, BufReader<R>>),
    Ended,
}

impl<R: Read> Unpacked<R> {
    pub fn new(path: &Path, bytes: R) -> io::Result<Self> {
        let Some((kind, _)) = compression(path) else { return Ok(Self::Plain(bytes)) };
        let bytes = BufReader::with_capacity(1 << 16, bytes);
        Ok(match kind {
            "gz" => Self::Gzip(GzDecoder::new(bytes).into()),
            "bz2" => Self::Bzip2(BzDecoder::new(bytes)),
            "xz" => Self::Xz(XzDecoder::new_multi_decoder(bytes)),
            _ => {
                let mut decoder = zstd::Decoder::with_buffer(bytes)?;
                decoder.window_log_max(ZSTD_WINDOW_BITS)?;
                Self::Zstd(decoder)
            }
        })
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, rest) = match self {
                Self::Plain(bytes) => return bytes.read(buffer),
                Self::Xz(decoder) => return decoder.read(buffer),
                Self::Zstd(decoder) => return decoder.read(buffer),
                Self::Ended => return Ok(0),
                Self::Gzip(decoder) => (decoder.read(buffer)?, decoder.get_mut()),
                Self::Bzip2(decoder) => (decoder.read(buffer)?, decoder.get_mut()),
            };
            if length > 0 || buffer.is_empty() || !skip_padding(rest)? {
                return Ok(length);
            }
            *self = match std::mem::replace(self, Self::Ended) {
                Self::Gzip(member) => Self::Gzip(GzDecoder::new(member.into_inner()).into()),
                Self::Bzip2(member) => Self::Bzip2(BzDecoder::new(member.into_inner())),
                other => other,
            };
        }
    }
}

/// Passes over the zeros that tapes and some servers add, and says whether anything follows them.
fn skip_padding(bytes: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let next = bytes.fill_buf()?;
        let zeros = next.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!next.is_empty());
        }
        bytes.consume(zeros);
    }
}

/// What a failure to read the bytes of this file means.
pub fn fault(name: &str, error: io::Error) -> Error {
    match error.raw_os_error() {
        Some(_) => Error::io("read", name)(error),
        None => Error::Input(format!(
            "{name} is damaged or cut short, or is not packed as its name says ({error})"
        )),
    }
}

/// A file, or standard input for `-`.
pub fn decompressed<'j>(path: &Path, job: &'j Job) -> io::Result<Bytes<'j>> {
    if path == Path::new("-") {
        return Ok(Box::new(Metered(io::stdin(), job)));
    }
    Ok(Box::new(Unpacked::new(path, Metered(File::open(path)?, job))?))
}

/// Some bytes of an uncompressed file.
pub fn part<'j>(path: &Path, range: Range<u64>, job: &'j Job) -> io::Result<Bytes<'j>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(range.start))?;
    Ok(Box::new(Metered(file.take(range.end - range.start), job)))
}

/// Calls `visit` with each file in turn.
///
/// Decompression takes longer than tokenising, and one file's cannot be shared out. So while a file
/// is read, other threads unpack the next compressed ones into memory, as far as there is room.
pub fn each_file<'j>(
    paths: &[PathBuf],
    job: &'j Job,
    mut visit: impl FnMut(&Path, io::Result<Bytes<'j>>) -> Result<()>,
) -> Result<()> {
    let room = job.budget().spare() / 4;
    let helpers = (job.threads() - 1).min(room / (2 * DECODER));
    let most = MOST_AHEAD.min(room / (helpers + 1));
    thread::scope(|scope| {
        let (mut ahead, mut later) = (VecDeque::from([None]), paths.iter().skip(1));
        for path in paths {
            for next in later.by_ref().take(helpers + 1 - ahead.len()) {
                ahead.push_back((helpers > 0 && is_compressed(next) && next.is_file()).then(
                    || {
                        let (sender, reader) = mpsc::channel();
                        let work = move || unpacked(next, most, &reader, job).ok();
                        (sender, thread::Builder::new().spawn_scoped(scope, work))
                    },
                ));
            }
            // A file that failed is opened afresh, so that its fault is reported in its turn.
            let ready = ahead.pop_front().flatten().and_then(|(sender, helper)| {
                drop(sender);
                helper.ok()?.join().ok()?
            });
            visit(path, ready.map_or_else(|| decompressed(path, job), |bytes| Ok(bytes)))?;
        }
        Ok(())
    })
}

/// A file's bytes. They are unpacked into memory up to `most`, or until the reader hangs up.
fn unpacked<'j>(
    path: &Path,
    most: usize,
    reader: &Receiver<()>,
    job: &'j Job,
) -> io::Result<SendBytes<'j>> {
    let mut rest = Unpacked::new(path, Metered(File::open(path)?, job))?;
    let mut first = job.buffer(Access::Sequential);
    let mut batch = Vec::with_capacity(BATCH);
    while first.len() < most && reader.try_recv() == Err(TryRecvError::Empty) {
        batch.clear();
        rest.by_ref().take(BATCH as u64).read_to_end(&mut batch)?;
        first.extend(&batch).map_err(io::Error::other)?;
        if batch.len() < BATCH {
            return Ok(Box::new(Cursor::new(first)));
        }
    }
    Ok(Box::new(Cursor::new(first).chain(rest)))
}
