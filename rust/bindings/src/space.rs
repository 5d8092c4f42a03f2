//! Spaces as data. Queries are in `measure`.

use lexspace::space::Space;
use lexspace::storage::{Sparse, Store};
use pyo3::prelude::*;

use crate::arrays::{Given, PatternIn, PatternOut, Vector, owned, pattern_in, pattern_out, view};
use crate::call::{OrRaise, Plain, options, run};
use crate::counts::PyCounts;
use crate::record::PyRecord;
use crate::vocabulary::PyVocabulary;

#[pyclass(frozen, name = "Space", module = "lexspace._core")]
pub struct PySpace(pub Space);

#[pymethods]
impl PySpace {
    #[new]
    fn new(
        words: &PyVocabulary,
        contexts: &PyVocabulary,
        pattern: PatternIn<'_>,
        values: Given<'_, f32>,
        settings: &Plain<'_>,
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

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, f32>> {
        view(py, &self.0.matrix.values)
    }

    fn cell(&self, row: usize, column: u32) -> PyResult<f32> {
        self.0.matrix.get(row, column).or_raise()
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    fn store_packed(&self, py: Python<'_>, counts: &PyCounts) -> PyResult<Option<PyRecord>> {
        Ok(run(py, |job| self.0.store_packed(&counts.0, job))?.map(PyRecord))
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}
