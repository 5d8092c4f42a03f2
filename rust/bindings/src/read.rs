//! Making corpora from files and from arrays of ids.

use std::path::PathBuf;

use lexspace::corpus::Corpus;
use lexspace::read;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::arrays::Given;
use crate::call::{Plain, Resources, options, run_with};
use crate::corpus::PyCorpus;
use crate::metadata::{Fields, fields};

#[pyfunction]
pub fn read_files(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    how: &Plain<'_>,
    resources: Resources,
) -> PyResult<(PyCorpus, Fields)> {
    let how = options(how)?;
    let (corpus, metadata) = run_with(py, resources, |job| read::read_files(&paths, &how, job))?;
    Ok((PyCorpus(corpus), fields(metadata)?))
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
