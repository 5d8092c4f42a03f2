//! Words: how they are cut from text, spelled for counting, numbered, and looked up.

mod addresses;
mod characters;
mod clitics;
pub mod elements;
mod function_words;
mod interner;
mod kinds;
mod language;
mod markup;
mod plural;
mod spelling;
mod tokens;
mod vocabulary;

pub use clitics::elided_parts;
pub use interner::{Interner, Key, MAX_DISTINCT};
pub use kinds::{FULL_STOPS, Filter, Kind, hyphen_parts, is_word};
pub use language::{Language, stop_words};
pub use markup::{open_tag, without_markup};
pub use plural::{SUBJECT_ENDING, singular};
pub use spelling::{Spelling, Stem};
pub use tokens::{Edition, QueryWord, cut};
pub use vocabulary::{Lookup, Vocabulary};
