//! What tells one thing from others of its name, and is no head: hepatitis *B*, screw *4 mm*.

use super::grammar::english;
use crate::words::Vocabulary;

/// A river has a delta.
const GREEK: &str = "alpha beta gamma epsilon kappa";
const UNITS: &str = "mm cm km mg kg ml hz kw ohm volt watt inch";
/// Nouns that are part of the label after them: collagen *type* IV.
const OPENERS: &str = "type class grade version";

/// A word of an English phrase.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// Its stem, in lower case.
    pub stem: &'a str,
    /// Whether the text mostly writes it with a capital, if it has the word at all.
    pub is_name: Option<bool>,
    pub may_be_noun: bool,
}

impl Part<'_> {
    fn is_among(self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.stem)
    }

    fn has_digit(self) -> bool {
        self.stem.contains(|letter: char| letter.is_ascii_digit())
    }

    /// *6*, *3.5*, *4mm*, *2b*, *B*, *K2*, *VIII*, *alpha* or an unknown *DN50*, but not *p53* or *1960s*.
    pub fn is_label(self) -> bool {
        let is_number = |digits: &str| digits.bytes().all(|byte| b"0123456789./".contains(&byte));
        let is_letter = |letter: char| letter.is_ascii_lowercase() || ('α'..='ω').contains(&letter);
        let is_roman =
            self.stem.len() <= 4 && self.stem.bytes().all(|letter| b"ivx".contains(&letter));
        if !self.has_digit() {
            let is_lone = self.stem.strip_prefix(is_letter) == Some("");
            return is_lone || is_roman || self.is_among(GREEK);
        }
        let has_unit = |unit| self.stem.strip_suffix(unit).is_some_and(is_number);
        let is_code = !self.stem.starts_with(char::is_alphabetic)
            || self.stem.ends_with(|last: char| last.is_ascii_digit());
        is_number(
            self.stem.strip_suffix(|last| is_letter(last) && last != 's').unwrap_or(self.stem),
        ) || self.stem.strip_prefix(is_letter).is_some_and(is_number) && self.is_name != Some(false)
            || UNITS.split(' ').any(has_unit)
            || self.is_name.is_none() && is_code
    }

    /// Whether it can be what a label belongs to, unlike *early* in "early U2". A word that always
    /// has a label, such as *cyclin*, is not used like a noun either, so more must speak against it.
    fn takes_label(self, words: &Vocabulary) -> bool {
        let has = |ending: &&str| words.find(&[self.stem, ending].concat()).is_some();
        let is_adjective = english::ends_like_modifier(self.stem)
            || english::may_end_adjective(self.stem)
            || ["er", "r", "ly"].iter().any(has);
        self.stem.starts_with(char::is_alphabetic)
            && !english::is_joining(self.stem)
            && (self.may_be_noun || !is_adjective)
    }
}

/// How many of a phrase's words are left without its label. `words` are the text's.
pub fn unlabelled(phrase: &[Part<'_>], words: &Vocabulary) -> usize {
    let belongs = |place: usize| {
        let part = phrase[place];
        part.is_label()
            || phrase[place - 1].has_digit() && part.is_among(UNITS)
            || place + 1 < phrase.len() && part.is_among(OPENERS)
    };
    let end = (1..phrase.len()).rfind(|&place| !belongs(place)).map_or(1, |place| place + 1);
    if end < phrase.len() && phrase[end - 1].takes_label(words) { end } else { phrase.len() }
}
