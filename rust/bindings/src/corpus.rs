//! Corpora as data. Making one is in `read`, counting in `counts`.

use lexspace::corpus::{Corpus, Terms};
use lexspace::storage::Store;
use pyo3::prelude::*;
use serde_json::json;

use crate::arrays::{Vector, view};
use crate::call::{Plain, Resources, options, run, run_with, unchanged};
use crate::record::PyRecord;

#[pyclass(frozen, name = "Corpus", module = "lexspace._core")]
pub struct PyCorpus(pub Corpus);

#[pymethods]
impl PyCorpus {
    fn __len__(&self) -> usize {
        self.0.document_count()
    }

    fn describe(&self) -> String {
        let corpus = &self.0;
        let (tokens, lines, documents) =
            (corpus.tokens.len(), corpus.line_count(), corpus.document_count());
        json!({
            "tokens": tokens, "lines": lines, "documents": documents,
            "split": corpus.split, "layers": corpus.layers, "wrapped": corpus.wrapped,
        })
        .to_string()
    }

    fn files(&self) -> PyResult<Vec<&str>> {
        Ok(unchanged(&self.0.files)?.iter().collect())
    }

    fn document_files<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u32>> {
        view(py, &self.0.document_files)
    }

    fn document_lines(&self, py: Python<'_>, document: usize) -> PyResult<Vec<String>> {
        run(py, |job| self.0.document_text(document, job))
    }

    fn select(&self, py: Python<'_>, documents: Vec<usize>) -> PyResult<Self> {
        run(py, |job| self.0.select(&documents, job)).map(Self)
    }

    #[staticmethod]
    fn concat(
        py: Python<'_>,
        corpora: Vec<Bound<'_, Self>>,
        resources: Resources,
    ) -> PyResult<Self> {
        let corpora: Vec<_> = corpora.iter().map(|corpus| &corpus.get().0).collect();
        run_with(py, resources, |job| Corpus::concat(&corpora, job)).map(Self)
    }

    /// The distinct words that these terms give.
    fn term_keys(&self, py: Python<'_>, terms: &Plain<'_>) -> PyResult<Vec<String>> {
        let terms: Terms = options(terms)?;
        run(py, |job| {
            Ok(self.0.term_table(&terms, job)?.listed().iter().map(str::to_owned).collect())
        })
    }

    fn document_numbers(&self, py: Python<'_>) -> PyResult<Vec<u64>> {
        run(py, |_| (0..self.0.document_count()).map(|place| self.0.number_of(place)).collect())
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}
