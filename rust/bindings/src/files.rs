//! Writing, renaming and locking files.

use std::io::Write;
use std::path::PathBuf;

use lexspace::Error;
use lexspace::storage::{self, Lock};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyTuple};

use crate::call::run;

/// `data` is bytes, or an iterable of them for a file that need not fit into memory.
#[pyfunction]
pub fn write_atomically(py: Python<'_>, path: PathBuf, data: &Bound<'_, PyAny>) -> PyResult<()> {
    let pieces = match data.is_instance_of::<PyBytes>() {
        true => PyTuple::new(py, [data])?.try_iter()?.unbind(),
        false => data.try_iter()?.unbind(),
    };
    let next = |py: Python<'_>| -> PyResult<Option<PyBackedBytes>> {
        pieces.bind(py).clone().next().map(|piece| Ok(piece?.extract()?)).transpose()
    };
    let mut raised = None;
    let write = |file: &mut std::fs::File| {
        let mut stop = |error| {
            raised = Some(error);
            Error::Interrupted
        };
        while let Some(piece) = Python::attach(next).map_err(&mut stop)? {
            file.write_all(&piece).map_err(Error::io("write", path.display()))?;
        }
        Ok(())
    };
    let outcome = run(py, |_| storage::write_atomically(&path, write));
    raised.map_or(outcome, Err)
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
