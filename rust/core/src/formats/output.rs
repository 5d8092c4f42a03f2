//! Writing a file in pieces, which threads format and compress.

use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

use serde::Serialize;

use crate::read::extension;
use crate::runtime::Job;
use crate::storage::{Strings, write_atomically};
use crate::{Error, Result, ensure};

/// Numbers in one piece.
pub const PIECE: usize = 1 << 16;

/// Writes `header`, and then what `format` makes of each run of rows.
pub fn write_rows(
    path: &Path,
    header: &str,
    runs: impl Iterator<Item = Range<usize>>,
    format: impl Fn(usize, &mut Vec<u8>) -> Result<()> + Sync,
    job: &Job,
) -> Result<()> {
    let failed = Error::io("write", path.display());
    let runs: Vec<_> = runs.collect();
    job.begin("writing", runs.len() as u64);
    write_atomically(path, |file| {
        let piece = |mut rows: Range<usize>| {
            let mut bytes = Vec::from(if rows.start == 0 { header } else { "" });
            rows.try_for_each(|row| format(row, &mut bytes))?;
            job.advance(1);
            compressed(bytes, path).map_err(&failed)
        };
        job.ordered(runs, piece, |bytes| file.write_all(&bytes).map_err(&failed))
    })
}

/// A whole member of the kind that the name asks for. Members may follow one another.
fn compressed(bytes: Vec<u8>, path: &Path) -> io::Result<Vec<u8>> {
    let (plain, mut packed) = (&bytes[..], Vec::new());
    match &*extension(path) {
        "gz" => flate2::read::GzEncoder::new(plain, <_>::default()).read_to_end(&mut packed),
        "bz2" => bzip2::read::BzEncoder::new(plain, <_>::default()).read_to_end(&mut packed),
        "xz" => liblzma::read::XzEncoder::new(plain, 1).read_to_end(&mut packed),
        "zst" | "zstd" => return zstd::encode_all(plain, 0),
        _ => return Ok(bytes),
    }?;
    Ok(packed)
}

/// The shortest text that reads back as the same number.
pub fn push_number(number: impl Serialize, bytes: &mut Vec<u8>) {
    serde_json::to_writer(bytes, &number).expect("a vector takes any number");
}

/// Fails unless every word can stand in a format that ends words at white space.
pub fn check_unspaced(words: &Strings, format: &str) -> Result<()> {
    for word in words.iter() {
        ensure!(
            !word.is_empty() && !word.bytes().any(|byte| matches!(byte, b' ' | b'\t'..=b'\r' | 0)),
            Input,
            "{format} cannot hold the word {word:?}, since white space ends a word there: \
             rename it, for example with `_` for each space"
        );
    }
    Ok(())
}
