//! Embeddings, the ways to make them, and foreign file formats.

mod embedding;
mod formats;

use lexspace::dense::{sgns, svd};
use numpy::PyReadwriteArray2;
use pyo3::prelude::*;

use self::embedding::PyEmbedding;
use crate::call::{Resources, options, run};
use crate::corpus::PyCorpus;
use crate::space::PySpace;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyEmbedding>()?;
    module.add_function(wrap_pyfunction!(truncated_svd, module)?)?;
    module.add_function(wrap_pyfunction!(train_sgns, module)?)?;
    module.add_function(wrap_pyfunction!(sgns_step, module)?)?;
    formats::register(module)
}

#[pyfunction]
fn truncated_svd(
    py: Python<'_>,
    space: &PySpace,
    settings: &str,
    resources: Resources,
) -> PyResult<PyEmbedding> {
    let settings = options(settings)?;
    run(py, resources, |job| svd::truncated_svd(&space.0, settings, job)).map(PyEmbedding)
}

#[pyfunction]
fn train_sgns(
    py: Python<'_>,
    corpus: &PyCorpus,
    terms: &str,
    settings: &str,
    resources: Resources,
) -> PyResult<PyEmbedding> {
    let (terms, settings) = (options(terms)?, options(settings)?);
    run(py, resources, |job| sgns::train(&corpus.0, &terms, settings, job)).map(PyEmbedding)
}

#[pyfunction]
fn sgns_step(
    py: Python<'_>,
    mut inputs: PyReadwriteArray2<'_, f32>,
    mut outputs: PyReadwriteArray2<'_, f32>,
    rate: f32,
) -> PyResult<f64> {
    let dim = inputs.as_array().ncols();
    let (inputs, outputs) = (inputs.as_slice_mut()?, outputs.as_slice_mut()?);
    run(py, Resources::default(), |job| sgns::single_step(inputs, outputs, dim, rate, job))
}
