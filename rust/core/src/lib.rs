//! Distributional semantics: count words' contexts, weight them, and score similarity and
//! lexical entailment.
//!
//! Each module is one stage and uses only the stages before it, in the order of the table in
//! docs/architecture.md.

pub mod acronyms;
pub mod concordance;
pub mod copies;
pub mod corpus;
pub mod count;
pub mod dense;
pub mod error;
pub mod formats;
pub mod hypernymy;
pub mod measure;
pub mod metadata;
pub mod phrases;
pub mod read;
pub mod resample;
pub mod runtime;
pub mod senses;
pub mod shards;
pub mod space;
pub mod storage;
pub mod thesaurus;
pub mod weight;
pub mod words;

pub use error::{Error, Result};
