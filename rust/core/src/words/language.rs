//! The languages that have a stop list: their function words, and telling which a text is in.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::clitics::ELIDED;
use super::function_words::{CONTENT, MORE};
use crate::Error;

/// The languages that have a stop list, with their ISO 639-1 codes.
const STOP_LISTS: [(&str, &str); 24] = [
    ("arabic", "ar"),
    ("basque", "eu"),
    ("catalan", "ca"),
    ("chinese", "zh"),
    ("danish", "da"),
    ("dutch", "nl"),
    ("english", "en"),
    ("finnish", "fi"),
    ("french", "fr"),
    ("german", "de"),
    ("greek", "el"),
    ("hebrew", "he"),
    ("hungarian", "hu"),
    ("indonesian", "id"),
    ("italian", "it"),
    ("kazakh", "kk"),
    ("nepali", "ne"),
    ("norwegian", "no"),
    ("portuguese", "pt"),
    ("romanian", "ro"),
    ("russian", "ru"),
    ("spanish", "es"),
    ("swedish", "sv"),
    ("turkish", "tr"),
];

/// NLTK's English list has these as halves of contractions. Here contractions stay whole, so they
/// could only match the content words.
const NOT_STOPPED: [&str; 4] = ["won", "don", "haven", "ma"];
/// What treebanks cut off from English words, and the list lacks.
const CLITICS: [&str; 7] = ["'s", "n't", "'re", "'ve", "'ll", "'d", "'m"];

/// The commonest words of a text are the evidence for its language.
const EVIDENCE: usize = 50;
/// Below this many words, a text's commonest words are not yet its function words.
const SHORT_TEXT: u64 = 1000;

/// A language that has a stop list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Language {
    /// In English and in lower case.
    pub name: &'static str,
    code: &'static str,
}

impl Language {
    pub const ENGLISH: Self = Self { name: "english", code: "en" };

    fn all() -> impl Iterator<Item = Self> {
        STOP_LISTS.into_iter().map(|(name, code)| Self { name, code })
    }

    /// The language with this English name or ISO 639-1 code.
    pub fn named(language: &str) -> Result<Self, Error> {
        let language = language.to_lowercase();
        Self::all().find(|known| language == known.name || language == known.code).ok_or_else(
            || {
                let known = STOP_LISTS.map(|(name, _)| name).join(", ");
                Error::Input(format!(
                    "no stop list for {language:?}: give a list of words, a file, or one of {known}"
                ))
            },
        )
    }

    /// The language whose function words make up most of a text's commonest words, if any has
    /// enough of them. `words` are folded and come with their frequencies, the commonest first.
    pub fn of(words: &[(String, u64)]) -> Option<Self> {
        // Lone Latin letters are function words in too many languages, and labels in all.
        let is_evidence = |word: &str| word.len() > 1 && word.starts_with(char::is_alphabetic);
        let evidence: HashMap<&str, u64> = (words.iter().filter(|(word, _)| is_evidence(word)))
            .take(EVIDENCE)
            .map(|(word, frequency)| (word.as_str(), *frequency))
            .collect();
        let total: u64 = evidence.values().sum();
        let covered = |language: Self| -> u64 {
            let found: HashMap<_, _> =
                language.listed().filter_map(|word| evidence.get_key_value(word)).collect();
            // Any one word, such as "cat", may be a function word in some language or other.
            if found.len() > 1 || language == Self::ENGLISH { found.into_values().sum() } else { 0 }
        };
        let (best, _, language) = Self::all()
            .map(|language| (covered(language), language == Self::ENGLISH, language))
            .max_by_key(|&(covered, is_english, _)| (covered, is_english))?;
        let least_share = if total < SHORT_TEXT { 0.2 } else { 0.4 };
        (best > 0 && best as f64 >= least_share * total as f64).then_some(language)
    }

    /// NLTK's list, with the language's elided forms.
    pub fn stop_words(self) -> impl Iterator<Item = &'static str> {
        let is_english = self == Self::ENGLISH;
        let list = stop_words::lookup(self.code).expect("each language has a list");
        (list.iter().map(|word| word.trim()))
            .filter(move |word| !(word.is_empty() || is_english && NOT_STOPPED.contains(word)))
            .chain(CLITICS.into_iter().filter(move |_| is_english))
            .chain(self.words_in(&ELIDED))
    }

    /// The closed word classes, in lower case and in order: the stop list, completed with the
    /// modal verbs, prepositions and pronouns that it lacks, and without its content words.
    pub fn function_words(self) -> BTreeSet<&'static str> {
        self.listed().filter(|word| self.words_in(&CONTENT).all(|other| other != *word)).collect()
    }

    fn listed(self) -> impl Iterator<Item = &'static str> {
        self.stop_words().chain(self.words_in(&MORE))
    }

    fn words_in(self, lists: &'static [(&str, &str)]) -> impl Iterator<Item = &'static str> {
        let own = lists.iter().filter(move |(code, _)| *code == self.code);
        own.flat_map(|(_, words)| words.split_whitespace())
    }
}

/// A language's stop list, by the language's English name or its code.
pub fn stop_words(language: &str) -> Result<Vec<&'static str>, Error> {
    Ok(Language::named(language)?.stop_words().collect::<BTreeSet<_>>().into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_language_has_a_list() {
        for (name, _) in STOP_LISTS {
            assert!(stop_words(name).unwrap().len() > 20, "{name}");
        }
    }
}
