//! Tables: delimited files, and columns of text that Arrow has read.

use std::path::PathBuf;
use std::sync::OnceLock;

use lexspace::Error;
use lexspace::metadata::Column;
use lexspace::read::{self, Line, Sink};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::arrays::Given;
use crate::call::{OrRaise, Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::metadata::{Fields, PyColumn, fields};

#[pyfunction]
pub fn read_table(py: Python<'_>, path: PathBuf, encoding: &str, key: &str) -> PyResult<Fields> {
    let columns = run(py, |job| read::read_table(&path, encoding, key, job))?;
    Ok(columns.into_iter().map(|(name, cells)| (name, PyColumn(Column::new(cells)))).collect())
}

/// Rows, titles, comments, header and separator.
type Parts = (Vec<Line>, Vec<Line>, Vec<Line>, Option<Line>, char);

#[pyfunction]
#[pyo3(signature = (path, encoding, separator, width, is_header, sample=false))]
pub fn read_sheet(
    py: Python<'_>,
    path: PathBuf,
    encoding: &str,
    separator: Option<u8>,
    width: usize,
    is_header: Py<PyAny>,
    sample: bool,
) -> PyResult<Parts> {
    let raised = OnceLock::new();
    let test = |cells: &[String]| {
        let answer = Python::attach(|py| is_header.call1(py, (cells,))?.is_truthy(py));
        answer.map_err(|error| raised.set(error)).unwrap_or(false)
    };
    let sheet =
        run(py, |job| read::read_sheet(&path, encoding, separator, width, sample, &test, job));
    let sheet = raised.into_inner().map_or(sheet, Err)?;
    Ok((sheet.rows, sheet.titles, sheet.comments, sheet.header, sheet.separator.into()))
}

#[pyfunction]
pub fn text_column(names: Vec<String>, wanted: Option<&str>) -> PyResult<usize> {
    read::text_column(&names.iter().map(String::as_str).collect::<Vec<_>>(), wanted).or_raise()
}

/// A copy of an Arrow array of strings, which comes as its offsets and its bytes.
struct ArrowStrings {
    offsets: Vec<i64>,
    bytes: Vec<u8>,
}

impl<'py> FromPyObject<'_, 'py> for ArrowStrings {
    type Error = PyErr;

    fn extract(buffers: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (offsets, bytes): (Given<'py, i64>, Given<'py, u8>) = buffers.extract()?;
        Ok(Self { offsets: offsets.as_slice()?.to_vec(), bytes: bytes.as_slice()?.to_vec() })
    }
}

impl ArrowStrings {
    fn texts(&self) -> Option<Vec<&str>> {
        let all = str::from_utf8(&self.bytes).ok()?;
        self.offsets.windows(2).map(|pair| all.get(pair[0] as usize..pair[1] as usize)).collect()
    }
}

/// Some of a file's rows: its name, the first row's number from 1, the texts and the fields.
#[derive(FromPyObject)]
struct RowBatch(String, u64, ArrowStrings, Vec<(String, ArrowStrings)>);

impl RowBatch {
    fn feed(&self, sink: &mut Sink) -> lexspace::Result<()> {
        let Self(file, first, texts, fields) = self;
        let invalid = || Error::Input(format!("{file} has text that is not valid UTF-8"));
        if *first == 1 {
            sink.file(file)?;
        }
        let mut columns = Vec::new();
        for (name, column) in fields {
            if let Some(place) = sink.field_place(name)? {
                columns.push((place, column.texts().ok_or_else(invalid)?));
            }
        }
        for (row, text) in texts.texts().ok_or_else(invalid)?.into_iter().enumerate() {
            sink.record(first + row as u64, false)?;
            for (place, column) in &columns {
                sink.field_at(*place, column[row])?;
            }
            sink.text(text)?;
        }
        Ok(())
    }
}

/// A record for each row of the batches, whose text is about `bytes` long in all.
#[pyfunction]
pub fn read_batches(
    py: Python<'_>,
    batches: Py<PyIterator>,
    layout: &Plain<'_>,
    bytes: usize,
    resources: Resources,
) -> PyResult<(PyCorpus, Fields)> {
    let (layout, raised) = (options(layout)?, OnceLock::new());
    let next = || {
        let batch = Python::attach(|py| {
            batches.bind(py).clone().next().map(|batch| batch?.extract::<RowBatch>()).transpose()
        });
        batch.map_err(|error| raised.set(error)).map_err(|_| Error::Interrupted)
    };
    let built = run_with(py, resources, |job| {
        read::build(layout, bytes, job, |sink| {
            while let Some(batch) = next()? {
                batch.feed(sink)?;
            }
            Ok(())
        })
    });
    let (corpus, metadata) = raised.into_inner().map_or(built, Err)?;
    Ok((PyCorpus(corpus), fields(metadata)?))
}
