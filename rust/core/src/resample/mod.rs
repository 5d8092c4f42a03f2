//! Measuring noise by shuffling and resampling whole documents.
//!
//! Recounting the matrix for each shuffle would be far too slow. Instead one word's row is counted
//! once, with each cell split by document. A shuffle or a replicate is then only a sum over some
//! of the documents.

mod background;
mod bootstrap;
mod change;
mod contrast;
mod design;
mod habits;
mod index;
mod row;
mod totals;
mod uses;

pub use bootstrap::Resampler;
pub use change::Change;
pub use contrast::{DIMENSIONS, Meaning};
pub use design::Design;
pub use index::Index;
pub use row::SplitRow;
pub use uses::Sampling;
