//! Finding a query in the text, and what its hits show: lines, collocates and differences between
//! groups of documents.
//!
//! There is no index. A search scans the token ids, which takes about as long as reading them from
//! memory, and so works at once on any selection.

mod chance;
mod collocates;
mod distinctive;
mod hits;
mod order;
mod pattern;
mod phrasing;
mod relations;
mod syntax;
mod type_set;
mod windows;
mod words;

pub use collocates::{Collocate, Collocates, Collocation};
pub use distinctive::{Companion, Company, Grouping};
pub use hits::{Hits, Search};
pub use order::SortKey;
pub use windows::Neighbourhood;
pub use words::words_per_document;
