//! Tables with a header, which are read a stretch at a time.

use super::layout::{self, Layout, Shape};
use super::rows::{Dialect, Row, Rows, Stop};
use super::{fault, same_name, unclosed};
use crate::read::source::{Source, locate};
use crate::{Error, Result};

/// The longest row, in bytes.
const MAX_ROW: usize = 1 << 29;

pub struct Table<'j> {
    pub header: Vec<String>,
    /// The line of the header.
    pub line: u64,
    source: Source<'j>,
    dialect: Dialect,
}

impl<'j> Table<'j> {
    /// Finds the header, which should have one of `names`. If none has, it is the first wide row.
    pub fn open(mut source: Source<'j>, usual: u8, names: &[&str]) -> Result<Self> {
        let file = source.name.clone();
        let sample = source.peek()?;
        let is_header =
            |row: &Row| row.trimmed().any(|cell| names.iter().any(|name| same_name(cell, name)));
        let shape =
            Shape { separator: None, usual, width: 1, is_list: false, is_header: &is_header };
        let Layout { dialect, header } =
            layout::find(sample, &shape).expect("any row has one cell");
        let first = |test: &dyn Fn(&Row) -> bool| Rows::new(sample, 1, dialect).filled().find(test);
        let row = first(&|row| header.map_or(row.filled() > 1, |line| row.line == line))
            .or_else(|| first(&|_| true))
            .ok_or_else(|| Error::Input(format!("{file} has no header row")))?;
        let (header, line): (Vec<_>, _) = (row.trimmed().map(str::to_owned).collect(), row.line);
        let mut seen = hashbrown::HashSet::new();
        if let Some(name) = header.iter().find(|name| !name.is_empty() && !seen.insert(*name)) {
            return Err(fault(&file, line, &format!("two columns are named {name:?}: rename one")));
        }
        drop(seen);
        Ok(Self { header, line, source, dialect })
    }

    /// Calls `visit` with each row below the header. Its input errors get the file and the line.
    /// The column `prose` is taken as it is written.
    pub fn each_row(
        mut self,
        prose: Option<usize>,
        mut visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let file = self.source.name.clone();
        // The start of a row that goes on in a later stretch, and its length when last tried.
        let (mut begun, mut tried, mut line) = (String::new(), 0, 1);
        loop {
            let stretch = self.source.stretch(false)?;
            let text = match stretch {
                Some(text) if begun.is_empty() => text,
                _ => {
                    begun.push_str(stretch.unwrap_or(""));
                    // Trying a long row only when it has doubled keeps the time linear.
                    if stretch.is_some() && begun.len() < 2 * tried {
                        continue;
                    }
                    &begun
                }
            };
            let (mut rows, mut row) = (Rows::new(text, line, self.dialect), Row::default());
            rows.prose = prose;
            let stop = loop {
                match rows.read(&mut row) {
                    Ok(()) if row.line <= self.line => {}
                    Ok(()) => is_record(&row, &self.header, self.dialect)
                        .and_then(|is_record| if is_record { visit(&row) } else { Ok(()) })
                        .map_err(|error| locate(error, &file, row.line))?,
                    Err(stop) => break stop,
                }
            };
            match (stop, stretch) {
                (Stop::End, None) => return Ok(()),
                (Stop::End | Stop::Open, Some(_)) if rows.rest.len() < MAX_ROW => {}
                _ => return Err(unclosed(&file, rows.line)),
            }
            let rest = rows.rest.to_owned();
            (line, tried) = (rows.line, rest.len());
            drop(row);
            begun = rest;
        }
    }
}

/// Whether a row is neither empty nor the header again, as in joined files. Fails if it cannot fit.
fn is_record(row: &Row, header: &[String], dialect: Dialect) -> Result<bool> {
    let refuse = |cause: &str| Err(Error::Input(cause.to_owned()));
    if row.cells.len() > header.len() && row.texts().len() > header.len() {
        return refuse(
            "the row has more cells than the header: put text that holds the separator in \
             quotation marks",
        );
    }
    let fits = |line: &str| line.split('\t').count() == header.len();
    if dialect.separator == b'\t' && row.spans_lines && row.cells.join("\t").split('\n').all(fits) {
        return refuse(
            "quotation marks join lines that could each be a row: remove the marks if they are \
             rows, or else save the file with commas between the cells",
        );
    }
    // In a single column, only a byte-order mark tells the header from a text like it.
    let repeated =
        row.trimmed().eq(header) && (header.len() > 1 || row.cells[0].starts_with('\u{FEFF}'));
    Ok(!repeated && row.trimmed().any(|cell| !cell.is_empty()))
}
