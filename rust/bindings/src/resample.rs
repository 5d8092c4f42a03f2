//! Shuffling and resampling documents.

use lexspace::resample::{Change, Index, Resampler};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Given, Vector};
use crate::call::{Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::counts::PyCounts;
use crate::vocabulary::PyVocabulary;

type Changes<'py> = (Vector<'py, u64>, Vector<'py, f32>, Vector<'py, i64>, Vector<'py, f32>);

#[pyclass(frozen, name = "DocumentIndex", module = "lexspace._core")]
pub struct PyIndex(Index);

#[pymethods]
impl PyIndex {
    #[new]
    fn new(
        py: Python<'_>,
        corpus: &PyCorpus,
        counting: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<Self> {
        let counting = options(counting)?;
        run_with(py, resources, |job| Index::new(&corpus.0, &counting, job)).map(Self)
    }

    fn words(&self) -> PyVocabulary {
        PyVocabulary(self.0.words.clone())
    }

    fn contexts(&self) -> PyVocabulary {
        PyVocabulary(self.0.contexts.clone())
    }

    /// The words' sizes, effects, best cuts (-1 for none) and scores, each as one flat array.
    fn changes<'py>(
        &self,
        py: Python<'py>,
        design: &Plain<'_>,
        meanings: Given<'py, f32>,
        resources: Resources,
    ) -> PyResult<Changes<'py>> {
        let (design, meanings) = (options(design)?, meanings.as_slice()?.as_chunks().0);
        let changes = run_with(py, resources, |job| self.0.changes(&design, meanings, job))?;
        let cut = |change: &Change| change.cut.map_or(-1, i64::from);
        Ok((
            PyArray1::from_iter(py, changes.iter().flat_map(|it| it.sizes.concat())),
            PyArray1::from_iter(py, changes.iter().flat_map(|it| it.effects.concat())),
            PyArray1::from_iter(py, changes.iter().map(cut)),
            PyArray1::from_iter(py, changes.into_iter().flat_map(|it| it.scores)),
        ))
    }

    /// A word's documents, columns, ends and shares, each as one flat array.
    fn row<'py>(&self, py: Python<'py>, word: u32) -> PyResult<[Vector<'py, u32>; 4]> {
        let row = run(py, |job| self.0.split_rows(&[word], job))?.remove(0);
        let arrays =
            [row.documents.into_flattened(), row.columns, row.ends, row.shares.into_flattened()];
        Ok(arrays.map(|it| PyArray1::from_vec(py, it)))
    }
}

#[pyclass(frozen, name = "Resampler", module = "lexspace._core")]
pub struct PyResampler(Resampler);

#[pymethods]
impl PyResampler {
    #[new]
    fn new(
        py: Python<'_>,
        index: &PyIndex,
        words: Vec<u32>,
        resources: Resources,
    ) -> PyResult<Self> {
        run_with(py, resources, |job| Resampler::new(&index.0, &words, job)).map(Self)
    }

    fn replicates(&self, copies: Given<'_, u32>, resources: Resources) -> PyResult<Vec<PyCounts>> {
        let (py, copies) = (copies.py(), copies.as_slice()?);
        let counts = run_with(py, resources, |job| self.0.replicates(copies, job))?;
        Ok(counts.into_iter().map(PyCounts).collect())
    }
}
