//! Parts of speech: the short tags that tag sets share, and filters on either kind.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{Corpus, Token};
use crate::{Error, Result};

const SHORT_TAGS: [&str; 6] = ["n", "v", "a", "r", "p", "c"];

/// The short tag for a Universal Dependencies or Penn Treebank part of speech.
pub fn tag_letter(pos: &str) -> Cow<'static, str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| pos.starts_with(prefix));
    Cow::Borrowed(match pos {
        "NOUN" | "PROPN" => "n",
        "VERB" | "AUX" | "MD" => "v",
        "ADJ" => "a",
        "ADV" => "r",
        "ADP" | "IN" => "p",
        "CCONJ" | "SCONJ" | "CONJ" | "CC" => "c",
        "PRP" | "PRP$" | "WP" => "pron",
        "" => "x",
        _ if starts(&["NN", "NP"]) => "n",
        _ if starts(&["VB", "VV", "VH"]) => "v",
        _ if starts(&["JJ"]) => "a",
        _ if starts(&["RB"]) => "r",
        _ => return pos.to_lowercase().into(),
    })
}

impl Token<'_> {
    /// Whether it has one of these parts of speech or short tags. No filter lets all through.
    pub fn has_pos(&self, filter: &BTreeSet<String>) -> bool {
        filter.is_empty() || filter.iter().any(|pos| self.is_tagged(pos))
    }

    fn is_tagged(&self, pos: &str) -> bool {
        pos.eq_ignore_ascii_case(self.pos) || pos == tag_letter(self.pos)
    }
}

impl Corpus {
    /// Refuses a part of speech that is neither a short tag nor one of the corpus's.
    pub fn check_pos(&self, filter: &BTreeSet<String>) -> Result<()> {
        let tokens = || (0..self.types.len()).map(|id| self.token(id));
        for pos in filter.iter().filter(|pos| !SHORT_TAGS.contains(&pos.as_str())) {
            if !tokens().any(|token| token.is_tagged(pos)) {
                let tags: BTreeSet<_> =
                    tokens().map(|token| token.pos).filter(|tag| !tag.is_empty()).collect();
                return Err(Error::Input(format!(
                    "the corpus has no part of speech {pos:?}: use a short tag ({}) or one of {}",
                    SHORT_TAGS.join(", "),
                    tags.into_iter().take(60).collect::<Vec<_>>().join(", ")
                )));
            }
        }
        Ok(())
    }
}
