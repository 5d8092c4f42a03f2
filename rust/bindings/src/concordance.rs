//! A query's hits, and what is read from them.

use lexspace::concordance::{self, Companion, Grouping, Hits, SortKey};
use lexspace::corpus::Quote;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Given, Vector};
use crate::call::{Plain, options, run};
use crate::corpus::PyCorpus;

#[pyclass(frozen, name = "Hits", module = "lexspace._core")]
pub struct PyHits(Hits);

/// Left, word, right, source and the document's number.
type Line = (String, String, String, String, u64);
/// Word, relation, score, count, documents and frequency.
type Collocate = (String, String, f32, u64, u64, u64);
/// Word, phrase, documents, expected documents, p and a hit.
type Companions = Vec<(String, String, usize, f64, f64, usize)>;

#[derive(FromPyObject)]
enum Key<'py> {
    Context(Bound<'py, pyo3::types::PyString>),
    Ranks(Given<'py, u32>),
}

#[pymethods]
impl PyHits {
    #[new]
    fn new(
        py: Python<'_>,
        corpus: &PyCorpus,
        search: &Plain<'_>,
        enough: Option<usize>,
    ) -> PyResult<Self> {
        let search = options(search)?;
        run(py, |job| Hits::find(&corpus.0, &search, enough, job)).map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn per_document<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u64>> {
        Ok(PyArray1::from_vec(py, run(py, |_| Ok(self.0.per_document()))?))
    }

    fn take(&self, py: Python<'_>, hits: Vec<usize>) -> PyResult<Self> {
        run(py, |_| Ok(Self(self.0.take(hits))))
    }

    fn without(&self, is_left_out: Given<'_, bool>) -> PyResult<Self> {
        let (py, is_left_out) = (is_left_out.py(), is_left_out.as_slice()?);
        run(py, |job| self.0.without(is_left_out, job)).map(Self)
    }

    fn sample(&self, py: Python<'_>, size: usize, seed: u64) -> PyResult<Self> {
        run(py, |_| Ok(Self(self.0.sample(size, seed))))
    }

    fn sorted(&self, py: Python<'_>, keys: Vec<Key<'_>>) -> PyResult<Self> {
        let key = |key: &Key<'_>| match key {
            Key::Context(name) => options(name),
            Key::Ranks(ranks) => Ok(SortKey::Documents(ranks.as_array().to_vec())),
        };
        let keys: Vec<_> = keys.iter().map(key).collect::<PyResult<_>>()?;
        run(py, |job| self.0.sorted(&keys, job)).map(Self)
    }

    /// The lines, and the places of their documents in the corpus.
    fn lines(
        &self,
        py: Python<'_>,
        start: usize,
        stop: usize,
        width: usize,
    ) -> PyResult<(Vec<Line>, Vec<usize>)> {
        run(py, |job| {
            let quotes = self.0.quotes(start..stop.min(self.0.len()), width, job)?.into_iter();
            Ok(quotes.map(|q| ((q.left, q.word, q.right, q.source, q.number), q.document)).unzip())
        })
    }

    /// As `lines`, but each is the members of a JSON object, without its braces.
    fn json_members(
        &self,
        py: Python<'_>,
        start: usize,
        stop: usize,
        width: usize,
    ) -> PyResult<(Vec<String>, Vec<usize>)> {
        let members = |quote: Quote| {
            let mut json = Vec::with_capacity(128 + quote.left.len() + quote.right.len());
            let texts = [&quote.left, &quote.word, &quote.right, &quote.source];
            for (name, text) in ["left", "word", "right", "source"].into_iter().zip(texts) {
                json.extend([b"\"", name.as_bytes(), b"\": "].into_iter().flatten());
                serde_json::to_writer(&mut json, text).expect("a string is JSON");
                json.extend(b", ");
            }
            json.extend(format!("\"document\": {}", quote.number).bytes());
            (String::from_utf8(json).expect("JSON is UTF-8"), quote.document)
        };
        run(py, |job| {
            let quotes = self.0.quotes(start..stop.min(self.0.len()), width, job)?;
            Ok(quotes.into_iter().map(members).unzip())
        })
    }

    /// The strongest collocates, how many there are in all, and the `min_count` that was used.
    fn collocates(
        &self,
        py: Python<'_>,
        how: &Plain<'_>,
    ) -> PyResult<(Vec<Collocate>, usize, u64)> {
        let how = options(how)?;
        let found = run(py, |job| self.0.collocates(&how, job))?;
        let rows = found.strongest.into_iter();
        let rows = rows.map(|c| (c.word, c.relation, c.score, c.count, c.documents, c.frequency));
        Ok((rows.collect(), found.total, found.min_count))
    }

    fn sample_groups(
        &self,
        py: Python<'_>,
        groups: Given<'_, u32>,
        group_count: usize,
        size: usize,
        seed: u64,
    ) -> PyResult<Vec<Self>> {
        let groups = groups.as_slice()?;
        let samples = run(py, |_| Ok(self.0.sample_groups(groups, group_count, size, seed)))?;
        Ok(samples.into_iter().map(Self).collect())
    }

    /// Each group's distinctive collocates, and its typical ones.
    fn company(
        &self,
        py: Python<'_>,
        groups: Given<'_, u32>,
        units: Given<'_, u32>,
        group_count: usize,
        around: &Plain<'_>,
        k: usize,
    ) -> PyResult<Vec<(Companions, Companions)>> {
        let grouping =
            Grouping { groups: groups.as_slice()?, units: units.as_slice()?, group_count };
        let around = options(around)?;
        let rows = |words: Vec<Companion>| {
            let row = |w: Companion| (w.word, w.phrase, w.documents, w.expected, w.p, w.example);
            words.into_iter().map(row).collect()
        };
        let found = run(py, |job| self.0.company(&grouping, &around, k, job))?;
        Ok(found.into_iter().map(|group| (rows(group.distinctive), rows(group.typical))).collect())
    }
}

#[pyfunction]
pub fn words_per_document<'py>(
    py: Python<'py>,
    corpus: &PyCorpus,
    terms: &Plain<'_>,
) -> PyResult<Vector<'py, u64>> {
    let terms = options(terms)?;
    let words = run(py, |job| concordance::words_per_document(&corpus.0, &terms, job))?;
    Ok(PyArray1::from_vec(py, words))
}
