//! Other tools' file formats.

use std::path::PathBuf;

use lexspace::formats::{self, Amounts, Entries};

use numpy::PyArray1;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::arrays::Vector;
use crate::call::{Plain, options, run};
use crate::counts::PyCounts;
use crate::embedding::PyEmbedding;
use crate::space::PySpace;
use crate::vocabulary::PyVocabulary;

/// Values, and their rows and columns, as SciPy takes them.
type Coordinates<'py> = (Bound<'py, PyAny>, (Vector<'py, u32>, Vector<'py, u32>));

fn coordinates(py: Python<'_>, Entries { rows, columns, values }: Entries) -> Coordinates<'_> {
    let values = match values {
        Amounts::Whole(values) => PyArray1::from_vec(py, values).into_any(),
        Amounts::Fractional(values) => PyArray1::from_vec(py, values).into_any(),
    };
    (values, (PyArray1::from_vec(py, rows), PyArray1::from_vec(py, columns)))
}

#[pyfunction]
pub fn write_vectors(
    py: Python<'_>,
    embedding: &PyEmbedding,
    path: PathBuf,
    layout: &Plain<'_>,
) -> PyResult<()> {
    let layout = options(layout)?;
    run(py, |job| formats::write_vectors(&embedding.0, &path, layout, job))
}

#[pyfunction]
pub fn read_vectors(py: Python<'_>, path: PathBuf, settings: &Plain<'_>) -> PyResult<PyEmbedding> {
    let settings = options(settings)?;
    let (embedding, cut) = run(py, |job| formats::read_vectors(&path, &settings, job))?;
    if let Some(first) = cut.first() {
        let message = format!(
            "{}: left out {} word(s) cut off within a character, such as {first:?}. If the file is \
             in another encoding, set encoding=",
            path.display(),
            cut.len()
        );
        let category = py.get_type::<PyUserWarning>();
        py.import("warnings")?.call_method1("warn", (message, category, 3))?;
    }
    Ok(PyEmbedding(embedding))
}

#[pyfunction]
pub fn write_cooccur(
    py: Python<'_>,
    counts: &PyCounts,
    path: PathBuf,
    vocabulary_path: PathBuf,
) -> PyResult<()> {
    run(py, |job| formats::write_cooccur(&counts.0, &path, &vocabulary_path, job))
}

#[pyfunction]
pub fn read_cooccur(
    py: Python<'_>,
    path: PathBuf,
    vocabulary_path: PathBuf,
) -> PyResult<(PyVocabulary, Coordinates<'_>)> {
    let (words, entries) = run(py, |job| formats::read_cooccur(&path, &vocabulary_path, job))?;
    Ok((PyVocabulary(words), coordinates(py, entries)))
}

#[derive(FromPyObject)]
pub enum Matrix {
    Counts(Py<PyCounts>),
    Space(Py<PySpace>),
}

#[pyfunction]
pub fn write_triples(py: Python<'_>, matrix: Matrix, path: PathBuf) -> PyResult<()> {
    run(py, |job| match &matrix {
        Matrix::Counts(counts) => formats::write_count_triples(&counts.get().0, &path, job),
        Matrix::Space(space) => formats::write_space_triples(&space.get().0, &path, job),
    })
}

#[pyfunction]
pub fn read_triples<'py>(
    py: Python<'py>,
    path: PathBuf,
    encoding: &str,
) -> PyResult<(PyVocabulary, PyVocabulary, Coordinates<'py>)> {
    let (words, contexts, entries) = run(py, |job| formats::read_triples(&path, encoding, job))?;
    Ok((PyVocabulary(words), PyVocabulary(contexts), coordinates(py, entries)))
}
