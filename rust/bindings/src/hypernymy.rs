//! The hypernymy model.

use lexspace::Result;
use lexspace::hypernymy::{Hypernymy, Options, Parts, Route, Term};
use lexspace::storage::Store;
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use crate::arrays::{Given, Vector};
use crate::call::{Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::record::PyRecord;
use crate::vocabulary::PyVocabulary;

type NamedRoute = (&'static str, Option<String>, f64);
type Quoted = (u32, Option<u32>, Vec<[String; 2]>);

#[pyclass(frozen, name = "Hypernymy", module = "lexspace._core")]
pub struct PyHypernymy(Hypernymy);

/// Terms as one model reads them.
#[pyclass(frozen, module = "lexspace._core")]
pub struct TermList(Vec<Term>);

#[pymethods]
impl TermList {
    /// Each as it is shown.
    fn names(&self) -> Vec<&str> {
        self.0.iter().map(|term| &*term.name).collect()
    }

    /// What two texts share if they are the same term.
    fn keys(&self) -> Vec<&str> {
        self.0.iter().map(|term| &*term.key).collect()
    }

    /// Whether any word of each is known.
    fn known(&self) -> Vec<bool> {
        self.0.iter().map(|term| term.known).collect()
    }
}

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

    /// The place of the longest other term that each ends in, from the middle of a word.
    fn endings(&self, terms: &TermList) -> Vec<Option<usize>> {
        self.0.endings(&terms.0)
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

    fn phrase_count(&self) -> usize {
        self.0.phrase_count()
    }

    fn min_score(&self) -> f64 {
        self.0.min_score()
    }

    /// If `strict`, a text with no known word is an error.
    fn read(&self, py: Python<'_>, texts: Vec<String>, strict: bool) -> PyResult<TermList> {
        run(py, |job| {
            let read = |text: &String| {
                job.check()?;
                if strict { self.0.term(text) } else { Ok(self.0.read(text)) }
            };
            texts.iter().map(read).collect::<Result<_>>().map(TermList)
        })
    }

    /// How many pairs of terms are stated.
    fn link_count(&self, py: Python<'_>) -> PyResult<usize> {
        run(py, |_| self.0.link_count())
    }

    /// `(narrower, broader, sentences)` for each of them.
    fn links(&self, py: Python<'_>) -> PyResult<Vec<(String, String, u32)>> {
        let name = |term| self.0.name(term).to_owned();
        run(py, |_| {
            Ok(self.0.links()?.iter().map(|&[u, v, count]| (name(u), name(v), count)).collect())
        })
    }

    /// The `k` terms that are most often stated to be kinds of the first of `terms`.
    fn members(&self, py: Python<'_>, terms: &TermList, k: usize) -> PyResult<TermList> {
        let members = |term| self.0.members(term, k);
        run(py, |_| terms.0.first().map_or(Ok(Vec::new()), members).map(TermList))
    }

    /// How many passages the text has, and those that mention each term.
    fn passages<'py>(
        &self,
        py: Python<'py>,
        terms: &TermList,
    ) -> PyResult<(u32, Vec<Vector<'py, u32>>)> {
        let found = run(py, |job| job.map(&terms.0, |term| self.0.passages(term)))?;
        let lists = found.into_iter().map(|passages| PyArray1::from_vec(py, passages));
        Ok((self.0.passage_count(), lists.collect()))
    }

    /// `pairs` holds each pair's two places in `terms` in turn.
    fn score_pairs<'py>(
        &self,
        terms: &TermList,
        pairs: Given<'py, u32>,
        resources: Resources,
    ) -> PyResult<Vector<'py, f64>> {
        let (py, (places, _)) = (pairs.py(), pairs.as_slice()?.as_chunks::<2>());
        let scores = run_with(py, resources, |job| {
            let mut scores = Vec::with_capacity(places.len());
            for batch in places.chunks(1 << 17) {
                let pairs: Vec<_> =
                    batch.iter().map(|pair| pair.map(|at| &terms.0[at as usize])).collect();
                scores.extend(self.0.parts(&pairs, job)?.iter().map(Parts::score));
            }
            Ok(scores)
        })?;
        Ok(PyArray1::from_vec(py, scores))
    }

    /// The answers to each query, as JSON.
    fn search(
        &self,
        queries: &TermList,
        how: &Plain<'_>,
        candidates: Option<&TermList>,
        resources: Resources,
    ) -> PyResult<String> {
        let (py, how, candidates) = (how.py(), options(how)?, candidates.map(|terms| &*terms.0));
        run_with(py, resources, |job| {
            let search = |query| self.0.search(query, &how, candidates, job);
            Ok(json!(queries.0.iter().map(search).collect::<Result<Vec<_>>>()?).to_string())
        })
    }

    /// The score and its parts for each two terms in turn, as JSON.
    fn parts(&self, py: Python<'_>, terms: &TermList) -> PyResult<String> {
        run(py, |job| {
            let pairs: Vec<_> =
                terms.0.as_chunks::<2>().0.iter().map(<[Term; 2]>::each_ref).collect();
            let describe = |parts: &Parts| {
                json!({
                    "score": parts.score(),
                    "as_verbs": parts.as_verbs().is_some(),
                    "form": parts.head_trust(),
                    "ceiling": parts.within.map(|within| within.ceiling()),
                    "membership": parts.membership(),
                    "parts": parts,
                })
            };
            Ok(json!(self.0.parts(&pairs, job)?.iter().map(describe).collect::<Vec<_>>())
                .to_string())
        })
    }

    /// `(route, via, support)` for each part of a pair's support, the strongest first.
    fn routes(&self, py: Python<'_>, narrower: &str, broader: &str) -> PyResult<Vec<NamedRoute>> {
        let name = |term| Some(self.0.name(term).to_owned());
        let describe = |(route, support)| match route {
            Route::Stated => ("stated", None, support),
            Route::Chain(via) => ("chain", name(via), support),
            Route::Similar(via) => ("similar", name(via), support),
            Route::Part(via) => ("part", name(via), support),
        };
        run(py, |_| {
            let Some(broader) = self.0.read(broader).number() else { return Ok(Vec::new()) };
            Ok(self.0.routes(&self.0.read(narrower), broader)?.into_iter().map(describe).collect())
        })
    }

    /// How many sentences and documents state a pair, and `(sentence, source)` for the best.
    fn quotes(&self, py: Python<'_>, narrower: &str, broader: &str) -> PyResult<Quoted> {
        run(py, |_| {
            let [Some(u), Some(v)] = [narrower, broader].map(|text| self.0.read(text).number())
            else {
                return Ok((0, Some(0), Vec::new()));
            };
            let (tally, quotes) = self.0.quotes([u, v])?;
            let quotes = quotes.into_iter().map(|quote| [quote.sentence, quote.source]);
            Ok((tally.sentences, tally.documents, quotes.collect()))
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
