//! A field's values for each document, to and from Python's values.

use lexspace::metadata::{CellsWriter, Column, Kind, Value};
use lexspace::read::Metadata;
use lexspace::runtime::Job;
use lexspace::storage::{Array, Store};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};

use crate::arrays::{Given, Vector, view};
use crate::call::{OrRaise, Plain, options, run};
use crate::record::PyRecord;

#[pyclass(frozen, name = "Column", module = "lexspace._core")]
pub struct PyColumn(pub Column);

/// Each field's name, and its values as they are written.
pub type Fields = Vec<(String, PyColumn)>;

/// The fields of the records that were read, for each document.
pub fn fields(Metadata { fields, document_records }: Metadata) -> PyResult<Fields> {
    let records = if fields.is_empty() { &[] } else { document_records.all().or_raise()? };
    let places = records.iter().map(|&record| u32::try_from(record).unwrap_or(u32::MAX));
    let places = Array::from(places.collect::<Vec<_>>());
    let column = |cells| PyColumn(Column { cells, places: places.clone() });
    Ok(fields.into_iter().map(|(name, cells)| (name, column(cells))).collect())
}

#[pymethods]
impl PyColumn {
    /// `plain` turns any value but `None`, a number or ASCII text into one that metadata holds.
    #[new]
    #[pyo3(signature = (values, plain = None))]
    fn new(values: &Bound<'_, PyAny>, plain: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let (mut cells, mut text) = (CellsWriter::new(&Job::default()), String::new());
        for value in values.try_iter()? {
            let mut value = value?;
            if let Some(plain) = plain.filter(|_| !is_plain(&value)) {
                value = plain.call1((value,))?;
            }
            let kind = write(&value, &mut text)?;
            cells.push(kind.map(|kind| (kind, &*text))).or_raise()?;
        }
        Ok(Self(Column::new(cells.finish().or_raise()?)))
    }

    fn __len__(&self) -> usize {
        self.0.places.len()
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = converter(py)?;
        self.0.cells.values().map(convert).collect()
    }

    fn places<'py>(&self, py: Python<'py>) -> PyResult<Vector<'py, u32>> {
        view(py, &self.0.places)
    }

    fn first<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        converter(py)?(run(py, |_| self.0.first())?)
    }

    fn take(&self, py: Python<'_>, documents: Given<'_, u32>) -> PyResult<Self> {
        let documents = documents.as_slice()?;
        run(py, |_| self.0.take(documents)).map(Self)
    }

    #[staticmethod]
    fn concat(py: Python<'_>, columns: Vec<Bound<'_, Self>>) -> PyResult<Self> {
        let columns: Vec<_> = columns.iter().map(|column| &column.get().0).collect();
        run(py, |job| Column::concat(&columns, job)).map(Self)
    }

    fn distinct(&self, py: Python<'_>) -> PyResult<Self> {
        run(py, |job| self.0.distinct(job)).map(Self)
    }

    fn typed(&self, py: Python<'_>) -> PyResult<Self> {
        run(py, |job| self.0.typed(job)).map(Self)
    }

    fn conflict(&self, py: Python<'_>) -> PyResult<Option<String>> {
        run(py, |job| self.0.conflict(job))
    }

    fn by(&self, py: Python<'_>, unit: &Plain<'_>) -> PyResult<Self> {
        let unit = options(unit)?;
        run(py, |job| self.0.by(unit, job)).map(Self)
    }

    fn store(&self) -> PyRecord {
        PyRecord(self.0.store())
    }

    #[staticmethod]
    fn restore(py: Python<'_>, record: &PyRecord) -> PyResult<Self> {
        record.restore(py).map(Self)
    }
}

#[pyfunction]
pub fn is_missing(text: &str) -> bool {
    lexspace::metadata::is_missing(text)
}

fn is_plain(value: &Bound<'_, PyAny>) -> bool {
    value.is_none()
        || value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyFloat>()
        || value.is_instance_of::<PyBool>()
        || value.cast_exact::<PyString>().is_ok_and(|text| text.to_str().is_ok_and(str::is_ascii))
}

/// Sets `text` to a plain value's, and returns its kind unless it is missing.
fn write(value: &Bound<'_, PyAny>, text: &mut String) -> PyResult<Option<Kind>> {
    text.clear();
    let (kind, written) = if value.is_none() {
        return Ok(None);
    } else if let Ok(string) = value.cast::<PyString>() {
        (Kind::Text, string.clone())
    } else if let Ok(truth) = value.cast::<PyBool>() {
        text.push_str(if truth.is_true() { "true" } else { "false" });
        return Ok(Some(Kind::Truth));
    } else if let Ok(real) = value.cast::<PyFloat>() {
        *text = real.value().to_string();
        return Ok((!real.value().is_nan()).then_some(Kind::Real));
    } else if value.is_instance_of::<PyInt>() {
        (Kind::Whole, value.call_method0(pyo3::intern!(value.py(), "__index__"))?.str()?)
    } else {
        let iso = value.call_method0(pyo3::intern!(value.py(), "isoformat"))?.str()?;
        (if iso.to_str()?.contains('T') { Kind::Moment } else { Kind::Date }, iso)
    };
    text.push_str(&written.to_string_lossy());
    Ok(Some(kind))
}

/// A function from the core's values to Python's.
fn converter<'py>(py: Python<'py>) -> PyResult<impl Fn(Value) -> PyResult<Bound<'py, PyAny>>> {
    let parser = |class| py.import("datetime")?.getattr(class)?.getattr("fromisoformat");
    let (date, moment) = (parser("date")?, parser("datetime")?);
    Ok(move |value: Value| match value {
        None => Ok(py.None().into_bound(py)),
        Some((Kind::Text, text)) => text.into_bound_py_any(py),
        Some((Kind::Truth, text)) => (text == "true").into_bound_py_any(py),
        Some((Kind::Whole, text)) => match text.parse::<i64>() {
            Ok(whole) => whole.into_bound_py_any(py),
            Err(_) => py.get_type::<PyInt>().call1((text,)),
        },
        Some((Kind::Real, text)) => text.parse::<f64>()?.into_bound_py_any(py),
        Some((Kind::Date, text)) => date.call1((text,)),
        Some((Kind::Moment, text)) => moment.call1((text,)),
    })
}
