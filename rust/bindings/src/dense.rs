//! The ways to make an embedding.

use lexspace::dense::{embed, sgns, svd};
use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::call::{Plain, Resources, options, run, run_with};
use crate::corpus::PyCorpus;
use crate::embedding::PyEmbedding;
use crate::space::PySpace;

#[pyfunction]
pub fn truncated_svd(
    py: Python<'_>,
    space: &PySpace,
    settings: &Plain<'_>,
    resources: Resources,
) -> PyResult<PyEmbedding> {
    let settings = options(settings)?;
    run_with(py, resources, |job| svd::truncated_svd(&space.0, settings, job)).map(PyEmbedding)
}

#[pyfunction]
pub fn train_sgns(
    py: Python<'_>,
    corpus: &PyCorpus,
    terms: &Plain<'_>,
    phrases: Vec<String>,
    settings: &Plain<'_>,
    resources: Resources,
) -> PyResult<PyEmbedding> {
    let (terms, settings) = (options(terms)?, options(settings)?);
    let phrases = phrases.into_iter().collect();
    run_with(py, resources, |job| sgns::train(&corpus.0, &terms, &phrases, settings, job))
        .map(PyEmbedding)
}

/// One embedding from the `parts`, which were made from `corpus` as the `settings` say.
#[pyfunction]
pub fn blend(
    py: Python<'_>,
    parts: Vec<PyRef<'_, PyEmbedding>>,
    corpus: &PyCorpus,
    settings: &Plain<'_>,
    resources: Resources,
) -> PyResult<PyEmbedding> {
    let (parts, settings) =
        (Vec::from_iter(parts.iter().map(|part| part.0.clone())), options(settings)?);
    run_with(py, resources, |job| embed::blend(&parts, &corpus.0, settings, job)).map(PyEmbedding)
}

/// One step of training, in place, for the test against the gradient.
#[pyfunction]
pub fn sgns_step(
    py: Python<'_>,
    mut inputs: PyReadwriteArray2<'_, f32>,
    mut outputs: PyReadwriteArray2<'_, f32>,
    rate: f32,
    negative_weight: f32,
) -> PyResult<f64> {
    let dim = inputs.as_array().ncols();
    let (inputs, outputs) = (inputs.as_slice_mut()?, outputs.as_slice_mut()?);
    run(py, |job| sgns::single_step(inputs, outputs, dim, rate, negative_weight, job))
}

/// One step of training a phrase, in place, for the test against the gradient.
#[pyfunction]
pub fn sgns_phrase_step(
    py: Python<'_>,
    mut vector: PyReadwriteArray1<'_, f32>,
    outputs: PyReadonlyArray2<'_, f32>,
    contexts: usize,
    rate: f32,
    negative_weight: f32,
) -> PyResult<()> {
    let (vector, outputs) = (vector.as_slice_mut()?, outputs.as_slice()?);
    run(py, |job| sgns::phrase_step(vector, outputs, contexts, rate, negative_weight, job))
}
