//! A file's bytes, decompressed. Several compressed files are unpacked side by side.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::runtime::{Job, chunks_by_cost};

pub const COMPRESSED: [&str; 5] = ["gz", "bz2", "xz", "zst", "zstd"];
/// The compressed bytes that a thread unpacks ahead of the reader, where there are many files.
const SHARE: u64 = 1 << 22;
/// The most text that is unpacked ahead from one file.
const MOST_AHEAD: usize = 1 << 29;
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
/// Decompression takes far longer than tokenising, and one file's cannot be shared out. So runs of
/// compressed files are first unpacked into memory by all threads, as far as there is room.
pub fn each_file<'j>(
    paths: &[PathBuf],
    job: &'j Job,
    mut visit: impl FnMut(&Path, io::Result<Bytes<'j>>) -> Result<()>,
) -> Result<()> {
    for run in chunks_by_cost(0..paths.len(), job.threads() as u64 * SHARE, |file| {
        packed_size(&paths[file]).unwrap_or(0).clamp(SHARE / 64, SHARE)
    }) {
        let (paths, room) = (&paths[run], job.budget().spare() / 4);
        let packed = Vec::from_iter(paths.iter().filter(|path| packed_size(path).is_some()));
        let mut ahead = Vec::new();
        if packed.len().min(job.threads()) > 1 && room >= job.threads() * DECODER {
            let most = MOST_AHEAD.min(room / packed.len());
            ahead = job.map(packed, || (), |(), path| Ok((path, unpacked(path, most, job))))?;
        }
        let mut ahead = ahead.into_iter().peekable();
        for path in paths {
            // A file that failed is opened afresh, so that its fault is reported in its turn.
            let ready = ahead.next_if(|it| it.0 == path).and_then(|it| it.1.ok());
            visit(path, ready.map_or_else(|| decompressed(path, job), Ok))?;
        }
    }
    Ok(())
}

/// The size of an ordinary file that is compressed.
fn packed_size(path: &Path) -> Option<u64> {
    let metadata = is_compressed(path).then(|| path.metadata().ok())??;
    metadata.is_file().then_some(metadata.len())
}

/// A file's bytes, of which the first `most` are in memory.
fn unpacked<'j>(path: &Path, most: usize, job: &'j Job) -> io::Result<Bytes<'j>> {
    let (mut rest, mut first) = (decompressed(path, job)?, Vec::new());
    let ended = rest.by_ref().take(most as u64).read_to_end(&mut first)? < most;
    let first = Cursor::new(first);
    Ok(if ended { Box::new(first) } else { Box::new(first.chain(rest)) })
}
