//! Word senses.

use lexspace::dense::Embedding;
use lexspace::senses::{Line, Senses, Text};
use lexspace::storage::Store;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::call::{OrRaise, Resources, options, run};
use crate::corpus::PyCorpus;
use crate::record::{PyRecord, view};

type Vector<'py, T> = Bound<'py, PyArray1<T>>;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PySenses>()
}

#[pyclass(frozen, name = "Senses", module = "lexspace._core")]
struct PySenses(Senses);

#[pymethods]
impl PySenses {
    #[staticmethod]
    fn induce(
        py: Python<'_>,
        corpus: &PyCorpus,
        embedding: &PyRecord,
        rows: Vec<u32>,
        how: &str,
        resources: Resources,
    ) -> PyResult<Self> {
        let (how, embedding) = (options(how)?, Embedding::restore(&embedding.0).or_raise()?);
        run(py, resources, |job| Senses::induce(&corpus.0, &embedding, rows, how, job)).map(Self)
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
        let vectors = run(py, Resources::default(), |job| self.0.vectors(pull, job))?;
        Ok(PyArray1::from_vec(py, vectors))
    }

    /// The embedding's rows for the words of each document.
    fn documents(&self, py: Python<'_>, corpus: &PyCorpus, terms: &str) -> PyResult<Vec<Vec<u32>>> {
        let terms = options(terms)?;
        run(py, Resources::default(), |job| {
            let text = Text::new(&corpus.0, &terms, &self.0.embedding.words, job)?;
            (0..corpus.0.document_count()).map(|document| text.document(document)).collect()
        })
    }

    fn probabilities(
        &self,
        py: Python<'_>,
        queries: Vec<(usize, Vec<u32>, Vec<u32>)>,
    ) -> PyResult<Vec<Vec<f32>>> {
        run(py, Resources::default(), |job| self.0.probabilities(&queries, job))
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
        run(py, Resources::default(), |job| {
            let text = self.0.text(&corpus.0, job)?;
            let found = self.0.occurrences(&text, words.0..words.1, sense, limit, job)?.into_iter();
            let shown = found.map(|it| {
                job.check()?;
                Ok((it.sense, it.probability, text.line(it.position, width)?))
            });
            shown.collect()
        })
    }

    fn relabel(
        &self,
        py: Python<'_>,
        corpus: &PyCorpus,
        names: Vec<String>,
        resources: Resources,
    ) -> PyResult<PyCorpus> {
        run(py, resources, |job| self.0.relabel(&self.0.text(&corpus.0, job)?, &names, job))
            .map(PyCorpus)
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        py.detach(|| Senses::restore(&record.0)).or_raise().map(Self)
    }
}
