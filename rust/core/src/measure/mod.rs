//! Scoring pairs of rows, and searching all rows for the best.
//!
//! A measure is a formula over two rows' summaries and over sums across the contexts that they
//! share (`formula`). Every such sum runs in `f64` and in column order, however the shared
//! contexts were found, so a pair gets the same bits alone, in a batch and in a search.
//!
//! Throughout, `u` is the narrower word's row and `v` the broader word's.

pub mod analogy;
mod bands;
mod best;
mod explain;
mod formula;
mod grid;
mod index;
mod lanes;
mod observed;
mod overlap;
mod pairs;
mod profile;
mod scorer;
mod search;
mod select;
mod shortlist;
mod sums;

pub(crate) use best::Best;
pub use best::Hit;
pub use explain::Evidence;
pub use formula::{Measure, Name, Role};
pub use observed::Observed;
pub use profile::{Query, ranks};
pub use scorer::Scorer;
pub use search::Search;
pub use select::select;
