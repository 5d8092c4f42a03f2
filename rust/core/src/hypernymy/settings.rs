//! What a fit is asked for, and what it settles.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::grammar::english;
use crate::corpus::Terms;

#[derive(Clone, Serialize, Deserialize)]
pub struct Options {
    pub terms: Terms,
    pub min_count: u64,
    /// Each pattern with the weight of one match. `None` is the English ones, for English text.
    pub patterns: Option<Vec<(String, f32)>>,
    /// Whether the text is English. `None` lets the text decide.
    pub english: Option<bool>,
    /// Words that are no part of a noun phrase, although they may open one.
    pub function_words: BTreeSet<String>,
    /// Whether a phrase's head is its first noun, as in French, and not its last.
    pub head_first: bool,
}

/// How a model was made, with every choice settled, and what was found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    #[serde(flatten)]
    pub options: Options,
    pub tokens: usize,
    pub tagged: bool,
    /// How many matches each pattern had.
    pub matches: Vec<u64>,
    /// How many words a pattern states a broader word for.
    pub linked_words: usize,
    /// Whether scores estimate precision. Those of format version 1 only rank pairs.
    #[serde(default)]
    pub calibrated: bool,
}

impl Options {
    /// The built-in patterns, each with the weight of one match.
    pub fn english_patterns() -> Vec<(String, f32)> {
        english::PATTERNS.iter().map(|&(text, weight)| (text.to_owned(), weight)).collect()
    }
}

/// Which word of a phrase is its head.
#[derive(Clone, Copy, PartialEq)]
pub enum Head {
    /// The last before any preposition.
    English,
    Last,
    First,
    /// Nothing is known of the language's phrases.
    Unknown,
}

impl Settings {
    pub(super) fn head(&self) -> Head {
        match self.options {
            Options { head_first: true, .. } => Head::First,
            Options { english: Some(true), .. } => Head::English,
            _ if self.tagged => Head::Last,
            _ => Head::Unknown,
        }
    }
}
