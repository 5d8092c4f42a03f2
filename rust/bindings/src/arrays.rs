//! Arrays on their way to and from NumPy. What goes out is shared, and what is kept is copied.

use std::any::Any;

use lexspace::runtime::copy_of;
use lexspace::storage::{Array, Element, Pattern};
use numpy::ndarray::ArrayView1;
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::call::{OrRaise, run};

/// An array that goes to Python.
pub type Vector<'py, T> = Bound<'py, PyArray1<T>>;
/// An array that comes from Python.
pub type Given<'py, T> = PyReadonlyArray1<'py, T>;

/// Keeps an array alive for as long as NumPy's view of it.
#[pyclass(frozen)]
struct Owner(#[expect(dead_code)] Box<dyn Any + Send + Sync>);

/// A read-only NumPy view that shares the array's memory.
pub fn view<'py, T: Element + numpy::Element>(
    py: Python<'py>,
    array: &Array<T>,
) -> PyResult<Vector<'py, T>> {
    let items = run(py, |job| array.load(job))?;
    let owner = Bound::new(py, Owner(Box::new(array.clone())))?;
    // SAFETY: `owner` shares the items, which never move or change, and NumPy keeps it alive.
    let view = unsafe { PyArray1::borrow_from_array(&ArrayView1::from(items), owner.into_any()) };
    view.readwrite().make_nonwriteable();
    Ok(view)
}

/// A copy of a NumPy array.
pub fn owned<T: Element + numpy::Element>(array: &Given<'_, T>) -> Array<T> {
    array.as_slice().map_or_else(|_| array.as_array().to_vec(), copy_of).into()
}

/// The items of an optional array.
pub fn slice<'a, T: numpy::Element>(array: &'a Option<Given<'_, T>>) -> PyResult<Option<&'a [T]>> {
    Ok(array.as_ref().map(Given::as_slice).transpose()?)
}

/// A matrix's row offsets and columns, as NumPy holds them.
pub type PatternIn<'py> = (Given<'py, u64>, Given<'py, u32>);
pub type PatternOut<'py> = (Vector<'py, u64>, Vector<'py, u32>);

pub fn pattern_in((offsets, columns): &PatternIn<'_>, width: usize) -> PyResult<Pattern> {
    Pattern::new(owned(offsets), owned(columns), width).or_raise()
}

pub fn pattern_out<'py>(py: Python<'py>, pattern: &Pattern) -> PyResult<PatternOut<'py>> {
    run(py, |job| pattern.check_saved(job))?;
    Ok((view(py, pattern.offsets())?, view(py, &pattern.columns)?))
}
