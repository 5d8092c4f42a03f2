//! CSV and TSV as spreadsheets and people save them: any common separator, empty rows, and
//! titles above the header.

mod header;
mod stream;

use std::path::Path;

use csv::{ReaderBuilder, StringRecord};

use self::header::same_name;
use self::stream::{Quotes, Stream};
use super::Sink;
use super::source::{Source, locate};
use crate::runtime::Job;
use crate::{Error, Result, ensure};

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
        if table.row.len() == 1 && header.len() > 1 {
            let cause = "the row has one cell: put text that spans lines in quotation marks";
            return Err(table.error(cause));
        }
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
        let shown: Vec<String> =
            names.iter().take(30).map(|name| name.chars().take(40).collect()).collect();
        Error::Input(format!(
            "there is no {:?} among {shown:?}: name the one that holds the text with text= (--text), \
             or leave the file out",
            wanted.unwrap_or("text")
        ))
    })
}

struct Table<'j> {
    name: String,
    reader: csv::Reader<Stream<'j>>,
    separator: u8,
    header: Vec<String>,
    row: StringRecord,
    /// The line on which `row` begins.
    line: u64,
}

impl<'j> Table<'j> {
    /// Reads up to and including the header, which should have one of `names`.
    fn open(mut source: Source<'j>, usual: u8, names: &[&str]) -> Result<Self> {
        let sample = source.peek()?;
        let (separator, skip) = header::find(sample, usual, names);
        let quoted = separator != b'\t' || Quotes::are_regular(separator, sample);
        let name = source.name.clone();
        let stream = Stream::new(source, quoted.then(|| Quotes::new(separator)));
        let reader = dialect(separator, quoted).from_reader(stream);
        let mut table =
            Self { name, reader, separator, header: Vec::new(), row: StringRecord::new(), line: 1 };
        for _ in 0..=skip {
            ensure!(table.advance()?, Input, "{} has no header row", table.name);
        }
        table.header = table.row.iter().map(|name| name.trim().to_owned()).collect();
        let mut seen = hashbrown::HashSet::new();
        if let Some(name) = table.header.iter().find(|it| !it.is_empty() && !seen.insert(*it)) {
            return Err(table.error(&format!("two columns are named {name:?}: rename one")));
        }
        drop(seen);
        Ok(table)
    }

    /// Moves to the next row that is neither empty nor the header again, as in joined files.
    fn advance(&mut self) -> Result<bool> {
        loop {
            let before = self.reader.position().line();
            let outcome = self.reader.read_record(&mut self.row);
            let failure = |error: csv::Error| Error::Input(format!("{}: {error}", self.name));
            if !outcome.map_err(|error| {
                self.reader.get_mut().error.take().unwrap_or_else(|| failure(error))
            })? {
                return Ok(false);
            }
            // The reader stands at the start of the next row, after any blank lines before this one.
            let after = self.reader.position().line();
            let inside = || memchr::memchr_iter(b'\n', self.row.as_slice().as_bytes()).count();
            self.line = if after == before + 1 {
                before
            } else {
                after.saturating_sub(1 + inside() as u64)
            };
            let cells = || self.row.iter().map(|cell| cell.trim_start_matches('\u{FEFF}').trim());
            let width = self.header.len();
            if (1..self.row.len()).contains(&width) && cells().skip(width).any(|it| !it.is_empty())
            {
                return Err(self.error(
                    "the row has more cells than the header: put text that holds the separator in \
                     quotation marks",
                ));
            }
            if self.separator == b'\t' && after > before + 1 && self.could_be_several_rows() {
                return Err(self.error(
                    "quotation marks join lines that could each be a row: remove the marks if \
                     they are rows, or else save the file with commas between the cells",
                ));
            }
            // In a single column, only a byte-order mark tells the header from a text like it.
            let repeated = cells().eq(&self.header)
                && (width > 1 || self.row.as_slice().starts_with('\u{FEFF}'));
            if cells().any(|cell| !cell.is_empty()) && !repeated {
                return Ok(true);
            }
        }
    }

    /// Whether the row spans lines that each have as many tabs as the header.
    fn could_be_several_rows(&self) -> bool {
        let written = self.row.iter().collect::<Vec<_>>().join("\t");
        written.contains('\n')
            && written.split('\n').all(|line| line.split('\t').count() == self.header.len())
    }

    fn error(&self, cause: &str) -> Error {
        locate(Error::Input(cause.to_owned()), &self.name, self.line)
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
