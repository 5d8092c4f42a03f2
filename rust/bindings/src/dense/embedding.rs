//! Embeddings and their queries.

use lexspace::dense::{Embedding, Query, Search};
use lexspace::measure::Hit;
use lexspace::storage::Store;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::call::{OrRaise, Resources, options, run};
use crate::record::{PyRecord, owned, view};
use crate::vocabulary::PyVocabulary;

type Vector<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(frozen, name = "Embedding", module = "lexspace._core")]
pub struct PyEmbedding(pub Embedding);

#[pymethods]
impl PyEmbedding {
    #[new]
    fn new(
        words: &PyVocabulary,
        vectors: PyReadonlyArray1<'_, f32>,
        dim: usize,
        settings: &str,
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

    /// Scores `rows[i]` with `columns[i]`, or each with each if `cross`. A negative id gives NaN.
    fn score<'py>(
        &self,
        py: Python<'py>,
        metric: &str,
        rows: PyReadonlyArray1<'_, i64>,
        columns: PyReadonlyArray1<'_, i64>,
        cross: bool,
        resources: Resources,
    ) -> PyResult<Vector<'py, f64>> {
        let (metric, rows, columns) = (options(metric)?, rows.as_slice()?, columns.as_slice()?);
        let (count, width) = (rows.len() * if cross { columns.len() } else { 1 }, columns.len());
        let pair = |place: usize| {
            let (u, v) = if cross { (place / width, place % width) } else { (place, place) };
            usize::try_from(rows[u]).ok().zip(usize::try_from(columns[v]).ok())
        };
        let scores = run(py, resources, |job| self.0.score(metric, count, pair, job))?;
        Ok(PyArray1::from_vec(py, scores))
    }

    /// `k` ids and scores for each of the `rows`, which are rows of `probes` if there are any.
    #[expect(clippy::too_many_arguments)]
    fn nearest<'py>(
        &self,
        py: Python<'py>,
        metric: &str,
        rows: Vec<u32>,
        probes: Option<PyReadonlyArray1<'_, f32>>,
        candidates: Option<PyReadonlyArray1<'_, u32>>,
        k: usize,
        resources: Resources,
    ) -> PyResult<(Vector<'py, i64>, Vector<'py, f64>)> {
        let metric = options(metric)?;
        let queries: Vec<_> = rows.into_iter().map(|row| Query::Near(metric, row)).collect();
        let search = Search { probes: slice(&probes)?, candidates: slice(&candidates)?, k };
        Ok(padded(py, &run(py, resources, |job| self.0.search(&queries, &search, job))?, k))
    }

    fn analogies<'py>(
        &self,
        py: Python<'py>,
        multiply: bool,
        triples: PyReadonlyArray1<'_, u32>,
        candidates: Option<PyReadonlyArray1<'_, u32>>,
        k: usize,
        resources: Resources,
    ) -> PyResult<(Vector<'py, i64>, Vector<'py, f64>)> {
        let query = if multiply { Query::CosMul } else { Query::CosAdd };
        let queries: Vec<_> =
            triples.as_slice()?.as_chunks().0.iter().copied().map(query).collect();
        let search = Search { probes: None, candidates: slice(&candidates)?, k };
        Ok(padded(py, &run(py, resources, |job| self.0.search(&queries, &search, job))?, k))
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(record: &PyRecord) -> PyResult<Self> {
        Embedding::restore(&record.0).or_raise().map(Self)
    }
}

fn slice<'a, T: numpy::Element>(
    array: &'a Option<PyReadonlyArray1<'_, T>>,
) -> PyResult<Option<&'a [T]>> {
    Ok(array.as_ref().map(PyReadonlyArray1::as_slice).transpose()?)
}

/// `k` ids and scores for each query, with -1 and NaN where fewer were found.
fn padded<'py>(
    py: Python<'py>,
    found: &[Vec<Hit>],
    k: usize,
) -> (Vector<'py, i64>, Vector<'py, f64>) {
    let filler = std::iter::repeat((-1, f64::NAN));
    let (ids, scores) = (found.iter())
        .flat_map(|it| {
            it.iter().map(|hit| (i64::from(hit.id), hit.score)).chain(filler.clone()).take(k)
        })
        .unzip();
    (PyArray1::from_vec(py, ids), PyArray1::from_vec(py, scores))
}
