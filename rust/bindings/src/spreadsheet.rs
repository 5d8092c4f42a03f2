//! Rows of Python values as CSV, several times faster than Python's own writer.

use std::fmt::Write;

use lexspace::read::guarded;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

/// What `csv.writer` writes, with text guarded so that a spreadsheet keeps it text.
#[pyfunction]
pub fn csv_lines(rows: &Bound<'_, PyAny>) -> PyResult<String> {
    let mut text = String::new();
    for row in rows.try_iter()? {
        let start = text.len();
        for (column, cell) in row?.try_iter()?.enumerate() {
            let cell = cell?;
            text.push_str(if column > 0 { "," } else { "" });
            if let Ok(string) = cell.cast::<PyString>() {
                push_quoted(&guarded(string.to_str()?), &mut text);
            } else if let Some(Ok(whole)) =
                cell.is_exact_instance_of::<PyInt>().then(|| cell.extract::<i64>())
            {
                write!(text, "{whole}").expect("a string takes anything");
            } else if !cell.is_none() {
                push_quoted(cell.str()?.to_str()?, &mut text);
            }
        }
        // A lone empty cell would read back as no row.
        text.push_str(if text.len() == start { "\"\"\r\n" } else { "\r\n" });
    }
    Ok(text)
}

fn push_quoted(cell: &str, text: &mut String) {
    // Without an early exit, the test compiles to vector comparisons.
    if !cell.bytes().fold(false, |found, byte| found | matches!(byte, b',' | b'"' | b'\r' | b'\n'))
    {
        return text.push_str(cell);
    }
    for part in
        cell.split('"').enumerate().flat_map(|(n, part)| [if n == 0 { "\"" } else { "\"\"" }, part])
    {
        text.push_str(part);
    }
    text.push('"');
}
