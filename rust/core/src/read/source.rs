//! A file as text: decoded, and handed out in stretches of whole lines.

use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs::Encoding;

use super::batch::BATCH;
use super::bytes::{self, Bytes};
use super::encoding::Decoder;
use crate::runtime::Job;
use crate::{Error, Result, ensure};

/// The longest record, in bytes.
pub const MAX_STRETCH: usize = 1 << 29;

pub struct Source<'j> {
    pub name: String,
    bytes: Bytes<'j>,
    decoder: Decoder,
    /// Whether the caller chose the encoding.
    is_named: bool,
    raw: Vec<u8>,
    text: String,
    /// How much of `text` has been handed out.
    taken: usize,
    /// The line that is reached after the first `counted` bytes of `text`.
    line: u64,
    counted: usize,
    /// Whether the next bytes are the file's first.
    at_start: bool,
    ended: bool,
    /// What takes the place of invalid bytes, if they are no error.
    pub(crate) stand_in: Option<char>,
    /// The encoding that was named, if the bytes come straight from a file.
    seekable: Option<&'static Encoding>,
    pub(super) job: &'j Job,
}

impl<'j> Source<'j> {
    /// Opens a file, or standard input for `-`. A byte-order mark overrides the encoding.
    pub fn open(path: &Path, encoding: &str, job: &'j Job) -> Result<Self> {
        Self::new(path, bytes::decompressed(path, job), Some(encoding), job)
    }

    /// [`open`](Self::open), given the outcome of opening the file. Without an encoding, it is
    /// what the file declares, or else UTF-8.
    pub fn new(
        path: &Path,
        bytes: io::Result<Bytes<'j>>,
        encoding: Option<&str>,
        job: &'j Job,
    ) -> Result<Self> {
        let decoder = Decoder::named(encoding.unwrap_or("utf-8"))?;
        let seekable = decoder.web().filter(|_| !bytes::is_compressed(path) && path.is_file());
        let stdin = path == Path::new("-");
        let name = if stdin { "standard input".to_owned() } else { path.display().to_string() };
        let bytes = bytes.map_err(Error::io("read", &name))?;
        let (raw, text) = Default::default();
        Ok(Self {
            name,
            bytes,
            decoder,
            is_named: encoding.is_some(),
            raw,
            text,
            taken: 0,
            line: 1,
            counted: 0,
            at_start: true,
            ended: false,
            stand_in: None,
            seekable,
            job,
        })
    }

    /// Whether reading could begin after any line feed. Known once some text has been read.
    pub fn can_be_cut(&self) -> bool {
        self.seekable
            .is_some_and(|named| Some(named) == self.decoder.web() && named.is_ascii_compatible())
    }

    /// The same file, of which only these bytes are read.
    pub fn only(mut self, path: &Path, range: Range<u64>) -> Result<Self> {
        let part = bytes::part(path, range.clone(), self.job);
        self.bytes = part.map_err(Error::io("read", path.display()))?;
        if let Some(encoding) = self.decoder.web().filter(|_| range.start > 0) {
            self.name = format!("{} from byte {}", self.name, range.start);
            self.decoder = Decoder::Web(encoding.new_decoder_without_bom_handling());
            self.at_start = false;
        }
        Ok(self)
    }

