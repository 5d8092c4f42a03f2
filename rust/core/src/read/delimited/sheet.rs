//! Lists that people type, such as gold sets and word lists, which are read whole.

use std::path::Path;

use super::layout::{self, Layout, Shape};
use super::rows::{Row, Rows};
use super::{open, unclosed};
use crate::read::inner_extension;
use crate::runtime::Job;
use crate::{Error, Result, ensure};

/// A row's line and its trimmed cells, without the empty ones at the end.
pub type Line = (u64, Vec<String>);

pub struct Sheet {
    /// Never empty.
    pub rows: Vec<Line>,
    pub header: Option<Line>,
    /// The rows above the header or, if there is none, the leading rows of one cell.
    pub titles: Vec<Line>,
    /// The comments that are shaped like rows.
    pub comments: Vec<Line>,
    pub separator: u8,
}

/// Reads a list whose rows have at least `width` cells, or as a `sample` only its beginning.
pub fn read_sheet(
    path: &Path,
    encoding: &str,
    separator: Option<u8>,
    width: usize,
    sample: bool,
    is_header: &dyn Fn(&[String]) -> bool,
    job: &Job,
) -> Result<Sheet> {
    let (mut source, mut text) = (open(path, encoding, job)?, String::new());
    while let Some(stretch) = source.stretch(sample)? {
        text.push_str(stretch);
        if sample {
            break;
        }
    }
    let file = &source.name;
    let usual = if inner_extension(path) == "csv" { b',' } else { b'\t' };
    let shape =
        Shape { separator, usual, width, is_list: true, is_header: &|row| is_header(&row.texts()) };
    let Layout { dialect, header } = layout::find(&text, &shape).ok_or_else(|| {
        Error::Input(format!(
            "{file}: found no rows of {width} or more cells between tabs, semicolons, commas or \
             spaces; if another character separates them, name it with separator="
        ))
    })?;

    let (mut split, mut rows, mut comments) =
        (Rows::new(&text, 1, dialect), Vec::new(), Vec::new());
    for row in split.filled() {
        job.check()?;
        if row.is_comment {
            comments.push(without_marks(&row))
        } else {
            rows.push((row.line, row.texts()))
        }
    }
    if !split.rest.is_empty() {
        return Err(unclosed(file, split.line));
    }
    let usual_width = rows.last().map_or(0, |(_, cells)| cells.len());
    comments.retain(|(_, cells)| cells.len() == usual_width && usual_width > 1);

    let is_wide = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let first =
        rows.iter().position(|(line, cells)| header.map_or(is_wide(cells), |at| at == *line));
    let titles = rows.drain(..first.unwrap_or(0)).collect();
    let header = if header.is_some() {
        let header = rows.remove(0);
        rows.retain(|(_, cells)| *cells != header.1);
        Some(header)
    } else {
        // A comment in prose splits at its spaces too, so it cannot be told from a header.
        let top = rows.first().filter(|_| dialect.separator != b' ').map_or(0, |(line, _)| *line);
        comments.iter().rfind(|(line, cells)| *line < top && is_header(cells)).cloned()
    };
    ensure!(!rows.is_empty(), Input, "{file} has no rows");
    Ok(Sheet { rows, header, titles, comments, separator: dialect.separator })
}

/// A comment's cells. Its quotation marks need not pair up, so they enclose nothing.
fn without_marks(comment: &Row) -> Line {
    (comment.line, comment.texts().iter().map(|cell| cell.replace('"', "")).collect())
}
