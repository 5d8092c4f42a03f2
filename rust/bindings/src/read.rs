//! Making corpora from files and from arrays of ids.

use std::path::PathBuf;

use lexspace::corpus::Corpus;
use lexspace::read::{self, Metadata};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::arrays::{Given, Vector, view};
use crate::call::{Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;

/// The fields of the records that were read, converted only if they are asked for.
#[pyclass(frozen, name = "Fields", module = "lexspace._core")]
pub struct PyFields(Metadata);

#[pymethods]
impl PyFields {
    fn names(&self) -> Vec<&str> {
        self.0.fields.iter().map(|(name, _)| name.as_str()).collect()
    }

    fn values(&self, field: usize) -> Vec<&str> {
        self.0.fields[field].1.iter().collect()
    }

    fn document_records<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u64>> {
        view(py, &self.0.document_records)
    }
}

#[pyfunction]
pub fn read_files(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    how: &Plain<'_>,
    resources: Resources,
) -> PyResult<(PyCorpus, PyFields)> {
    let how = options(how)?;
    let (corpus, fields) = run_with(py, resources, |job| read::read_files(&paths, &how, job))?;
    Ok((PyCorpus(corpus), PyFields(fields)))
}

#[pyfunction]
pub fn read_table(
    py: Python<'_>,
    path: PathBuf,
    encoding: &str,
    key: &str,
) -> PyResult<Vec<Vec<String>>> {
    run(py, |job| read::read_table(&path, encoding, key, job))
}

#[pyfunction]
#[pyo3(signature = (path, encoding = "utf-8"))]
pub fn read_lines(py: Python<'_>, path: PathBuf, encoding: &str) -> PyResult<Vec<String>> {
    run(py, |job| read::read_lines(&path, encoding, job))
}

/// Documents of token ids: document `i` is `ids[bounds[i]..bounds[i + 1]]`.
#[pyfunction]
pub fn read_ids(
    py: Python<'_>,
    ids: Given<'_, u32>,
    bounds: Given<'_, u64>,
    words: Vec<PyBackedStr>,
    resources: Resources,
) -> PyResult<PyCorpus> {
    let (ids, bounds) = (ids.as_slice()?, bounds.as_slice()?);
    let words = words.iter().collect();
    run_with(py, resources, |job| Corpus::from_ids(ids, bounds, words, job)).map(PyCorpus)
}
