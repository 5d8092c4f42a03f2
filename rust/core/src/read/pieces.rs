//! Cutting a large file into pieces that can be read apart without losing a window.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::archive::is_archive;
use super::bytes::decompressed;
use super::format::Format;
use super::options::{Options, Piece};
use super::source::Source;
use super::wrapping::Wrapping;
use super::{Document, Layout, conllu};
use crate::corpus::Unit;
use crate::runtime::Job;
use crate::{Error, Result};

/// Pieces of about `size` bytes that no `unit` crosses, or none if the file must be read whole.
pub fn cut(path: &Path, options: &Options, unit: Unit, size: u64, job: &Job) -> Result<Vec<Piece>> {
    if is_archive(path) {
        return Ok(Vec::new());
    }
    let mut source = Source::new(path, decompressed(path, job), options.encoding.as_deref(), job)?;
    let format = Format::of(&mut source, path, options.format, options.text.as_deref())?;
    if format == Format::Docx || conllu::declared_columns(source.peek()?).is_some() {
        return Ok(Vec::new());
    }
    let Options { split: material, document, wrapped, .. } = *options;
    let layout = Layout { material, document, wrapped };
    let beginning = source.stretch(true)?.filter(|_| format == Format::Text);
    let wrapping = beginning.and_then(|text| Wrapping::of(text, layout));

    let unit = match (unit, document) {
        (_, Document::Line) => Unit::Line,
        (Unit::Document, Document::Block) => Unit::Paragraph,
        (Unit::Document, Document::File) => return Ok(Vec::new()),
        _ => unit,
    };
    let by_line = matches!(unit, Unit::Sentence | Unit::Line);
    let blank: fn(&[u8]) -> bool = |line| line.starts_with(b"\n") || line.starts_with(b"\r\n");
    let can_begin = match format {
        _ if !source.can_be_cut() || wrapping.is_some_and(|found| found.double_spaced) => {
            return Ok(Vec::new());
        }
        Format::Text if by_line && wrapping.is_none() => |_: &[u8]| true,
        Format::Text if unit != Unit::Document => blank,
        // A document's fields stand only at its beginning.
        Format::Conllu if by_line && options.fields.as_ref().is_some_and(Vec::is_empty) => blank,
        Format::Jsonl => |_: &[u8]| true,
        Format::Wikiextractor => |line: &[u8]| line.starts_with(b"<doc "),
        _ => return Ok(Vec::new()),
    };

    let failed = Error::io("read", path.display());
    let mut file = BufReader::new(File::open(path).map_err(&failed)?);
    let length = path.metadata().map_err(&failed)?.len();
    let (mut pieces, mut start) = (Vec::new(), 0);
    while start < length {
        file.seek(SeekFrom::Start(length.min(start + size))).map_err(&failed)?;
        // A file may be wrapped here, though it is not at its beginning.
        let ahead = look_ahead(&mut file, 1 << 14).map_err(&failed)?;
        let ahead = String::from_utf8_lossy(&ahead);
        let is_wrapped = format == Format::Text && Wrapping::of(&ahead, layout).is_some();
        let can_begin = if is_wrapped { blank } else { can_begin };
        while !next_line(&mut file)
            .map(|line| line.is_empty() || can_begin(&line))
            .map_err(&failed)?
        {
            job.check()?;
        }
        let end = file.stream_position().map_err(&failed)?;
        pieces.push(Piece { start, end, format, wrapping });
        start = end;
    }
    Ok(pieces)
}

/// Moves to the start of the next line, and returns its first bytes.
fn next_line(file: &mut BufReader<File>) -> io::Result<Vec<u8>> {
    file.skip_until(b'\n')?;
    look_ahead(file, 8)
}

fn look_ahead(file: &mut BufReader<File>, length: u64) -> io::Result<Vec<u8>> {
    let mut next = Vec::new();
    file.by_ref().take(length).read_to_end(&mut next)?;
    file.seek_relative(-(next.len() as i64))?;
    Ok(next)
}
