//! Vocabularies, languages and the words of a query.

use lexspace::corpus::Terms;
use lexspace::storage::Store;
use lexspace::words::{self, Language, Spelling, Vocabulary};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use crate::arrays::{Given, Vector, view};
use crate::call::{OrRaise, Plain, options, raise, run, unchanged};
use crate::corpus::PyCorpus;
use crate::record::PyRecord;

/// The text of a Python object that has to be a word.
pub fn as_word<'a>(word: &'a Bound<'_, PyAny>) -> PyResult<&'a str> {
    match word.cast::<PyString>() {
        Ok(text) => text.to_str().or_else(|_| {
            let problem = "has half a character (a lone surrogate): check how it was decoded";
            Err(raise("InputError", format!("{} {problem}", word.repr()?)))
        }),
        Err(_) => {
            let remedy = match word.hasattr("__len__")? {
                true => "give one word, or give a vector to an Embedding",
                false => "convert codes with map(str, codes)",
            };
            let given = in_brief(word)?;
            Err(raise("UsageError", format!("a word must be a string, not {given}: {remedy}")))
        }
    }
}

/// A caller's value as a message shows it.
fn in_brief(value: &Bound<'_, PyAny>) -> PyResult<String> {
    value.py().import("lexspace.errors")?.call_method1("in_brief", (value,))?.extract()
}

#[pyclass(frozen, name = "Vocabulary", module = "lexspace._core")]
pub struct PyVocabulary(pub Vocabulary);

#[pymethods]
impl PyVocabulary {
    #[new]
    fn new(words: Vec<PyBackedStr>, frequencies: Option<Vec<u64>>) -> PyResult<Self> {
        Vocabulary::from_words(words.iter().collect(), frequencies).or_raise().map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn words(&self) -> PyResult<Vec<&str>> {
        Ok(unchanged(self.0.words())?.iter().collect())
    }

    fn names(&self, ids: Vec<usize>) -> PyResult<Vec<&str>> {
        let words = unchanged(self.0.words())?;
        Ok(ids.iter().map(|&id| words.get(id)).collect())
    }

    fn frequencies<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u64>> {
        view(py, self.0.frequencies())
    }

    /// The id of each word. An unknown word is an error if `strict`, and -1 otherwise.
    fn find<'py>(&self, words: &Bound<'py, PyAny>, strict: bool) -> PyResult<Vector<'py, i64>> {
        self.find_each(words, strict, |word| Ok([word]))
    }

    /// [`find`](Self::find) for both words of each pair, flattened.
    fn find_pairs<'py>(
        &self,
        pairs: &Bound<'py, PyAny>,
        strict: bool,
    ) -> PyResult<Vector<'py, i64>> {
        self.find_each::<2>(pairs, strict, |pair| match pair.extract::<(_, _)>() {
            Ok(tuple) => Ok(tuple.into()),
            Err(_) => match pair.extract() {
                Ok(words) if !pair.is_instance_of::<PyString>() => Ok(words),
                _ => {
                    let given = in_brief(&pair)?;
                    Err(raise("UsageError", format!("expected a pair of words, not {given}")))
                }
            },
        })
    }

    fn subset(&self, py: Python<'_>, ids: Given<'_, u32>) -> PyResult<Self> {
        let ids = ids.as_slice()?;
        run(py, |_| Ok(Self(self.0.subset(ids))))
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}

impl PyVocabulary {
    /// Looks words up in batches, which is quicker than one by one.
    fn find_each<'py, const N: usize>(
        &self,
        items: &Bound<'py, PyAny>,
        strict: bool,
        words_of: impl Fn(Bound<'py, PyAny>) -> PyResult<[Bound<'py, PyAny>; N]>,
    ) -> PyResult<Vector<'py, i64>> {
        const BATCH: usize = 256;
        unchanged(self.0.words())?;
        let (py, mut items, mut ids) = (items.py(), items.try_iter()?, Vec::new());
        loop {
            py.check_signals()?;
            let mut batch = Vec::with_capacity(N * BATCH);
            for item in items.by_ref().take(BATCH) {
                batch.extend(words_of(item?)?);
            }
            let words = batch.iter().map(as_word).collect::<PyResult<Vec<_>>>()?;
            for (word, as_typed) in words.iter().zip(self.0.words().positions(&words)) {
                let id = match as_typed.or_else(|| self.0.find(word)) {
                    None if strict => Some(self.0.id(word).or_raise()?),
                    found => found,
                };
                ids.push(id.map_or(-1, i64::from));
            }
            if batch.len() < N * BATCH {
                return Ok(PyArray1::from_vec(py, ids));
            }
        }
    }
}

#[pyfunction]
pub fn stop_words(language: &str) -> PyResult<Vec<&'static str>> {
    words::stop_words(language).or_raise()
}

#[pyfunction]
pub fn function_words(language: &str) -> PyResult<Vec<&'static str>> {
    Ok(Language::named(language).or_raise()?.function_words().into_iter().collect())
}

/// The function words of the language that these words, with their frequencies, are in.
#[pyfunction]
pub fn function_words_among(commonest: Vec<(String, u64)>) -> Vec<&'static str> {
    Language::of(&commonest).into_iter().flat_map(Language::function_words).collect()
}

/// Each word's stem, or the word itself if the language has no stemmer.
#[pyfunction]
pub fn stems(words: Vec<String>, language: &str) -> Vec<String> {
    let spelling = Spelling::stemming(language);
    words.into_iter().map(|word| spelling.stem(&word).into_owned()).collect()
}

#[pyfunction]
pub fn language_of(py: Python<'_>, corpus: &PyCorpus) -> PyResult<Option<&'static str>> {
    run(py, |job| Ok(corpus.0.language(job)?.map(|language| language.name)))
}

#[pyfunction]
pub fn acronyms(py: Python<'_>, corpus: &PyCorpus, terms: &Plain<'_>) -> PyResult<Vec<String>> {
    let terms: Terms = options(terms)?;
    run(py, |job| lexspace::acronyms::acronyms(&corpus.0, &terms, job)).map(Vec::from_iter)
}

/// The words of a query, each under the name that it is counted by, or else folded.
#[pyfunction]
pub fn query_words(
    py: Python<'_>,
    corpus: &PyCorpus,
    query: &str,
    terms: &Plain<'_>,
) -> PyResult<Vec<String>> {
    let terms: Terms = options(terms)?;
    run(py, |job| {
        let table = corpus.0.term_table(&terms, job)?;
        let name = |word: words::QueryWord| match word.terms[..] {
            [term] => table.name(term as usize).to_owned(),
            _ => table.terms.spelling().fold(&word.text).into_owned(),
        };
        Ok(corpus.0.query_words(query, &table).into_iter().map(name).collect())
    })
}

/// The corpus whose tokens these terms count.
#[pyfunction]
pub fn cut_for(py: Python<'_>, corpus: &PyCorpus, terms: &Plain<'_>) -> PyResult<PyCorpus> {
    let terms: Terms = options(terms)?;
    run(py, |job| corpus.0.cut_for(&terms, job)).map(PyCorpus)
}
