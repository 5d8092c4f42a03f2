//! The hypernymy model.

use lexspace::hypernymy::{Hypernymy, Options};
use lexspace::storage::Store;
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use crate::arrays::{Given, Vector, slice};
use crate::call::{OrRaise, Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::record::PyRecord;
use crate::vocabulary::PyVocabulary;

#[pyclass(frozen, name = "Hypernymy", module = "lexspace._core")]
pub struct PyHypernymy(Hypernymy);

#[pymethods]
impl PyHypernymy {
    #[staticmethod]
    fn fit(
        py: Python<'_>,
        corpus: &PyCorpus,
        how: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Self> {
        let how = options(how)?;
        run_with(py, resources, |job| Hypernymy::fit(&corpus.0, how, job)).map(Self)
    }

    #[staticmethod]
    fn english_patterns() -> Vec<(String, f32)> {
        Options::english_patterns()
    }

    fn words(&self) -> PyVocabulary {
        PyVocabulary(self.0.words().clone())
    }

    fn settings(&self) -> String {
        json!(self.0.settings).to_string()
    }

    fn link_count(&self) -> usize {
        self.0.link_count()
    }

    /// Each link's two ids and its number of matches in turn.
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u32>> {
        let links = run(py, |_| self.0.links())?;
        Ok(PyArray1::from_vec(py, links.into_flattened()))
    }

    /// `pairs` holds each pair's two ids in turn.
    fn score_pairs<'py>(
        &self,
        pairs: Given<'py, u32>,
        resources: Resources,
    ) -> PyResult<Vector<'py, f64>> {
        let (py, (pairs, _)) = (pairs.py(), pairs.as_slice()?.as_chunks());
        let parts = run_with(py, resources, |job| self.0.parts(pairs, job))?;
        Ok(PyArray1::from_iter(py, parts.iter().map(|it| it.score())))
    }

    fn search(
        &self,
        py: Python<'_>,
        word: u32,
        role: &Plain<'_>,
        k: usize,
        candidates: Option<Given<'_, u32>>,
        resources: Resources,
    ) -> PyResult<Vec<(&str, f64)>> {
        let (role, candidates) = (options(role)?, slice(&candidates)?);
        let hits = run_with(py, resources, |job| self.0.search(word, role, k, candidates, job))?;
        Ok(hits
            .iter()
            .map(|hit| (self.0.words().words().get(hit.id as usize), hit.score))
            .collect())
    }

    /// A pair's score, its parts and its routes, as JSON.
    fn explain(&self, py: Python<'_>, pair: [u32; 2]) -> PyResult<String> {
        run(py, |job| {
            let (parts, routes) = (self.0.parts(&[pair], job)?[0], self.0.routes(pair)?);
            Ok(json!({ "score": parts.score(), "parts": parts, "routes": routes }).to_string())
        })
    }

    /// A pair's number of matches, and `(sentence, source)` for the best of them.
    fn quotes(&self, pair: [u32; 2]) -> PyResult<(u32, Vec<(String, String)>)> {
        let (matches, quotes) = self.0.quotes(pair).or_raise()?;
        Ok((matches, quotes.into_iter().map(|it| (it.sentence, it.source)).collect()))
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}
