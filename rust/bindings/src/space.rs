//! Spaces as data. Queries are in `measure`.

use lexspace::space::Space;
use lexspace::storage::{Pattern, Sparse, Store};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::call::{OrRaise, options};
use crate::record::{PyRecord, owned, view};
use crate::vocabulary::PyVocabulary;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PySpace>()
}

/// A matrix's row offsets and columns, as NumPy holds them.
pub type PatternIn<'py> = (PyReadonlyArray1<'py, u64>, PyReadonlyArray1<'py, u32>);
pub type PatternOut<'py> = (Bound<'py, PyArray1<u64>>, Bound<'py, PyArray1<u32>>);

pub fn pattern_in((offsets, columns): &PatternIn<'_>, width: usize) -> PyResult<Pattern> {
    Pattern::new(owned(offsets), owned(columns), width).or_raise()
}

pub fn pattern_out<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<PatternOut<'py>> {
    Ok((view(py, pattern.offsets())?, view(py, &pattern.columns)?))
}

#[pyclass(frozen, name = "Space", module = "lexspace._core")]
pub struct PySpace(pub Space);

#[pymethods]
impl PySpace {
    #[new]
    fn new(
        words: &PyVocabulary,
        contexts: &PyVocabulary,
        pattern: PatternIn<'_>,
        values: PyReadonlyArray1<'_, f32>,
        settings: &str,
    ) -> PyResult<Self> {
        let matrix =
            Sparse { pattern: pattern_in(&pattern, contexts.0.len())?, values: owned(&values) };
        Space::new(words.0.clone(), contexts.0.clone(), matrix, options(settings)?)
            .or_raise()
            .map(Self)
    }

    fn words(&self) -> PyVocabulary {
        PyVocabulary(self.0.words.clone())
    }

    fn contexts(&self) -> PyVocabulary {
        PyVocabulary(self.0.contexts.clone())
    }

    fn settings(&self) -> String {
        self.0.settings.to_string()
    }

    fn cells(&self) -> usize {
        self.0.matrix.pattern.cells()
    }

    fn pattern<'py>(&self, py: Python<'py>) -> PyResult<PatternOut<'py>> {
        pattern_out(py, &self.0.matrix.pattern)
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        view(py, &self.0.matrix.values)
    }

    fn cell(&self, row: usize, column: u32) -> PyResult<f32> {
        let matrix = &self.0.matrix;
        let place = matrix.pattern.find(row, column).or_raise()?;
        place.map_or(Ok(0.0), |place| Ok(matrix.values.get(place..place + 1).or_raise()?[0]))
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(record: &PyRecord) -> PyResult<Self> {
        Space::restore(&record.0).or_raise().map(Self)
    }
}
