//! What kind of thing a token is, and the filters that can leave a word out.

use super::addresses::address;
use super::characters::{is_hyphen, is_subscript, is_superscript, starts_with_emoji};
use super::spelling::is_invisible;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// Digits and no letter.
    Number,
    Address,
    Emoji,
    /// With symbols, and the raised numbers of footnotes.
    Punctuation,
}

impl Kind {
    pub fn of(token: &str) -> Self {
        let has_letter =
            || token.contains(|c: char| c.is_alphabetic() && c != 'ʼ' && !is_invisible(c));
        if starts_with_emoji(token) {
            Self::Emoji
        } else if token.contains(['.', ':']) && address(token) == Some(token.len()) {
            Self::Address
        } else if has_letter() {
            Self::Word
        } else if token.contains(|c: char| c.is_numeric() && !is_superscript(c) && !is_subscript(c))
        {
            Self::Number
        } else {
            Self::Punctuation
        }
    }
}

/// Whether a token is a word, a number, an address or an emoji.
#[inline]
pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphanumeric()) || Kind::of(token) != Kind::Punctuation
}

/// The marks that end a sentence.
pub const FULL_STOPS: [char; 9] = ['.', '!', '?', '…', '।', '。', '！', '？', '؟'];

/// A hyphenated word's parts and its hyphens. Any other token is one part.
pub fn hyphen_parts(token: &str) -> impl Iterator<Item = &str> {
    let splits = token.contains(is_hyphen) && Kind::of(token) == Kind::Word;
    token.split_inclusive(move |c| splits && is_hyphen(c)).flat_map(move |part| {
        let bare = part.strip_suffix(is_hyphen).filter(|_| splits).unwrap_or(part);
        [bare, &part[bare.len()..]].into_iter().filter(|piece| !piece.is_empty())
    })
}

/// What kept a word of the text from being counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    /// Files of format version 1 do not say which.
    Unnamed,
    Punctuation,
    StopList,
    PartOfSpeech,
    Numbers,
    Addresses,
    Emoji,
}

impl Filter {
    pub const ALL: [Self; 7] = [
        Self::StopList,
        Self::Numbers,
        Self::Addresses,
        Self::Emoji,
        Self::PartOfSpeech,
        Self::Punctuation,
        Self::Unnamed,
    ];

    /// What a vocabulary keeps of a word that this dropped. Saved files rely on the variants' order.
    pub fn fingerprint(self, word: &str) -> u64 {
        xxhash_rust::xxh3::xxh3_64_with_seed(word.as_bytes(), self as u64)
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Unnamed => "a stop list or another filter dropped it",
            Self::Punctuation => "punctuation is counted only with punctuation=True",
            Self::StopList => "the stop list dropped it",
            Self::PartOfSpeech => "the filter on parts of speech dropped it",
            Self::Numbers => "numbers=False dropped it",
            Self::Addresses => "addresses=False dropped it",
            Self::Emoji => "emoji=False dropped it",
        }
    }
}
