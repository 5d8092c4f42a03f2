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

/// A hash of a sequence of words' numbers.
#[inline(always)]
pub(crate) fn fingerprint(words: impl Iterator<Item = u32>) -> u64 {
    words.fold(0, |hash, word| {
        let product = u128::from(hash ^ (u64::from(word) + 1)) * 0x9E37_79B9_7F4A_7C15;
        (product as u64).rotate_left(32) ^ (product >> 64) as u64
    })
}
