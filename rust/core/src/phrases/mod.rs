//! Phrases: runs of tokens that are asked about as one term.
//!
//! A phrase is never joined into one token. Its occurrences are listed beside the text, so its
//! words keep theirs, and phrases may overlap or lie within one another.

mod excerpts;
pub mod find;
mod list;
mod located;
mod matcher;
mod passages;
mod rows;

pub(crate) use list::LONGEST;
pub use list::PhraseList;
pub use located::{Located, Occurrence, joined};
pub use rows::{underscored, word_count};
