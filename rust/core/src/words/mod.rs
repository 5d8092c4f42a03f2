//! Words: how they are spelled for counting, numbered, and looked up.

mod interner;
mod plural;
mod spelling;
mod stop_lists;
mod vocabulary;

pub use interner::{Interner, Key, MAX_DISTINCT};
pub use plural::singular;
pub use spelling::{Spelling, Stem, is_word};
pub use stop_lists::stop_words;
pub use vocabulary::{Lookup, Vocabulary};
