//! Phrases: locating a list of them, and finding a text's own.

use lexspace::corpus::Terms;
use lexspace::phrases::PhraseList;
use pyo3::prelude::*;

use crate::arrays::Vector;
use crate::call::{Plain, Resources, options, run_with};
use crate::corpus::PyCorpus;

#[pyclass(frozen, module = "lexspace._core")]
pub struct Phrases;

/// The phrases' names, and each occurrence's phrase, first token and number of tokens.
type Occurrences<'py> = (Vec<String>, Vector<'py, u32>, Vector<'py, u64>, Vector<'py, u32>);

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
            numpy::PyArray1::from_iter(py, found().map(|found| found.phrase)),
            numpy::PyArray1::from_iter(py, found().map(|found| found.start)),
            numpy::PyArray1::from_iter(py, found().map(|found| found.length)),
        ))
    }
}
