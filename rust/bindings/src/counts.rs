//! Counting, count matrices and weighting.

use std::sync::Arc;

use lexspace::corpus::Terms;
use lexspace::count::{Cells, Context, Counts, Fixed, Selection};
use lexspace::phrases::Located;
use lexspace::storage::Store;
use pyo3::prelude::*;
use strum::VariantNames;

use crate::arrays::{Given, PatternIn, PatternOut, owned, pattern_in, pattern_out, view};
use crate::call::{OrRaise, Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::record::PyRecord;
use crate::space::PySpace;
use crate::vocabulary::PyVocabulary;

#[pyfunction]
pub fn check_context(context: &Plain<'_>) -> PyResult<()> {
    options::<Context>(context)?.check().or_raise()
}

#[pyfunction]
pub fn check_terms(terms: &Plain<'_>) -> PyResult<()> {
    options::<Terms>(terms).map(drop)
}

/// The words that would get a row.
#[pyfunction]
pub fn list_words(
    py: Python<'_>,
    corpus: &PyCorpus,
    terms: &Plain<'_>,
    min_count: u64,
    resources: Resources,
) -> PyResult<PyVocabulary> {
    let (corpus, terms): (_, Terms) = (&corpus.0, options(terms)?);
    run_with(py, resources, |job| {
        let corpus = &corpus.cut_for(&terms, job)?;
        let table = corpus.term_table(&terms, job)?;
        let rows = Selection::new(corpus, &table, &terms.target_pos, min_count, None, None, job)?;
        Ok(PyVocabulary(rows.vocabulary))
    })
}

/// The caller's rows and columns, and what the options `how` say of phrases and packing.
pub fn fixed_with_phrases(
    how: &Plain<'_>,
    words: Option<&PyVocabulary>,
    contexts: Option<&PyVocabulary>,
) -> PyResult<Fixed> {
    let [named_phrases, phrases] = ["named_phrases", "phrases"].map(|name| {
        let list = how.get_item(name).map_or(Ok(Vec::<String>::new()), |list| list.extract());
        list.map(|list| list.iter().collect())
    });
    let [packed, located] =
        ["packed", "located"].map(|name| how.get_item(name).map_or(Ok(false), |is| is.extract()));
    let [words, contexts] = [words, contexts].map(|axis| axis.map(|axis| axis.0.words().clone()));
    Ok(Fixed {
        words,
        contexts,
        named_phrases: named_phrases?,
        phrases: phrases?,
        packed: packed?,
        located: located?,
        ..Fixed::default()
    })
}

/// Where the phrases of a count occur.
#[pyclass(frozen, name = "Located", module = "lexspace._core")]
pub struct PyLocated(pub Arc<Located>);

#[derive(FromPyObject)]
enum Values<'py> {
    Small(Given<'py, u32>),
    Large(Given<'py, u64>),
    Fractional(Given<'py, f64>),
}

#[pyclass(frozen, name = "Counts", module = "lexspace._core")]
pub struct PyCounts(pub Counts);

#[pymethods]
impl PyCounts {
    #[new]
    fn new(
        words: &PyVocabulary,
        contexts: &PyVocabulary,
        pattern: PatternIn<'_>,
        values: Values<'_>,
    ) -> PyResult<Self> {
        let cells = match values {
            Values::Small(values) => Cells::U32(owned(&values)),
            Values::Large(values) => Cells::U64(owned(&values)),
            Values::Fractional(values) => Cells::F64(owned(&values)),
        };
        let pattern = pattern_in(&pattern, contexts.0.len())?;
        Counts::new(words.0.clone(), contexts.0.clone(), pattern, cells).or_raise().map(Self)
    }

    #[staticmethod]
    fn count(
        py: Python<'_>,
        corpus: &PyCorpus,
        how: &Plain<'_>,
        words: Option<&PyVocabulary>,
        contexts: Option<&PyVocabulary>,
        resources: Resources,
    ) -> PyResult<Self> {
        let fixed = fixed_with_phrases(how, words, contexts)?;
        let how = options(how)?;
        run_with(py, resources, |job| corpus.0.count(&how, &fixed, job)).map(Self)
    }

    #[staticmethod]
    fn sum(
        py: Python<'_>,
        parts: Vec<Bound<'_, Self>>,
        approximate: bool,
        resources: Resources,
    ) -> PyResult<Self> {
        let parts: Vec<_> = parts.iter().map(|part| &part.get().0).collect();
        run_with(py, resources, |job| Counts::sum_of(&parts, approximate, job)).map(Self)
    }

    fn weight(
        &self,
        py: Python<'_>,
        weighting: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<PySpace> {
        let weighting = options(weighting)?;
        run_with(py, resources, |job| self.0.weight(weighting, job)).map(PySpace)
    }

    fn located(&self) -> Option<PyLocated> {
        self.0.located.clone().map(PyLocated)
    }

    fn weight_packed(
        &self,
        py: Python<'_>,
        weighting: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<PySpace> {
        let weighting = options(weighting)?;
        run_with(py, resources, |job| self.0.weight_packed(weighting, job)).map(PySpace)
    }

    /// The columns and weights of the only row of `other`.
    fn weight_other(
        &self,
        py: Python<'_>,
        other: &Self,
        weighting: &Plain<'_>,
    ) -> PyResult<(Vec<u32>, Vec<f32>)> {
        let weighting = options(weighting)?;
        run(py, |job| Ok(self.0.weight_other(&other.0, weighting, job)?.row(0)?.cells().unzip()))
    }

    /// A caller's own matrix, whose last rows belong to phrases.
    fn ending_with(&self, phrases: usize) -> Self {
        let mut counts = self.0.clone();
        counts.own_phrases = phrases;
        Self(counts)
    }

    fn of_phrases(
        &self,
        py: Python<'_>,
        corpus: &PyCorpus,
        phrases: Vec<String>,
        strict: bool,
        resources: Resources,
    ) -> PyResult<(Self, Vec<String>)> {
        let (rows, names) = run_with(py, resources, |job| {
            self.0.of_phrases(&corpus.0, &phrases.iter().collect(), strict, job)
        })?;
        Ok((Self(rows), names.iter().map(str::to_owned).collect()))
    }

    fn words(&self) -> PyVocabulary {
        PyVocabulary(self.0.words.clone())
    }

    fn contexts(&self) -> PyVocabulary {
        PyVocabulary(self.0.contexts.clone())
    }

    fn settings(&self) -> String {
        self.0.described().to_string()
    }

    fn cells(&self) -> usize {
        self.0.pattern.cells()
    }

    fn is_whole(&self) -> bool {
        self.0.is_whole()
    }

    fn total(&self, py: Python<'_>) -> PyResult<f64> {
        run(py, |job| Ok(self.0.marginals(job)?.total / self.0.denominator as f64))
    }

    fn pattern<'py>(&self, py: Python<'py>) -> PyResult<PatternOut<'py>> {
        pattern_out(py, &self.0.pattern)
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(match &self.0.cells {
            Cells::U32(cells) if self.0.is_whole() => view(py, cells)?.into_any(),
            Cells::U64(cells) if self.0.is_whole() => view(py, cells)?.into_any(),
            Cells::F64(cells) => view(py, cells)?.into_any(),
            _ => view(py, &run(py, |job| self.0.values(job))?)?.into_any(),
        })
    }

    /// An `int` if the counts are whole, and otherwise a `float`.
    fn cell<'py>(&self, py: Python<'py>, row: usize, column: u32) -> PyResult<Bound<'py, PyAny>> {
        let span =
            self.0.pattern.find(row, column).or_raise()?.map_or(0..0, |place| place..place + 1);
        let (mut whole, mut fraction) = (Vec::<u64>::new(), Vec::new());
        if self.0.is_whole() {
            self.0.cells.read(span, &mut whole).or_raise()?;
            return Ok(whole.pop().unwrap_or(0).into_pyobject(py)?.into_any());
        }
        self.0.read(span, &mut fraction).or_raise()?;
        Ok(fraction.pop().unwrap_or(0.0).into_pyobject(py)?.into_any())
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    fn store_packed(&self, py: Python<'_>, resources: Resources) -> PyResult<PyRecord> {
        run_with(py, resources, |job| self.0.store_packed(job)).map(PyRecord)
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}

#[pyfunction]
pub fn weights() -> Vec<&'static str> {
    lexspace::weight::Weight::VARIANTS.to_vec()
}
