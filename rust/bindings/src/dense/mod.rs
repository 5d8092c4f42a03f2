//! Embeddings, the ways to make them, and foreign file formats.

mod embedding;

use lexspace::dense::svd;
use pyo3::prelude::*;

use self::embedding::PyEmbedding;
use crate::call::{Resources, options, run};
use crate::space::PySpace;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyEmbedding>()?;
    module.add_function(wrap_pyfunction!(truncated_svd, module)?)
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
