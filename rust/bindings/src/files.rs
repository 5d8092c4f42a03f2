//! Writing, renaming and locking files.

use std::io::Write;
use std::path::PathBuf;

use lexspace::storage::{self, Lock};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::call::run;

#[pyfunction]
pub fn write_atomically(py: Python<'_>, path: PathBuf, data: &[u8]) -> PyResult<()> {
    let failed = lexspace::Error::io("write", path.display());
    run(py, |_| storage::write_atomically(&path, |file| file.write_all(data).map_err(&failed)))
}

#[pyfunction]
pub fn rename(py: Python<'_>, path: PathBuf, target: PathBuf) -> PyResult<()> {
    run(py, |_| storage::rename(&path, &target))
}

#[pyfunction]
pub fn remove(py: Python<'_>, path: PathBuf) -> PyResult<()> {
    run(py, |_| storage::remove(&path))
}

/// Taken when it is made, and freed at the end of a `with` block.
#[pyclass(name = "Lock", module = "lexspace._core")]
pub struct PyLock(Option<Lock>);

#[pymethods]
impl PyLock {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, |job| Lock::take(&path, job).map(Some)).map(Self)
    }

    fn __enter__(&self) {}

    #[pyo3(signature = (*_raised))]
    fn __exit__(&mut self, _raised: &Bound<'_, PyTuple>) {
        self.0.take();
    }
}
