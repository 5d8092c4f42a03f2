//! CSV and TSV as spreadsheets and people save them: any common separator, empty rows, and
//! titles above the header.

use std::io::{self, Read};
use std::path::Path;

use csv::{ReaderBuilder, StringRecord};

use super::Sink;
use super::source::{Source, locate};
use crate::runtime::Job;
use crate::{Error, Result, ensure};

const SEPARATORS: [u8; 4] = *b",\t;|";
/// How many rows are looked at to find the separator and the header.
const SAMPLE_ROWS: usize = 50;
/// Names that mark the text column, in order of preference.
const TEXT_NAMES: [&str; 3] = ["text", "body", "content"];

/// One record for each row: the text from one column, and fields from the others.
pub fn read(source: Source, usual: u8, text: Option<&str>, sink: &mut Sink) -> Result<()> {
    let names = text.map_or(TEXT_NAMES.to_vec(), |name| vec![name]);
    let mut table = Table::open(source, usual, &names)?;
    let header = table.header.clone();
    let column = text_column(&header.iter().map(String::as_str).collect::<Vec<_>>(), text)
        .map_err(|error| locate(error, &table.name, table.line))?;
    while table.advance()? {
        sink.record(table.line, true)?;
        for (index, value) in table.row.iter().enumerate().take(header.len()) {
            if index == column {
                sink.text(value)?;
            } else if !header[index].is_empty() {
                sink.field(&header[index], value.trim())?;
            }
        }
    }
    Ok(())
}

/// The header and rows of a table that has a column named `key`.
pub fn read_table(path: &Path, encoding: &str, key: &str, job: &Job) -> Result<Vec<Vec<String>>> {
    let mut table = Table::open(Source::open(path, encoding, job)?, b',', &[key])?;
    let mut rows = vec![table.header.clone()];
    while table.advance()? {
        let cell = |index| table.row.get(index).unwrap_or("").trim().to_owned();
        rows.push((0..table.header.len()).map(cell).collect());
    }
    Ok(rows)
}

/// The place of the column or key that holds the text.
pub fn text_column(names: &[&str], wanted: Option<&str>) -> Result<usize> {
    let find = |wanted: &str| {
        let exact = names.iter().position(|name| *name == wanted);
        exact.or_else(|| names.iter().position(|name| same_name(name, wanted)))
    };
    let found = wanted.map_or_else(|| TEXT_NAMES.into_iter().find_map(find), find);
    found.ok_or_else(|| {
        let shown: Vec<String> = names.iter().take(30).map(|name| name.chars().take(40).collect()).collect();
        let wanted = wanted.unwrap_or("text");
        Error::Input(format!("there is no {wanted:?} among {shown:?}: name the one that holds the text with text= (--text)"))
    })
}

fn same_name(name: &str, wanted: &str) -> bool {
    name.trim().to_lowercase() == wanted.trim().to_lowercase()
}

struct Table<'j> {
    name: String,
    reader: csv::Reader<Stream<'j>>,
    header: Vec<String>,
    row: StringRecord,
    /// The line on which `row` begins.
    line: u64,
}

impl<'j> Table<'j> {
    /// Reads up to and including the header: the first row that has one of `names` and is not a
    /// title, under the separator that makes it widest.
    fn open(mut source: Source<'j>, usual: u8, names: &[&str]) -> Result<Self> {
        let sample = source.peek()?;
        let mut best: Option<(_, u8, usize)> = None;
        for separator in [usual].into_iter().chain(SEPARATORS) {
            let mut reader = dialect(separator, true).from_reader(sample.as_bytes());
            let rows = reader.records().map_while(|row| row.ok()).filter(|row| filled(row) > 0);
            for (skip, row) in rows.take(SAMPLE_ROWS).enumerate() {
                let named = row.iter().any(|cell| names.iter().any(|name| same_name(cell, name)));
                let rank = (named, filled(&row) > 1, std::cmp::Reverse(skip), filled(&row));
                if best.is_none_or(|(best, ..)| rank > best) {
                    best = Some((rank, separator, skip));
                }
            }
        }
        let (_, separator, skip) = best.unwrap_or((Default::default(), usual, 0));
        let quoted = separator != b'\t' || quotes_are_csv(sample);
        let name = source.name.clone();
        let stream = Stream { source, text: Vec::new(), sent: 0, error: None, ended: false };
        let reader = dialect(separator, quoted).from_reader(stream);
        let mut table =
            Self { name, reader, header: Vec::new(), row: StringRecord::new(), line: 1 };
        for _ in 0..=skip {
            ensure!(table.advance()?, Input, "{} has no header row", table.name);
        }
        table.header = table.row.iter().map(|name| name.trim().to_owned()).collect();
        for (index, name) in table.header.iter().enumerate() {
            let repeated = !name.is_empty() && table.header[..index].contains(name);
            ensure!(!repeated, Input, "{}: two columns are named {name:?}: rename one", table.name);
        }
        Ok(table)
    }

