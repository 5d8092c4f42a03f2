//! Word senses.

use lexspace::senses::{Line, Senses};
use lexspace::storage::Store;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Vector, view};
use crate::call::{Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::record::PyRecord;

#[pyclass(frozen, name = "Senses", module = "lexspace._core")]
pub struct PySenses(Senses);

#[pymethods]
impl PySenses {
    #[staticmethod]
    fn induce(
        py: Python<'_>,
        corpus: &PyCorpus,
        embedding: &PyRecord,
        rows: Vec<u32>,
        how: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Self> {
        let (how, embedding) = (options(how)?, embedding.restore(py)?);
        run_with(py, resources, |job| Senses::induce(&corpus.0, &embedding, rows, how, job))
            .map(Self)
    }

    fn embedding(&self) -> PyRecord {
        PyRecord(self.0.embedding.store())
    }

    fn settings(&self) -> String {
        serde_json::to_string(&self.0.options).expect("options are plain data")
    }

    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u32>> {
        view(py, &self.0.rows)
    }

    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u64>> {
        view(py, &self.0.bounds)
    }

    fn frequencies<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u64>> {
        view(py, &self.0.frequencies)
    }

    fn shares<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, f32>> {
        view(py, &self.0.shares)
    }

    fn description(&self, sense: usize) -> &str {
        self.0.descriptions.get(sense)
    }

    fn vectors<'py>(&self, py: Python<'py>, pull: f32) -> PyResult<Vector<'py, f32>> {
        let vectors = run(py, |job| self.0.vectors(pull, job))?;
        Ok(PyArray1::from_vec(py, vectors))
    }

    /// The embedding's rows for the words of each document.
    fn documents(
        &self,
        py: Python<'_>,
        corpus: &PyCorpus,
        terms: &Plain<'_>,
    ) -> PyResult<Vec<Vec<u32>>> {
        let terms = options(terms)?;
        run(py, |job| self.0.documents(&corpus.0, &terms, job))
    }

    fn probabilities(
        &self,
        py: Python<'_>,
        queries: Vec<(usize, Vec<u32>, Vec<u32>)>,
    ) -> PyResult<Vec<Vec<f32>>> {
        run(py, |job| self.0.probabilities(&queries, job))
    }

    fn concordance(
        &self,
        py: Python<'_>,
        corpus: &PyCorpus,
        words: (usize, usize),
        sense: Option<usize>,
        width: usize,
        limit: usize,
    ) -> PyResult<Vec<(usize, f32, Line)>> {
        run(py, |job| self.0.concordance(&corpus.0, words.0..words.1, sense, width, limit, job))
    }

    fn relabel(
        &self,
        py: Python<'_>,
        corpus: &PyCorpus,
        names: Vec<String>,
        resources: Resources,
    ) -> PyResult<PyCorpus> {
        run_with(py, resources, |job| self.0.relabel(&corpus.0, &names, job)).map(PyCorpus)
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}
