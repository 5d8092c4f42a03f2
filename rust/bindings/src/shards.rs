//! The steps of counting in shards.

use std::path::PathBuf;

use lexspace::corpus::{Corpus, Terms};
use lexspace::storage::{Record, Store};
use lexspace::{read, shards};
use pyo3::prelude::*;

use crate::call::{OrRaise, Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::counts::{PyCounts, fixed_with_phrases};
use crate::metadata::{Fields, fields};
use crate::record::PyRecord;
use crate::vocabulary::PyVocabulary;

#[pyclass(frozen, module = "lexspace._core")]
pub struct Shards;

#[pymethods]
impl Shards {
    #[staticmethod]
    fn check(counting: &Plain<'_>) -> PyResult<()> {
        shards::check(&options(counting)?).or_raise()
    }

    /// The pieces of a file, as JSON.
    #[staticmethod]
    fn cut(
        py: Python<'_>,
        path: PathBuf,
        reading: &Plain<'_>,
        unit: &Plain<'_>,
        size: u64,
    ) -> PyResult<String> {
        let (reading, unit) = (options(reading)?, options(unit)?);
        let pieces = run(py, |job| read::cut(&path, &reading, unit, size, job))?;
        Ok(serde_json::json!(pieces).to_string())
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        paths: Vec<PathBuf>,
        reading: &Plain<'_>,
        resources: Resources,
    ) -> PyResult<(PyCorpus, Fields)> {
        let reading = options(reading)?;
        let (corpus, metadata) =
            run_with(py, resources, |job| read::read_shard(&paths, &reading, job))?;
        Ok((PyCorpus(corpus), fields(metadata)?))
    }

    #[staticmethod]
    fn save(
        py: Python<'_>,
        corpus: &PyCorpus,
        metadata: &PyRecord,
        terms: &Plain<'_>,
        output: PathBuf,
        resources: Resources,
    ) -> PyResult<()> {
        let terms = options(terms)?;
        run_with(py, resources, |job| {
            shards::save_corpus(&corpus.0, &metadata.0, &terms, &output, job)
        })
    }

    /// Saves some of a shard's documents as a shard of their own.
    #[staticmethod]
    fn select(
        py: Python<'_>,
        corpus: PathBuf,
        documents: Vec<usize>,
        output: PathBuf,
        resources: Resources,
    ) -> PyResult<()> {
        run_with(py, resources, |job| {
            let chosen = Corpus::restore(&Record::open(&corpus)?)?.select(&documents, job)?;
            shards::save_corpus(&chosen, &Record::default(), &Terms::default(), &output, job)
        })
    }

    #[staticmethod]
    fn outline(
        py: Python<'_>,
        corpora: Vec<PathBuf>,
        files: Vec<String>,
        resources: Resources,
    ) -> PyResult<PyCorpus> {
        run_with(py, resources, |job| shards::outline(&corpora, files.iter().collect(), job))
            .map(PyCorpus)
    }

    #[staticmethod]
    fn census(
        py: Python<'_>,
        corpora: Vec<PathBuf>,
        outline: Option<&PyCorpus>,
        resources: Resources,
    ) -> PyResult<PyCorpus> {
        let outline = outline.map(|outline| &outline.0);
        run_with(py, resources, |job| shards::census(&corpora, outline, job)).map(PyCorpus)
    }

    #[staticmethod]
    fn frame(
        py: Python<'_>,
        census: &PyCorpus,
        counting: &Plain<'_>,
        words: Option<&PyVocabulary>,
        contexts: Option<&PyVocabulary>,
        output: PathBuf,
        resources: Resources,
    ) -> PyResult<()> {
        let (counting, fixed) =
            (options(counting)?, fixed_with_phrases(counting, words, contexts)?);
        run_with(py, resources, |job| {
            census.0.frame(&counting, &fixed, job)?.store().save_unsynced(&output, job)
        })
    }

    #[staticmethod]
    fn length(py: Python<'_>, corpus: PathBuf) -> PyResult<usize> {
        run(py, |_| shards::length(&corpus))
    }

    #[staticmethod]
    fn count(
        py: Python<'_>,
        corpus: PathBuf,
        start: usize,
        frame: PathBuf,
        output: PathBuf,
        resources: Resources,
    ) -> PyResult<()> {
        run_with(py, resources, |job| shards::count(&corpus, start, &frame, &output, job))
    }

    #[staticmethod]
    fn add(
        py: Python<'_>,
        counts: Vec<PathBuf>,
        output: PathBuf,
        resources: Resources,
    ) -> PyResult<()> {
        run_with(py, resources, |job| shards::add(&counts, &output, job))
    }

    #[staticmethod]
    fn finish(
        py: Python<'_>,
        counts: Vec<PathBuf>,
        frame: PathBuf,
        resources: Resources,
    ) -> PyResult<PyCounts> {
        run_with(py, resources, |job| shards::finish(&counts, &frame, job)).map(PyCounts)
    }

    #[staticmethod]
    fn is_whole(py: Python<'_>, path: PathBuf, resources: Resources) -> PyResult<bool> {
        run_with(py, resources, |job| Ok(shards::is_whole(&path, job)))
    }
}