    /// Moves to the next row that is not empty.
    fn advance(&mut self) -> Result<bool> {
        loop {
            let outcome = self.reader.read_record(&mut self.row);
            let failure = |error: csv::Error| Error::Input(format!("{}: {error}", self.name));
            if !outcome.map_err(|error| {
                self.reader.get_mut().error.take().unwrap_or_else(|| failure(error))
            })? {
                return Ok(false);
            }
            // The reader stands at the start of the next row, after any blank lines before this one.
            let line_ends =
                memchr::memchr_iter(b'\n', self.row.as_slice().as_bytes()).count() as u64;
            self.line = self.reader.position().line().saturating_sub(1 + line_ends);
            let at = |cause: &str| locate(Error::Input(cause.to_owned()), &self.name, self.line);
            if self.row.iter().next_back().is_some_and(|cell| cell.ends_with(END)) {
                if self.row.as_slice() == END {
                    return Ok(false);
                }
                self.line += 1;
                return Err(locate(
                    Error::Input("a quotation mark opens a cell and is never closed".into()),
                    &self.name,
                    self.line,
                ));
            }
            if !self.header.is_empty()
                && self.row.iter().skip(self.header.len()).any(|cell| !cell.trim().is_empty())
            {
                return Err(at(
                    "the row has more cells than the header: put text that holds the separator in quotes",
                ));
            }
            if self.row.iter().any(|cell| !cell.trim().is_empty()) {
                return Ok(true);
            }
        }
    }
}

fn dialect(separator: u8, quoted: bool) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator)
        .quoting(quoted)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16);
    builder
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// Whether a tab-separated file quotes cells as CSV does. Many just have quotation marks in the text.
fn quotes_are_csv(sample: &str) -> bool {
    let (mut inside, mut cell_start, mut bytes) = (false, true, sample.bytes().peekable());
    while let Some(byte) = bytes.next() {
        match (byte, inside) {
            (b'"', false) if cell_start => inside = true,
            (b'"', false) => return false,
            (b'"', true) if bytes.next_if_eq(&b'"').is_some() => {}
            (b'"', true) if bytes.peek().is_some_and(|next| !b"\t\r\n".contains(next)) => {
                return false;
            }
            (b'"', true) => inside = false,
            _ => {}
        }
        cell_start = b"\t\r\n".contains(&byte);
    }
    true
}

/// A last row, which no text has. It stays a row of its own unless a quotation is left open.
const END: &str = "\0";

/// A source's text with every line ending in a line feed, and then [`END`].
struct Stream<'j> {
    source: Source<'j>,
    text: Vec<u8>,
    sent: usize,
    /// Why reading failed, which the CSV reader would only pass on as text.
    error: Option<Error>,
    ended: bool,
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.sent == self.text.len() && !self.ended {
            self.text.clear();
            self.sent = 0;
            match self.source.stretch(false) {
                Ok(Some(text)) => super::source::lines(text).for_each(|line| {
                    self.text.extend_from_slice(line.as_bytes());
                    self.text.push(b'\n');
                }),
                Ok(None) => (self.text, self.ended) = (END.into(), true),
                Err(error) => {
                    self.error = Some(error);
                    return Err(io::ErrorKind::Other.into());
                }
            }
        }
        (&self.text[self.sent..]).read(buffer).inspect(|bytes| self.sent += bytes)
    }
}
