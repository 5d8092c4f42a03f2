//! Saved records, from which every object is opened and unpickled.

use std::ffi::OsStr;
use std::path::PathBuf;

use lexspace::storage::{Record, Store};

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::{Given, owned, view};
use crate::call::{OrRaise, Plain, options, run};

#[pyclass(frozen, name = "Record", module = "lexspace._core")]
pub struct PyRecord(pub Record);

impl PyRecord {
    /// The object that was stored in the record.
    pub fn restore<T: Store + Send>(&self, py: Python<'_>) -> PyResult<T> {
        run(py, |_| T::restore(&self.0))
    }
}

#[pymethods]
impl PyRecord {
    #[new]
    fn new() -> Self {
        Self(Record::default())
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, |_| Record::open(&path)).map(Self)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        run(py, |_| Record::from_bytes(data)).map(Self)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        run(py, |job| self.0.save(&path, job))
    }

    /// Saves each record at its path, with the permissions of a second file if that exists.
    #[staticmethod]
    fn save_all(py: Python<'_>, files: Vec<(Bound<'_, Self>, PathBuf, PathBuf)>) -> PyResult<()> {
        let files = files.iter().map(|(record, path, like)| (&record.get().0, &**path, &**like));
        let files = Vec::from_iter(files);
        run(py, |job| Record::save_all(&files, job))
    }

    fn kind(&self) -> PyResult<String> {
        self.0.value("kind").or_raise()
    }

    fn fingerprint(&self) -> Option<String> {
        self.0.origin.as_ref().map(|origin| format!("{:016x}", origin.fingerprint))
    }

    fn version(&self) -> Option<u64> {
        self.0.origin.as_ref().map(|origin| origin.version)
    }

    fn path(&self) -> Option<&OsStr> {
        Some(self.0.origin.as_ref()?.path.as_ref()?.as_os_str())
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &run(py, |job| self.0.to_bytes(job))?))
    }

    fn with_value(&self, name: &str, value: &Plain<'_>) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_value(name, &options::<serde_json::Value>(value)?)))
    }

    fn with_part(&self, name: &str, part: &Self) -> Self {
        Self(self.0.clone().with_part(name, &part.0))
    }

    fn with_array(&self, name: &str, array: AnyArray<'_>) -> Self {
        let record = self.0.clone();
        Self(match array {
            AnyArray::U8(array) => record.with_array(name, &owned(&array)),
            AnyArray::F32(array) => record.with_array(name, &owned(&array)),
        })
    }

    fn has_array(&self, name: &str) -> bool {
        self.0.has_array(name)
    }

    fn value(&self, name: &str) -> PyResult<String> {
        Ok(self.0.value::<serde_json::Value>(name).or_raise()?.to_string())
    }

    fn part(&self, name: &str) -> PyResult<Self> {
        self.0.part(name).or_raise().map(Self)
    }

    fn array<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(match self.0.array::<f32>(name) {
            Ok(array) => view(py, &array)?.into_any(),
            Err(_) => view(py, &self.0.array::<u8>(name).or_raise()?)?.into_any(),
        })
    }
}

/// The array types that models written in Python can save.
#[derive(FromPyObject)]
enum AnyArray<'py> {
    U8(Given<'py, u8>),
    F32(Given<'py, f32>),
}
