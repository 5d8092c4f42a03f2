//! A file's bytes, decompressed. Several compressed files are unpacked side by side.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::batch::BATCH;
use crate::Result;
use crate::runtime::{Access, Job};

pub const COMPRESSED: [&str; 5] = ["gz", "bz2", "xz", "zst", "zstd"];
/// The most text that is unpacked ahead from one file.
const MOST_AHEAD: usize = 1 << 28;
/// The memory of an xz decoder at the highest level.
const DECODER: usize = 1 << 26;

pub type Bytes<'j> = Box<dyn Read + Send + 'j>;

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

pub fn is_compressed(path: &Path) -> bool {
    COMPRESSED.contains(&&*extension(path))
}

/// A file, or standard input for `-`. Each decoder reads every member of a file that has several.
pub fn decompressed<'j>(path: &Path, job: &'j Job) -> io::Result<Bytes<'j>> {
    if path == Path::new("-") {
        return Ok(Box::new(Metered(io::stdin(), job)));
    }
    let file = Metered(File::open(path)?, job);
    let buffered = |file| BufReader::with_capacity(1 << 16, file);
    Ok(match &*extension(path) {
        "gz" => Box::new(flate2::bufread::MultiGzDecoder::new(buffered(file))),
        "bz2" => Box::new(bzip2::bufread::MultiBzDecoder::new(buffered(file))),
        "xz" => Box::new(liblzma::bufread::XzDecoder::new_multi_decoder(buffered(file))),
        "zst" | "zstd" => Box::new(zstd::Decoder::with_buffer(buffered(file))?),
        _ => Box::new(file),
    })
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
            visit(path, ready.map_or_else(|| decompressed(path, job), Ok))?;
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
) -> io::Result<Bytes<'j>> {
    let (mut rest, mut first) = (decompressed(path, job)?, job.buffer(Access::Sequential));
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
