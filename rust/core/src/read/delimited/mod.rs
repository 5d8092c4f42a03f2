//! The one reader of delimited tables, as spreadsheets and people save them: any common separator,
//! empty rows, and titles above the header.
//!
//! `layout` finds how a file is written and `rows` splits it. Corpora and metadata are then read as
//! a `table`, gold sets and word lists as a `sheet`.

mod guard;
mod layout;
mod rows;
mod sheet;
mod table;

use std::path::Path;

pub use self::guard::guarded;
use self::rows::trimmed;
pub(crate) use self::rows::{Dialect, Row, Rows};
pub use self::sheet::{Line, Sheet, read_sheet};
use self::table::Table;
use super::source::{Source, locate};
use super::{Sink, extension};
use crate::metadata::{Cells, CellsWriter};
use crate::runtime::Job;
use crate::{Error, Result, ensure};

/// Names that mark the text column, in order of preference.
const TEXT_NAMES: [&str; 3] = ["text", "body", "content"];
const WORKBOOKS: [&str; 4] = ["xlsx", "xls", "ods", "numbers"];

/// One record for each row: the text from one column, and fields from the others.
pub fn read(source: Source, usual: u8, text: Option<&str>, sink: &mut Sink) -> Result<()> {
    let (file, names) = (source.name.clone(), text.map_or(TEXT_NAMES.to_vec(), |name| vec![name]));
    let table = Table::open(source, usual, &names)?;
    let header = table.header.clone();
    let column = text_column(&header.iter().map(String::as_str).collect::<Vec<_>>(), text)
        .map_err(|error| locate(error, &file, table.line))?;
    let mut fields = Vec::new();
    for (other, name) in header.iter().enumerate() {
        if other != column && !name.is_empty() {
            fields.extend(sink.field_place(name)?.map(|place| (other, place)));
        }
    }
    table.each_row(Some(column), |row| {
        ensure!(
            row.cells.len() > 1 || header.len() == 1,
            Input,
            "the row has one cell: put text that spans lines in quotation marks"
        );
        sink.record(row.line, true)?;
        for &(column, place) in &fields {
            if let Some(cell) = row.cells.get(column) {
                sink.field_at(place, trimmed(cell))?;
            }
        }
        row.cells.get(column).map_or(Ok(()), |cell| sink.text(cell))
    })
}

/// The named columns of a table that has one called `key`.
pub fn read_table(
    path: &Path,
    encoding: &str,
    key: &str,
    job: &Job,
) -> Result<Vec<(String, Cells)>> {
    let table = Table::open(open(path, encoding, job)?, b',', &[key])?;
    let header = table.header.clone();
    let mut columns: Vec<_> = header.iter().map(|_| CellsWriter::new(job)).collect();
    table.each_row(None, |row| {
        let cells = row.trimmed().chain(std::iter::repeat(""));
        columns.iter_mut().zip(cells).try_for_each(|(column, cell)| column.push_written(cell))
    })?;
    let named = header.into_iter().zip(columns).filter(|(name, _)| !name.is_empty());
    named.map(|(name, column)| Ok((name, column.finish()?))).collect()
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
            "there is no {:?} among {shown:?}: name the one that holds the text with text=, \
             or leave the file out",
            wanted.unwrap_or("text")
        ))
    })
}

fn open<'j>(path: &Path, encoding: &str, job: &'j Job) -> Result<Source<'j>> {
    let is_workbook = WORKBOOKS.contains(&&*extension(path));
    ensure!(!is_workbook, Input, "{} is a workbook: save its sheet as CSV", path.display());
    Source::open(path, encoding, job)
}

fn same_name(name: &str, wanted: &str) -> bool {
    name.trim().to_lowercase() == wanted.trim().to_lowercase()
}

fn fault(file: &str, line: u64, cause: &str) -> Error {
    locate(Error::Input(cause.to_owned()), file, line)
}

fn unclosed(file: &str, line: u64) -> Error {
    let cause = "a quotation mark opens a cell and is never closed: put the whole cell in \
                 quotation marks, and double those inside it";
    fault(file, line, cause)
}
