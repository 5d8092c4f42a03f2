//! Documents that repeat or resemble each other.

use lexspace::copies;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Given, Vector};
use crate::call::{Resources, run, run_with};
use crate::corpus::PyCorpus;

#[pyfunction]
pub fn find_originals<'py>(
    corpus: &PyCorpus,
    groups: Given<'py, u32>,
    shortest: u32,
    resources: Resources,
) -> PyResult<(Vector<'py, u32>, usize)> {
    let (py, groups) = (groups.py(), groups.as_slice()?);
    let (found, marked) =
        run_with(py, resources, |job| copies::originals(&corpus.0, groups, shortest, job))?;
    Ok((PyArray1::from_vec(py, found), marked))
}

#[pyfunction]
pub fn cut_to_comments<'py>(
    corpus: &PyCorpus,
    originals: Given<'py, u32>,
    resources: Resources,
) -> PyResult<(PyCorpus, Vector<'py, u32>)> {
    let (py, originals) = (originals.py(), originals.as_slice()?);
    let (cut, comments) =
        run_with(py, resources, |job| copies::cut_to_comments(&corpus.0, originals, job))?;
    Ok((PyCorpus(cut), PyArray1::from_vec(py, comments)))
}

/// The pairs as one flat array.
#[pyfunction]
pub fn link_documents<'py>(
    corpus: &PyCorpus,
    counted: Given<'py, bool>,
) -> PyResult<Vector<'py, u32>> {
    let (py, counted) = (counted.py(), counted.as_slice()?);
    let pairs = run(py, |job| copies::links(&corpus.0, counted, job))?;
    Ok(PyArray1::from_vec(py, pairs.into_flattened()))
}
