//! Immutable arrays, and the one container that every saved object goes into.

mod array;
mod atomic;
mod container;
mod derived;
mod lazy;
mod lock;
mod mapping;
mod packed;
mod record;
mod rows;
mod sparse;
mod strings;

pub use array::{Array, Element};
pub use atomic::{remove, rename, write_atomically};
pub(crate) use lazy::remember;
pub use lock::Lock;
pub use mapping::begin_call;
pub use packed::{Packed, PackedRows, PackedWriter};
pub use record::{Record, Store};
pub use rows::{Rows, SparseWriter, keep_largest};
pub use sparse::{Pattern, Row, Sparse};
pub use strings::{Strings, StringsWriter};
