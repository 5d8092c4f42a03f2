//! Embeddings and their queries.

use lexspace::dense::{Embedding, Found, Query, Search};

use lexspace::storage::Store;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Given, Vector, owned, slice, view};
use crate::call::{OrRaise, Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::record::PyRecord;
use crate::vocabulary::PyVocabulary;

/// The arrays of a [`Found`].
type Hits<'py> = (Vector<'py, i64>, Vector<'py, f64>);

#[pyclass(frozen, name = "Embedding", module = "lexspace._core")]
pub struct PyEmbedding(pub Embedding);

#[pymethods]
impl PyEmbedding {
    #[new]
    fn new(
        words: &PyVocabulary,
        vectors: Given<'_, f32>,
        dim: usize,
        settings: &Plain<'_>,
    ) -> PyResult<Self> {
        Embedding::new(words.0.clone(), owned(&vectors), dim, options(settings)?)
            .or_raise()
            .map(Self)
    }

    fn words(&self) -> PyVocabulary {
        PyVocabulary(self.0.words.clone())
    }

    fn dim(&self) -> usize {
        self.0.dim
    }

    fn settings(&self) -> String {
        self.0.settings.to_string()
    }

    fn vectors<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, f32>> {
        view(py, &self.0.vectors)
    }

    fn row<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Vector<'py, f32>> {
        Ok(PyArray1::from_slice(py, self.0.row(row).or_raise()?))
    }

    fn singular_values<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, f64>> {
        view(py, &self.0.singular_values)
    }

    /// Scores `rows[i]` with `columns[i]`, or each with each if `cross`.
    fn score<'py>(
        &self,
        py: Python<'py>,
        metric: &Plain<'_>,
        rows: Given<'_, i64>,
        columns: Given<'_, i64>,
        cross: bool,
        resources: Resources,
    ) -> PyResult<Vector<'py, f64>> {
        let (metric, rows, columns) = (options(metric)?, rows.as_slice()?, columns.as_slice()?);
        let score = if cross { Embedding::score_matrix } else { Embedding::score_pairs };
        let scores = run_with(py, resources, |job| score(&self.0, metric, rows, columns, job))?;
        Ok(PyArray1::from_vec(py, scores))
    }

    /// `k` ids and scores for each of the `rows`, which are rows of `probes` if there are any.
    #[expect(clippy::too_many_arguments)]
    fn nearest<'py>(
        &self,
        py: Python<'py>,
        metric: &Plain<'_>,
        rows: Vec<u32>,
        probes: Option<Given<'_, f32>>,
        candidates: Option<Given<'_, u32>>,
        k: usize,
        resources: Resources,
    ) -> PyResult<Hits<'py>> {
        let metric = options(metric)?;
        let queries: Vec<_> = rows.into_iter().map(|row| Query::Near(metric, row)).collect();
        let search = Search { probes: slice(&probes)?, candidates: slice(&candidates)?, k };
        self.search(py, &queries, &search, resources)
    }

    fn analogies<'py>(
        &self,
        py: Python<'py>,
        multiply: bool,
        triples: Given<'_, u32>,
        candidates: Option<Given<'_, u32>>,
        k: usize,
        resources: Resources,
    ) -> PyResult<Hits<'py>> {
        let query = if multiply { Query::CosMul } else { Query::CosAdd };
        let queries: Vec<_> =
            triples.as_slice()?.as_chunks().0.iter().copied().map(query).collect();
        let search = Search { probes: None, candidates: slice(&candidates)?, k };
        self.search(py, &queries, &search, resources)
    }

    fn infer<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        sentences: Option<&PyCorpus>,
    ) -> PyResult<Vector<'py, f32>> {
        let vector = run(py, |job| match sentences {
            None => self.0.infer_from_spelling(text, job),
            Some(sentences) => self.0.infer_from_use(text, &sentences.0, job),
        })?;
        Ok(PyArray1::from_vec(py, vector))
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}

impl PyEmbedding {
    fn search<'py>(
        &self,
        py: Python<'py>,
        queries: &[Query],
        search: &Search<'_>,
        resources: Resources,
    ) -> PyResult<Hits<'py>> {
        let Found { rows, scores } =
            run_with(py, resources, |job| self.0.search(queries, search, job))?;
        Ok((PyArray1::from_vec(py, rows), PyArray1::from_vec(py, scores)))
    }
}
