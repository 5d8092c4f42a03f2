//! Just enough grammar to read noun phrases, lists and subjects without a parser.

mod classes;
mod clauses;
mod cues;
pub mod english;
mod line;
pub mod template;
mod word;

pub use classes::{Classifier, Grammar, is_english};
pub use line::{Line, Phrase, Place};
pub use word::{Class, Word};
