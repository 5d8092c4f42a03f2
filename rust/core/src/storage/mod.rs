//! Immutable arrays, and the one container that every saved object goes into.

mod array;
mod atomic;
mod container;
mod lazy;
mod record;
mod sparse;
mod strings;

pub use array::{Array, Element};
pub use atomic::write_atomically;
pub(crate) use lazy::remember;
pub use record::{Record, Store};
pub use sparse::{Pattern, Row, Rows, Sparse, SparseWriter};
pub use strings::{Strings, StringsWriter};
