//! Other tools' file formats.

use std::path::PathBuf;

use lexspace::formats::{self, Amounts, Entries};
use lexspace::words::Vocabulary;
use numpy::PyArray1;
use pyo3::prelude::*;

use super::PyEmbedding;
use crate::call::{Resources, options, run};
use crate::counts::PyCounts;
use crate::space::PySpace;
use crate::vocabulary::PyVocabulary;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(write_vectors, module)?)?;
    module.add_function(wrap_pyfunction!(read_vectors, module)?)?;
    module.add_function(wrap_pyfunction!(write_cooccur, module)?)?;
    module.add_function(wrap_pyfunction!(read_cooccur, module)?)?;
    module.add_function(wrap_pyfunction!(write_triples, module)?)?;
    module.add_function(wrap_pyfunction!(read_triples, module)?)
}

/// Values, and their rows and columns, as SciPy takes them.
type Coordinates<'py> = (Bound<'py, PyAny>, (Bound<'py, PyArray1<u32>>, Bound<'py, PyArray1<u32>>));

fn coordinates(py: Python<'_>, Entries { rows, columns, values }: Entries) -> Coordinates<'_> {
    let values = match values {
        Amounts::Whole(values) => PyArray1::from_vec(py, values).into_any(),
        Amounts::Fractional(values) => PyArray1::from_vec(py, values).into_any(),
    };
    (values, (PyArray1::from_vec(py, rows), PyArray1::from_vec(py, columns)))
}

#[pyfunction]
fn write_vectors(
    py: Python<'_>,
    embedding: &PyEmbedding,
    path: PathBuf,
    layout: &str,
) -> PyResult<()> {
    let layout = options(layout)?;
    run(py, Resources::default(), |job| formats::write_vectors(&embedding.0, &path, layout, job))
}

#[pyfunction]
fn read_vectors(py: Python<'_>, path: PathBuf, settings: &str) -> PyResult<PyEmbedding> {
    let settings = options(settings)?;
    run(py, Resources::default(), |job| formats::read_vectors(&path, &settings, job))
        .map(PyEmbedding)
}

#[pyfunction]
fn write_cooccur(
    py: Python<'_>,
    counts: &PyCounts,
    path: PathBuf,
    vocabulary_path: PathBuf,
) -> PyResult<()> {
    run(py, Resources::default(), |job| {
        formats::write_cooccur(&counts.0, &path, &vocabulary_path, job)
    })
}

#[pyfunction]
fn read_cooccur(
    py: Python<'_>,
    path: PathBuf,
    vocabulary_path: PathBuf,
) -> PyResult<(PyVocabulary, Coordinates<'_>)> {
    let (words, entries) =
        run(py, Resources::default(), |job| formats::read_cooccur(&path, &vocabulary_path, job))?;
    Ok((PyVocabulary(words), coordinates(py, entries)))
}

#[derive(FromPyObject)]
enum Matrix<'py> {
    Counts(PyRef<'py, PyCounts>),
    Space(PyRef<'py, PySpace>),
}

#[pyfunction]
fn write_triples(py: Python<'_>, matrix: Matrix<'_>, path: PathBuf) -> PyResult<()> {
    match &matrix {
        Matrix::Counts(counts) => {
            let counts = &counts.0;
            run(py, Resources::default(), |job| formats::write_count_triples(counts, &path, job))
        }
        Matrix::Space(space) => {
            let space = &space.0;
            run(py, Resources::default(), |job| formats::write_space_triples(space, &path, job))
        }
    }
}

#[pyfunction]
fn read_triples<'py>(
    py: Python<'py>,
    path: PathBuf,
    encoding: &str,
) -> PyResult<(PyVocabulary, PyVocabulary, Coordinates<'py>)> {
    let (words, contexts, entries) = run(py, Resources::default(), |job| {
        let (words, contexts, entries) = formats::read_triples(&path, encoding, job)?;
        Ok((Vocabulary::from_words(words, None)?, Vocabulary::from_words(contexts, None)?, entries))
    })?;
    Ok((PyVocabulary(words), PyVocabulary(contexts), coordinates(py, entries)))
}
