//! A thesaurus and its queries.

use lexspace::storage::Store;
use lexspace::thesaurus::{Listing, Phrases, Shared, Thesaurus};
use pyo3::prelude::*;

use crate::arrays::{Given, slice};
use crate::call::{Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::counts::PyLocated;
use crate::record::PyRecord;
use crate::vocabulary::PyVocabulary;

#[pyclass(frozen, name = "Thesaurus", module = "lexspace._core")]
pub struct PyThesaurus(Thesaurus);

#[pymethods]
impl PyThesaurus {
    /// `phrases` is a list, or what a count has located.
    #[staticmethod]
    fn count(
        py: Python<'_>,
        corpus: &PyCorpus,
        how: &Plain<'_>,
        phrases: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Self> {
        let phrases = match phrases.cast::<PyLocated>() {
            Ok(located) => Phrases::Located(located.get().0.clone()),
            Err(_) => Phrases::Typed(phrases.extract::<Vec<String>>()?.into_iter().collect()),
        };
        let how = options(how)?;
        run_with(py, resources, |job| Thesaurus::new(&corpus.0, how, phrases, job)).map(Self)
    }

    fn entries(&self) -> PyVocabulary {
        PyVocabulary(self.0.entries.clone())
    }

    fn headwords(&self) -> PyVocabulary {
        PyVocabulary(self.0.headwords())
    }

    fn settings(&self) -> String {
        serde_json::json!(self.0.options).to_string()
    }

    /// `corpus` is needed only for phrases that have no stored row. `among` is the rows to search,
    /// and whether to filter the answers.
    fn neighbors(
        &self,
        py: Python<'_>,
        queries: Vec<String>,
        corpus: Option<&PyCorpus>,
        k: usize,
        among: (Option<Given<'_, u32>>, bool),
        resources: Resources,
    ) -> PyResult<Vec<Listing>> {
        let (candidates, filtered) = among;
        let (candidates, corpus) = (slice(&candidates)?, corpus.map(|corpus| &corpus.0));
        run_with(py, resources, |job| {
            self.0.neighbors(&queries, corpus, k, candidates, filtered, job)
        })
    }

    fn score_pairs(
        &self,
        py: Python<'_>,
        pairs: Vec<[String; 2]>,
        corpus: Option<&PyCorpus>,
        strict: bool,
        resources: Resources,
    ) -> PyResult<Vec<f64>> {
        let corpus = corpus.map(|corpus| &corpus.0);
        run_with(py, resources, |job| self.0.score_pairs(&pairs, corpus, strict, job))
    }

    /// The two entries' names, their score, and the contexts of either.
    fn compare(
        &self,
        py: Python<'_>,
        first: &str,
        second: &str,
        corpus: Option<&PyCorpus>,
    ) -> PyResult<((String, String), f64, Vec<Shared>)> {
        let corpus = corpus.map(|corpus| &corpus.0);
        run(py, |job| {
            let (first, second) =
                (self.0.entry(first, corpus, job)?, self.0.entry(second, corpus, job)?);
            let (score, contexts) = self.0.compare(&first, &second);
            Ok(((first.name().to_owned(), second.name().to_owned()), score, contexts))
        })
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}
