//! Corpora as data. Making one is in `read`, counting in `counts`.

use lexspace::corpus::{Corpus, Query, Terms};
use lexspace::storage::Store;
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{OrRaise, Resources, options, run};
use crate::record::{PyRecord, view};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyCorpus>()
}

#[pyclass(frozen, name = "Corpus", module = "lexspace._core")]
pub struct PyCorpus(pub Corpus);

/// Left, word, right, source, document.
type Line = (String, String, String, String, usize);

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

    fn files(&self) -> Vec<&str> {
        self.0.files.iter().collect()
    }

    fn document_files<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u32>>> {
        view(py, &self.0.document_files)
    }

    fn document_lines(&self, py: Python<'_>, document: usize) -> PyResult<Vec<String>> {
        run(py, Resources::default(), |_| {
            let bounds = self.0.documents.get(document..document + 2)?;
            (bounds[0] as usize..bounds[1] as usize)
                .map(|line| self.0.text(self.0.line_span(line)?))
                .collect()
        })
    }

    fn select(&self, py: Python<'_>, documents: Vec<usize>) -> PyResult<Self> {
        run(py, Resources::default(), |job| self.0.select(&documents, job)).map(Self)
    }

    #[staticmethod]
    fn concat(
        py: Python<'_>,
        corpora: Vec<Bound<'_, Self>>,
        resources: Resources,
    ) -> PyResult<Self> {
        let corpora: Vec<_> = corpora.iter().map(|corpus| &corpus.get().0).collect();
        run(py, resources, |job| Corpus::concat(&corpora, job)).map(Self)
    }

    /// The distinct words that these terms give.
    fn term_keys(&self, py: Python<'_>, terms: &str) -> PyResult<Vec<String>> {
        let terms: Terms = options(terms)?;
        run(py, Resources::default(), |job| {
            Ok(self.0.term_table(&terms, job)?.keys.iter().map(str::to_owned).collect())
        })
    }

    fn concordance(&self, py: Python<'_>, query: &str) -> PyResult<Vec<Line>> {
        let query: Query = options(query)?;
        let hits = run(py, Resources::default(), |job| self.0.concordance(&query, job))?;
        Ok(hits
            .into_iter()
            .map(|hit| (hit.left, hit.word, hit.right, hit.source, hit.document))
            .collect())
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        py.detach(|| Corpus::restore(&record.0)).or_raise().map(Self)
    }
}
