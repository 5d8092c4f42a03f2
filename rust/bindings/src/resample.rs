//! Shuffling and resampling documents.

use lexspace::resample::{Change, Index, Resampler, SplitRow};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Given, Vector};
use crate::call::{Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::counts::PyCounts;
use crate::vocabulary::PyVocabulary;

type Changes<'py> =
    (Vector<'py, f64>, Vector<'py, f32>, Vector<'py, i64>, Vector<'py, f32>, Vector<'py, f64>);

#[pyclass(frozen, name = "DocumentIndex", module = "lexspace._core")]
pub struct PyIndex(Index);

#[pymethods]
impl PyIndex {
    #[new]
    fn new(
        py: Python<'_>,
        corpus: &PyCorpus,
        counting: &Plain<'_>,
        phrases: Vec<String>,
        units: Given<'_, u32>,
        resources: Resources,
    ) -> PyResult<Self> {
        let (counting, units) = (options(counting)?, units.as_slice()?.to_vec());
        let phrases = phrases.iter().map(String::as_str).collect();
        run_with(py, resources, |job| Index::new(&corpus.0, &counting, &phrases, units, job))
            .map(Self)
    }

    fn word_count(&self) -> usize {
        self.0.word_count()
    }

    fn words(&self) -> PyVocabulary {
        PyVocabulary(self.0.words.clone())
    }

    fn contexts(&self) -> PyVocabulary {
        PyVocabulary(self.0.contexts.clone())
    }

    /// The words' usage, effects, best divisions (-1 for none) and scores, each as one flat array,
    /// and the units' lengths.
    fn changes<'py>(
        &self,
        design: &Plain<'_>,
        words: Given<'py, u32>,
        meanings: Given<'py, f32>,
        resources: Resources,
    ) -> PyResult<Changes<'py>> {
        let (py, words) = (words.py(), words.as_slice()?);
        let (design, meanings) = (options(design)?, meanings.as_slice()?.as_chunks().0);
        let (changes, lengths) =
            run_with(py, resources, |job| self.0.changes(&design, words, meanings, job))?;
        let cut = |change: &Change| change.cut.map_or(-1, i64::from);
        Ok((
            PyArray1::from_iter(py, changes.iter().flat_map(|change| change.usage.concat())),
            PyArray1::from_iter(py, changes.iter().flat_map(|change| change.effects.concat())),
            PyArray1::from_iter(py, changes.iter().map(cut)),
            PyArray1::from_iter(py, changes.into_iter().flat_map(|change| change.scores)),
            PyArray1::from_vec(py, lengths),
        ))
    }

    fn habits<'py>(&self, design: &Plain<'py>) -> PyResult<Vector<'py, u32>> {
        let (py, design) = (design.py(), options(design)?);
        Ok(PyArray1::from_vec(py, run(py, |job| self.0.habits(&design, job))?.into_flattened()))
    }

    fn sample(
        &self,
        sampling: &Plain<'_>,
        chosen: Given<'_, bool>,
        resources: Resources,
    ) -> PyResult<PyCounts> {
        let (py, sampling, chosen) = (chosen.py(), options(sampling)?, chosen.as_slice()?);
        run_with(py, resources, |job| self.0.sample(&sampling, chosen, job)).map(PyCounts)
    }

    /// Each word's documents, columns, ends and shares, each as one flat array.
    fn rows<'py>(&self, py: Python<'py>, words: Vec<u32>) -> PyResult<Vec<[Vector<'py, u32>; 4]>> {
        let arrays = |row: SplitRow| {
            [row.documents.into_flattened(), row.columns, row.ends, row.shares.into_flattened()]
                .map(|array| PyArray1::from_vec(py, array))
        };
        Ok(run(py, |job| self.0.split_rows(&words, job))?.into_iter().map(arrays).collect())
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
