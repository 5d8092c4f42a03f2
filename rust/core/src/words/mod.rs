//! Words: how they are cut from text, spelled for counting, numbered, and looked up.

mod clitics;
mod function_words;
mod interner;
mod language;
mod plural;
mod spelling;
mod tokens;
mod vocabulary;

pub use interner::{Interner, Key, MAX_DISTINCT};
pub use language::{Language, stop_words};
pub use plural::singular;
pub use spelling::{Spelling, Stem, is_word};
pub use tokens::{Edition, QueryWord, split_unicode};
pub use vocabulary::{Lookup, Vocabulary};
