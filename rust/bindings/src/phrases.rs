//! Phrases: locating a list of them, and finding a text's own.

use std::collections::HashMap;

use lexspace::corpus::Terms;
use lexspace::phrases::PhraseList;
use lexspace::phrases::find::{Candidate, LONGEST};
use lexspace::words::singular;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::Vector;
use crate::call::{Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::vocabulary::PyVocabulary;

#[pyclass(frozen, module = "lexspace._core")]
pub struct Phrases;

/// The phrases' names, and each occurrence's phrase, first token and number of tokens.
type Occurrences<'py> = (Vec<String>, Vector<'py, u32>, Vector<'py, u64>, Vector<'py, u32>);

/// The candidates' names, their words, and an array for each other thing that is known of them.
type Candidates<'py> = (Vec<String>, Vector<'py, i64>, HashMap<&'static str, Vector<'py, f64>>);

#[pymethods]
impl Phrases {
    #[staticmethod]
    fn locate<'py>(
        py: Python<'py>,
        corpus: &PyCorpus,
        phrases: Vec<String>,
        terms: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Occurrences<'py>> {
        let (corpus, terms): (_, Terms) = (&corpus.0, options(terms)?);
        let located = run_with(py, resources, |job| {
            PhraseList::typed(corpus, &phrases.iter().collect(), &terms, job)?.locate(corpus, job)
        })?;
        let found = || located.occurrences.iter();
        Ok((
            located.names.iter().map(str::to_owned).collect(),
            PyArray1::from_iter(py, found().map(|found| found.phrase)),
            PyArray1::from_iter(py, found().map(|found| found.start)),
            PyArray1::from_iter(py, found().map(|found| found.length)),
        ))
    }

    /// The corpus with each phrase as one token, and `words` followed by the phrases that occur
    /// and that it lacks.
    #[staticmethod]
    fn join(
        py: Python<'_>,
        corpus: &PyCorpus,
        phrases: Vec<String>,
        words: &PyVocabulary,
        terms: &Plain<'_>,
    ) -> PyResult<(PyCorpus, PyVocabulary)> {
        let (corpus, words, terms): (_, _, Terms) = (&corpus.0, &words.0, options(terms)?);
        run(py, |job| {
            let list = PhraseList::typed(corpus, &phrases.iter().collect(), &terms, job)?;
            let text = corpus.joining(&list.locate(corpus, job)?, job)?;
            Ok((PyCorpus(text), PyVocabulary(list.rows(corpus, words, 1, job)?.after(words)?)))
        })
    }

    #[staticmethod]
    fn candidates<'py>(
        py: Python<'py>,
        corpus: &PyCorpus,
        how: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Candidates<'py>> {
        let how = options(how)?;
        let found = run_with(py, resources, |job| corpus.0.candidates(&how, job))?;
        let columns =
            COLUMNS.map(|(name, value)| (name, PyArray1::from_iter(py, found.iter().map(value))));
        let words = found.iter().flat_map(|candidate| {
            (0..LONGEST).map(|place| candidate.words.get(place).map_or(-1, |&word| word.into()))
        });
        let words = PyArray1::from_iter(py, words);
        Ok((found.into_iter().map(|candidate| candidate.name).collect(), words, columns.into()))
    }

    /// Each English plural as its singular.
    #[staticmethod]
    fn singulars(words: Vec<String>) -> Vec<String> {
        words.into_iter().map(|word| singular(&word).into_owned()).collect()
    }

    #[staticmethod]
    fn in_passages<'py>(
        py: Python<'py>,
        corpus: &PyCorpus,
        names: Vec<String>,
        weights: Vec<f32>,
        share: f64,
        terms: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Vector<'py, u64>> {
        let (corpus, terms): (_, Terms) = (&corpus.0, options(terms)?);
        let frequencies = run_with(py, resources, |job| {
            let list = PhraseList::named(corpus, &names.iter().collect(), &terms, job)?;
            list.in_passages(corpus, &weights, share, job)
        })?;
        Ok(PyArray1::from_vec(py, frequencies))
    }
}

type Column = (&'static str, fn(&Candidate) -> f64);

const COLUMNS: [Column; 16] = [
    ("frequency", |term| term.evidence.frequency as f64),
    ("documents", |term| term.evidence.documents as f64),
    ("whole", |term| term.evidence.whole as f64),
    ("closed", |term| term.evidence.closed as f64),
    ("opened", |term| term.evidence.opened as f64),
    ("capitalized", |term| term.evidence.capitalized as f64),
    ("numbered", |term| term.evidence.numbered as f64),
    ("repeated", |term| term.evidence.repeated as f64),
    ("roots", |term| term.evidence.roots),
    ("clutter", |term| term.evidence.clutter()),
    ("joint", |term| f64::from(term.joint as u8)),
    ("nested", |term| term.nested as f64),
    ("verbal", |term| term.verbal),
    ("leading", |term| term.evidence.leading as f64),
    ("cohesion", |term| term.cohesion),
    ("dice", |term| term.dice),
];
