//! Queries on a space.

use lexspace::measure::analogy::{cos_add, cos_mul};
use lexspace::measure::{self, Measure, Name, Observed, Query, Scorer};
use lexspace::storage::Row;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Given, Vector, slice};
use crate::call::{Plain, Resources, options, run, run_with};
use crate::counts::PyCounts;
use crate::record::PyRecord;
use crate::space::PySpace;

/// A row's id, or its columns and weights.
#[derive(FromPyObject)]
enum PyQuery<'py> {
    Word(u32),
    Cells(Given<'py, u32>, Given<'py, f32>),
}

impl PyQuery<'_> {
    fn get(&self) -> PyResult<Query<'_>> {
        Ok(match self {
            Self::Word(id) => Query::Word(*id),
            Self::Cells(columns, values) => {
                Query::Cells(Row { columns: columns.as_slice()?, values: values.as_slice()? })
            }
        })
    }
}

/// Each measure's name, whether it is a distance, and the sums that explain it.
#[pyfunction]
pub fn measures() -> Vec<(String, bool, Vec<String>)> {
    let text = |name: &Name| serde_json::json!(name).as_str().unwrap_or_default().to_owned();
    let describe = |it: &Name| (text(it), it.is_distance(), it.parts().iter().map(text).collect());
    Name::ALL.iter().map(describe).collect()
}

#[pyfunction]
pub fn ranks<'py>(weights: Given<'py, f32>) -> PyResult<Vector<'py, u32>> {
    Ok(PyArray1::from_vec(weights.py(), measure::ranks(weights.as_slice()?)))
}

#[pyclass(frozen, name = "Scorer", module = "lexspace._core")]
pub struct PyScorer(pub Scorer);

#[pymethods]
impl PyScorer {
    #[new]
    fn new(space: &PySpace) -> Self {
        Self(Scorer::new(space.0.clone()))
    }

    fn row<'py>(
        &self,
        py: Python<'py>,
        id: usize,
    ) -> PyResult<(Vector<'py, u32>, Vector<'py, f32>)> {
        let row = run(py, |_| self.0.space().matrix.row(id))?;
        Ok((PyArray1::from_slice(py, row.columns), PyArray1::from_slice(py, row.values)))
    }

    fn score(
        &self,
        py: Python<'_>,
        u: PyQuery<'_>,
        v: PyQuery<'_>,
        measure: &Plain<'_>,
    ) -> PyResult<f64> {
        let (u, v, measure) = (u.get()?, v.get()?, options(measure)?);
        run(py, |job| self.0.score(u, v, measure, job))
    }

    /// `pairs` holds each pair's two ids in turn.
    fn score_pairs<'py>(
        &self,
        pairs: Given<'py, u32>,
        measure: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Vector<'py, f64>> {
        let (py, measure) = (pairs.py(), options(measure)?);
        let (pairs, _) = pairs.as_slice()?.as_chunks();
        let scores = run_with(py, resources, |job| self.0.score_pairs(pairs, measure, job))?;
        Ok(PyArray1::from_vec(py, scores))
    }

    fn score_matrix<'py>(
        &self,
        narrower: Given<'py, u32>,
        broader: Given<'py, u32>,
        measure: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Vector<'py, f64>> {
        let (py, measure) = (narrower.py(), options(measure)?);
        let (narrower, broader) = (narrower.as_slice()?, broader.as_slice()?);
        let scores =
            run_with(py, resources, |job| self.0.score_matrix(narrower, broader, measure, job))?;
        Ok(PyArray1::from_vec(py, scores))
    }

    fn search(
        &self,
        py: Python<'_>,
        queries: Vec<PyQuery<'_>>,
        candidates: Option<Given<'_, u32>>,
        search: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Vec<Vec<(&str, f64)>>> {
        let queries = queries.iter().map(PyQuery::get).collect::<PyResult<Vec<_>>>()?;
        let candidates = slice(&candidates)?;
        let search = options(search)?;
        let found =
            run_with(py, resources, |job| self.0.search(&queries, candidates, search, job))?;
        let words = self.0.space().words.words();
        let named = |hit: &measure::Hit| (words.get(hit.id as usize), hit.score);
        Ok(found.iter().map(|hits| hits.iter().map(named).collect()).collect())
    }

    /// `(column, weight in u, weight in v, contribution)` for each context of either row.
    fn explain(
        &self,
        py: Python<'_>,
        u: PyQuery<'_>,
        v: PyQuery<'_>,
        measure: &Plain<'_>,
    ) -> PyResult<Vec<(u32, f32, f32, f64)>> {
        let (u, v, measure): (_, _, Measure) = (u.get()?, v.get()?, options(measure)?);
        let found = run(py, |job| self.0.explain(u, v, measure, job))?;
        Ok(found
            .iter()
            .map(|context| {
                (context.column, context.weights[0], context.weights[1], context.contribution)
            })
            .collect())
    }

    fn select(
        &self,
        py: Python<'_>,
        columns: Option<Given<'_, u32>>,
        strongest: Option<usize>,
        settings: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<PySpace> {
        let columns = slice(&columns)?;
        let (space, settings) = (self.0.space(), options(settings)?);
        run_with(py, resources, |job| measure::select(space, columns, strongest, settings, job))
            .map(PySpace)
    }
}

#[pyclass(frozen, name = "Observed", module = "lexspace._core")]
pub struct PyObserved(Observed);

#[pymethods]
impl PyObserved {
    #[new]
    fn new(py: Python<'_>, space: &PySpace, counts: &PyCounts) -> PyResult<Self> {
        run(py, |job| Observed::new(&space.0, &counts.0, job)).map(Self)
    }

    fn select(
        &self,
        py: Python<'_>,
        space: &PySpace,
        part: &PySpace,
        columns: Option<Given<'_, u32>>,
        resources: Resources,
    ) -> PyResult<Self> {
        let columns = slice(&columns)?;
        run_with(py, resources, |job| self.0.select(&space.0, &part.0, columns, job)).map(Self)
    }

    fn row(&self, py: Python<'_>, id: usize) -> PyResult<Vec<f64>> {
        let mut counts = Vec::new();
        run(py, |_| self.0.read(id, &mut counts))?;
        Ok(counts)
    }

    fn is_whole(&self) -> bool {
        self.0.is_whole
    }

    fn totals(&self) -> PyCounts {
        PyCounts(self.0.totals.clone())
    }

    fn store(&self, py: Python<'_>) -> PyResult<PyRecord> {
        run(py, |job| self.0.store(job)).map(PyRecord)
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        run(py, |_| Observed::restore(&record.0)).map(Self)
    }
}

/// Each word's 3CosAdd or 3CosMul, from its cosines with a, b and c.
#[pyfunction]
pub fn analogy_scores<'py>(
    multiply: bool,
    shifted: bool,
    cosines: [Given<'py, f64>; 3],
) -> PyResult<Vector<'py, f64>> {
    let [a, b, c] = &cosines;
    let threes = a.as_slice()?.iter().zip(b.as_slice()?).zip(c.as_slice()?);
    let score = |((&a, &b), &c)| match multiply {
        true => cos_mul([a, b, c], shifted),
        false => cos_add([a, b, c]),
    };
    Ok(numpy::PyArray1::from_iter(a.py(), threes.map(score)))
}
