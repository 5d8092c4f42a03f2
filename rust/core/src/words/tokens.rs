//! Cutting raw text into tokens.

use icu_segmenter::WordSegmenter;
use icu_segmenter::options::WordBreakInvariantOptions;
use serde::{Deserialize, Serialize};

/// The dictionary segmenter takes quadratic time on a long run, so it sees this many bytes at once.
const STRETCH: usize = 1024;
/// Boundaries this near the end of a stretch may depend on what follows.
const UNSETTLED: usize = 128;

/// The rules by which words were cut and folded. What is saved keeps those it was made with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    /// Unicode word boundaries, NFC and lower case: files of format version 1, which name none.
    #[default]
    First,
    Second,
}

impl Edition {
    /// The edition of text that is read now.
    pub const CURRENT: Self = Self::First;
}

/// One word of a query.
#[derive(Clone, Debug)]
pub struct QueryWord {
    /// As it was typed.
    pub text: String,
    /// Folded and stemmed, as the keys of a term table are.
    pub key: String,
    /// The terms that it stands for, ascending: one, unless lemmas or tags tell its uses apart.
    /// None if it does not occur or the terms drop it.
    pub terms: Vec<u32>,
}

/// Cuts at the word boundaries of UAX 29, with dictionaries for the scripts that have no spaces.
pub fn split_unicode<'a>(mut rest: &'a str, token: &mut dyn FnMut(&'a str)) {
    let segmenter = WordSegmenter::new_dictionary(WordBreakInvariantOptions::default());
    let mut stretch = STRETCH;
    while !rest.is_empty() {
        let end = (stretch..rest.len()).find(|&at| rest.is_char_boundary(at)).unwrap_or(rest.len());
        let settled = if end == rest.len() { end } else { end - UNSETTLED };
        let mut start = 0;
        for boundary in segmenter.segment_str(&rest[..end]).skip(1).take_while(|&at| at <= settled)
        {
            token(&rest[start..boundary]);
            start = boundary;
        }
        stretch = if start == 0 { stretch * 2 } else { STRETCH };
        rest = &rest[start..];
    }
}
