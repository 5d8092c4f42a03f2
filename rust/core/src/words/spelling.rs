//! The steps from a token as written to the word that is counted.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use serde::{Deserialize, Serialize};

use super::singular;
use crate::Error;

const APOSTROPHES: [char; 4] = ['’', '‘', 'ʼ', '＇'];

/// The part of the terms that also applies to a query word.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Spelling {
    /// NFC, one apostrophe, no invisible marks, no `_emphasis_` underscores.
    pub normalize: bool,
    pub lowercase: bool,
    pub stem: Option<Stem>,
}

impl Spelling {
    /// As raw text is counted by default.
    pub const PLAIN: Self = Self { normalize: true, lowercase: true, stem: None };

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
            if word.contains(|c| invisible.contains(c) || APOSTROPHES.contains(&c)) {
                let visible = word.chars().filter(|&c| !invisible.contains(c));
                word = visible.map(|c| if APOSTROPHES.contains(&c) { '\'' } else { c }).collect();
            }
            let plain = ComposingNormalizerBorrowed::new_nfc().normalize(without_emphasis(&word));
            if plain != word {
                word = plain.into_owned().into();
            }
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