    /// The bytes of a file that is not text, before any has been read.
    pub(super) fn into_bytes(self) -> Bytes<'j> {
        self.bytes
    }

    /// The text as UTF-8, for a parser that reads it itself.
    pub(super) fn stream(&mut self) -> Stream<'_, 'j> {
        Stream { source: self, item: 0, error: None }
    }

    /// The line that the text so far handed out ends on.
    pub(super) fn line(&mut self) -> u64 {
        self.line += count_lines(&self.text.as_bytes()[self.counted..self.taken]);
        self.counted = self.taken;
        self.line
    }

    /// The text that is next, at least a batch of it if there is that much, without consuming it.
    pub fn peek(&mut self) -> Result<&str> {
        if self.text.len() == self.taken {
            self.fill()?;
        }
        Ok(&self.text[self.taken..])
    }

    /// The next whole lines. With `split_lines`, a line of over a batch comes in parts, which end in a
    /// space if it has one.
    pub fn stretch(&mut self, split_lines: bool) -> Result<Option<&str>> {
        let mut searched = 0;
        loop {
            let rest = &self.peek()?.as_bytes()[searched..];
            // A final carriage return may yet be followed by a line feed.
            let settled = rest.strip_suffix(b"\r").unwrap_or(rest);
            let space = || {
                memchr::memrchr2(b' ', b'\t', settled)
                    .or(settled.len().checked_sub(1))
                    .filter(|_| split_lines && searched + settled.len() >= BATCH)
            };
            let cut =
                memchr::memrchr2(b'\n', b'\r', settled).or_else(space).map(|at| searched + at + 1);
            searched += settled.len();
            if let Some(length) = if self.ended { Some(self.text.len() - self.taken) } else { cut }
            {
                self.taken += length;
                return Ok((length > 0).then(|| &self.text[self.taken - length..self.taken]));
            }
            ensure!(
                searched < MAX_STRETCH,
                Limit,
                "{}, line {}: no break in over 512MB, the limit",
                self.name,
                self.line
            );
            self.fill()?;
        }
    }

    /// Calls `visit` with each line and its number. Its input errors get the file and the line.
    pub fn each_line(&mut self, mut visit: impl FnMut(&str, u64) -> Result<()>) -> Result<()> {
        let (name, mut number) = (self.name.clone(), 0);
        while let Some(stretch) = self.stretch(false)? {
            for line in lines(stretch) {
                number += 1;
                visit(line, number).map_err(|error| locate(error, &name, number))?;
            }
        }
        Ok(())
    }

    /// Drops what has been handed out and decodes another batch.
    fn fill(&mut self) -> Result<()> {
        if self.ended {
            return Ok(());
        }
        self.line();
        self.counted = 0;
        self.text.drain(..std::mem::take(&mut self.taken));
        self.raw.clear();
        self.raw.reserve(BATCH);
        let read = self.bytes.by_ref().take(BATCH as u64).read_to_end(&mut self.raw);
        self.job.check()?;
        read.map_err(|error| bytes::fault(&self.name, error))?;
        self.ended = self.raw.len() < BATCH;

        let (old, at_start) = (self.text.len(), std::mem::take(&mut self.at_start));
        if at_start {
            self.decoder
                .heed(&self.raw, self.is_named)
                .map_err(|error| locate(error, &self.name, 1))?;
        }
        let valid = self.decoder.decode(&self.raw, &mut self.text, self.ended, self.stand_in);
        let signed =
            at_start && (self.raw.starts_with(b"%PDF-") || self.raw.starts_with(b"{\\rtf"));
        let nul = memchr::memchr(0, if valid { &self.text.as_bytes()[old..] } else { &self.raw })
            .is_some();
        ensure!(
            !(signed || nul),
            Input,
            "{} is not plain text, but a PDF, Word, Excel or other binary file: export it as text or CSV, or leave it out \
             (for UTF-16 without a byte-order mark, set encoding=)",
            self.name
        );
        ensure!(
            valid,
            Input,
            "{}, line {}: these bytes are not valid {}: save this file as UTF-8 or, if all the files \
             are alike, name their encoding with encoding=, for example windows-1252",
            self.name,
            self.line + count_lines(self.text.as_bytes()),
            self.decoder.name()
        );
        Ok(())
    }
}

/// A source's text, for a parser that takes one item after another.
pub(super) struct Stream<'s, 'j> {
    source: &'s mut Source<'j>,
    /// The length of the item so far.
    item: usize,
    /// Why reading failed, which the parser would only pass on as text.
    error: Option<Error>,
}

impl Stream<'_, '_> {
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The line on which an item ended, or why it could not be read.
    #[inline]
    pub fn end_item(&mut self) -> Result<u64> {
        self.item = 0;
        self.error.take().map_or_else(|| Ok(self.source.line()), Err)
    }

    /// The text before the next of these ASCII characters, if there is any and it is all at hand.
    #[inline]
    pub fn take_until(&mut self, one: u8, other: u8) -> Option<&str> {
        let Source { text, taken, .. } = &mut *self.source;
        let rest = text.get(*taken..)?;
        let length = memchr::memchr2(one, other, rest.as_bytes()).filter(|&length| length > 0)?;
        *taken += length;
        Some(&rest[..length])
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let Source { name, line, .. } = &self.source;
        let too_long = self.item >= MAX_STRETCH;
        ensure!(!too_long, Limit, "{name}, line {line}: no break in over 512MB, the limit");
        self.source.fill()
    }
}

impl BufRead for Stream<'_, '_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.source.taken == self.source.text.len()
            && let Err(error) = self.refill()
        {
            self.error = Some(error);
            return Err(io::ErrorKind::Other.into());
        }
        Ok(&self.source.text.as_bytes()[self.source.taken..])
    }

    #[inline]
    fn consume(&mut self, length: usize) {
        self.source.taken += length;
        self.item += length;
    }
}

impl Read for Stream<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&length| self.consume(length))
    }
}

/// An input error with the file and line in front.
pub fn locate(error: Error, file: &str, line: u64) -> Error {
    match error {
        Error::Input(cause) => Error::Input(format!("{file}, line {line}: {cause}")),
        Error::Limit(cause) => Error::Limit(format!("{file}, line {line}: {cause}")),
        other => other,
    }
}

/// Lines that end in LF, CRLF or CR.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = Some(text.split_at(end)).filter(|_| !text.is_empty())?;
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        Some(line)
    })
}

/// How many line ends there are.
pub(super) fn count_lines(text: &[u8]) -> u64 {
    // XML asks after every tag, so one pass with no set-up beats two searches.
    let (mut feeds, mut returns) = (0, 0);
    for piece in text.chunks(128) {
        let (mut new_feeds, mut new_returns) = (0_u8, 0_u8);
        for &byte in piece {
            new_feeds += u8::from(byte == b'\n');
            new_returns += u8::from(byte == b'\r');
        }
        feeds += u64::from(new_feeds);
        returns += u64::from(new_returns);
    }
    if feeds > 0 { feeds } else { returns }
}
