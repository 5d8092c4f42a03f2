//! Saved records, and arrays on their way to and from NumPy.

use std::any::Any;
use std::path::PathBuf;

use lexspace::storage::{self, Array, Element, Record};
use numpy::ndarray::ArrayView1;
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::call::{OrRaise, Resources, options, run};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyRecord>()?;
    module.add_function(wrap_pyfunction!(write_atomically, module)?)
}

/// Keeps an array alive for as long as NumPy's view of it.
#[pyclass(frozen)]
struct Owner(#[expect(dead_code)] Box<dyn Any + Send + Sync>);

/// A read-only NumPy view that shares the array's memory.
pub fn view<'py, T: Element + numpy::Element>(
    py: Python<'py>,
    array: &Array<T>,
) -> PyResult<Bound<'py, PyArray1<T>>> {
    let items = run(py, Resources::default(), |job| array.load(job))?;
    let owner = Bound::new(py, Owner(Box::new(array.clone())))?;
    // SAFETY: `owner` shares the items, which never move or change, and NumPy keeps it alive.
    let view = unsafe { PyArray1::borrow_from_array(&ArrayView1::from(items), owner.into_any()) };
    view.readwrite().make_nonwriteable();
    Ok(view)
}

/// A copy of a NumPy array.
pub fn owned<T: Element + numpy::Element>(array: &PyReadonlyArray1<'_, T>) -> Array<T> {
    array.as_array().to_vec().into()
}

#[pyclass(frozen, name = "Record", module = "lexspace._core")]
pub struct PyRecord(pub Record);

#[pymethods]
impl PyRecord {
    #[new]
    fn new() -> Self {
        Self(Record::default())
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, Resources::default(), |_| Record::open(&path)).map(Self)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        run(py, Resources::default(), |_| Record::from_bytes(data)).map(Self)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        run(py, Resources::default(), |job| self.0.save(&path, job))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &run(py, Resources::default(), |job| self.0.to_bytes(job))?))
    }

    fn with_value(&self, name: &str, json: &str) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_value(name, &options::<serde_json::Value>(json)?)))
    }

    fn with_part(&self, name: &str, part: &Self) -> Self {
        Self(self.0.clone().with_part(name, &part.0))
    }

    fn with_array(&self, name: &str, array: AnyArray<'_>) -> Self {
        let record = self.0.clone();
        Self(match array {
            AnyArray::U8(array) => record.with_array(name, &owned(&array)),
            AnyArray::F32(array) => record.with_array(name, &owned(&array)),
            AnyArray::F64(array) => record.with_array(name, &owned(&array)),
            AnyArray::I64(array) => record.with_array(name, &owned(&array)),
        })
    }

    fn value(&self, name: &str) -> PyResult<String> {
        Ok(self.0.value::<serde_json::Value>(name).or_raise()?.to_string())
    }

    fn part(&self, name: &str) -> PyResult<Self> {
        self.0.part(name).or_raise().map(Self)
    }

    fn array<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(if let Ok(array) = self.0.array::<f32>(name) {
            view(py, &array)?.into_any()
        } else if let Ok(array) = self.0.array::<u8>(name) {
            view(py, &array)?.into_any()
        } else if let Ok(array) = self.0.array::<f64>(name) {
            view(py, &array)?.into_any()
        } else {
            view(py, &self.0.array::<i64>(name).or_raise()?)?.into_any()
        })
    }
}

/// The array types that models written in Python can save.
#[derive(FromPyObject)]
enum AnyArray<'py> {
    U8(PyReadonlyArray1<'py, u8>),
    F32(PyReadonlyArray1<'py, f32>),
    F64(PyReadonlyArray1<'py, f64>),
    I64(PyReadonlyArray1<'py, i64>),
}

#[pyfunction]
fn write_atomically(py: Python<'_>, path: PathBuf, data: &[u8]) -> PyResult<()> {
    let write = |file: &mut std::fs::File| {
        std::io::Write::write_all(file, data).map_err(lexspace::Error::io("write", path.display()))
    };
    run(py, Resources::default(), |_| storage::write_atomically(&path, write))
}
