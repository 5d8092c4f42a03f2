//! What is known about each document, a column for each field.
//!
//! Reading only appends each field's text to its [`Cells`]. A [`Column`] gives them their type, and
//! finds their distinct values, when it is first asked for.

mod cells;
mod column;
mod dates;
mod numbers;
mod typing;

pub use cells::{Cells, CellsWriter, Kind, Value};
pub use column::{Column, DateUnit};
pub use typing::is_missing;
