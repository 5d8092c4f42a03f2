//! The steps from a token as written to the word that is counted.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use serde::{Deserialize, Serialize};

use super::singular;
use crate::Error;

/// The part of the terms that also applies to a query word.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Spelling {
    /// NFC, one apostrophe, no invisible marks, no `_emphasis_` underscores.
    pub normalize: bool,
    pub lowercase: bool,
    pub stem: Option<Stem>,
}

impl Spelling {
    /// `token` normalised and lower-cased as the settings say, but not stemmed.
    pub fn fold<'a>(&self, token: &'a str) -> Cow<'a, str> {
        if token.is_ascii() {
            let token = if self.normalize { without_emphasis(token) } else { token };
            let lower = self.lowercase && token.bytes().any(|byte| byte.is_ascii_uppercase());
            return if lower { token.to_ascii_lowercase().into() } else { token.into() };
        }
        let mut word = if self.lowercase { token.to_lowercase().into() } else { Cow::from(token) };
        if self.normalize {
            let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
            let visible = word.chars().filter(|&c| !invisible.contains(c));
            let plain =
                visible.map(|c| if matches!(c, '’' | '‘' | 'ʼ' | '＇') { '\'' } else { c });
            let plain: String = plain.collect();
            let nfc = ComposingNormalizerBorrowed::new_nfc();
            word = nfc.normalize(without_emphasis(&plain)).into_owned().into();
        }
        word
    }

    /// The stem of a folded word, or the word itself without a stemmer.
    pub fn stem<'a>(&self, word: &'a str) -> Cow<'a, str> {
        match self.stem {
            None => word.into(),
            Some(Stem::Plural) => singular(word),
            Some(Stem::Snowball(algorithm)) => frostem::Stemmer::new(algorithm).stem(word),
        }
    }
}

fn without_emphasis(token: &str) -> &str {
    Some(token.trim_matches('_')).filter(|bare| !bare.is_empty()).unwrap_or(token)
}

/// Whether a token has a letter or a digit. The rest are punctuation, symbols and spaces.
pub fn is_word(token: &str) -> bool {
    token.chars().any(char::is_alphanumeric)
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum Stem {
    Plural,
    Snowball(frostem::Algorithm),
}

impl TryFrom<String> for Stem {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        if name.eq_ignore_ascii_case("plural") {
            return Ok(Self::Plural);
        }
        frostem::Algorithm::from_name(&name.to_lowercase()).map(Self::Snowball).map_err(|_| {
            let known: Vec<_> = frostem::Algorithm::all().iter().map(|it| it.name()).collect();
            Error::Input(format!("no stemmer for {name:?}: choose plural, {}", known.join(", ")))
        })
    }
}

impl From<Stem> for &str {
    fn from(stem: Stem) -> Self {
        match stem {
            Stem::Plural => "plural",
            Stem::Snowball(algorithm) => algorithm.name(),
        }
    }
}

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

/// A language's function words: NLTK's list, by the language's English name or its code.
pub fn stop_words(language: &str) -> Result<Vec<&'static str>, Error> {
    let language = language.to_lowercase();
    let entry = STOP_LISTS.iter().find(|(name, code)| language == *name || language == *code);
    let Some((code, list)) = entry.and_then(|(_, code)| Some((*code, stop_words::lookup(code)?)))
    else {
        let known = STOP_LISTS.map(|(name, _)| name).join(", ");
        return Err(Error::Input(format!(
            "no stop list for {language:?}: give a list of words, a file, or one of {known}"
        )));
    };
    let wanted = |word: &&str| !(word.is_empty() || code == "en" && NOT_STOPPED.contains(word));
    let clitics = CLITICS.into_iter().filter(|_| code == "en");
    Ok(list.iter().map(|word| word.trim()).filter(wanted).chain(clitics).collect())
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
