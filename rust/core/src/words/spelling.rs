//! The steps from a token as written to the word that is counted.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::{ChangesWhenCasefolded, DefaultIgnorableCodePoint, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};
use serde::{Deserialize, Serialize};

use super::characters::{is_hyphen, is_stretch, plain, starts_with_emoji};
use super::plural::{ACRONYMS, first_singular};
use super::{Edition, cut, hyphen_parts, is_word, singular, without_markup};
use crate::Error;

const NFC: ComposingNormalizerBorrowed = ComposingNormalizerBorrowed::new_nfc();
const NFKC: ComposingNormalizerBorrowed = ComposingNormalizerBorrowed::new_nfkc();
/// German words that case folding would merge with others: Masse, Massen, Busse, Bussen, Ass.
const SHARP: [&str; 5] = ["maße", "maßen", "buße", "bußen", "aß"];

/// The part of the terms that also applies to a query word.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Spelling {
    /// One encoding for each spelling, and no `_emphasis_` underscores.
    pub normalize: bool,
    pub lowercase: bool,
    pub stem: Option<Stem>,
    #[serde(default)]
    pub split_hyphens: bool,
    #[serde(default)]
    pub edition: Edition,
}

impl Spelling {
    /// As raw text is counted by default.
    pub const PLAIN: Self = Self {
        normalize: true,
        lowercase: true,
        stem: None,
        split_hyphens: false,
        edition: Edition::CURRENT,
    };

    /// [`PLAIN`](Self::PLAIN), with the stemmer for the language of this name if there is one.
    pub fn stemming(language: &str) -> Self {
        Self { stem: Stem::try_from(language.to_owned()).ok(), ..Self::PLAIN }
    }

    /// The tokens of a query to raw text, each with whether white space comes before it.
    pub fn cut(&self, query: &str) -> Vec<(String, bool)> {
        let bytes = query.as_bytes();
        let text = if self.edition.is_first() { bytes.into() } else { without_markup(bytes) };
        let mut tokens = Vec::new();
        cut(&String::from_utf8_lossy(&text), self.edition, &mut |token, spaced| {
            let spaced = spaced || tokens.is_empty();
            self.push_parts(token, spaced, &mut tokens);
        });
        tokens
    }

    /// Appends `token`, or its parts if words are split at hyphens.
    pub fn push_parts(&self, token: &str, mut spaced: bool, tokens: &mut Vec<(String, bool)>) {
        let mut push = |part: &str| tokens.push((part.to_owned(), std::mem::take(&mut spaced)));
        if self.split_hyphens { hyphen_parts(token).for_each(push) } else { push(token) }
    }

    /// Whether a token is counted where punctuation is not.
    #[inline]
    pub fn is_word(&self, token: &str) -> bool {
        if self.edition.is_first() { token.contains(char::is_alphanumeric) } else { is_word(token) }
    }

    /// `token` normalised and lower-cased as the settings say, and still as a reader spells it.
    pub fn fold<'a>(&self, token: &'a str) -> Cow<'a, str> {
        let is_current = self.normalize && !self.edition.is_first();
        if token.is_ascii() && !(is_current && token.contains('`')) {
            let token = if self.normalize { self.without_emphasis(token) } else { token };
            let lower = self.lowercase && token.bytes().any(|byte| byte.is_ascii_uppercase());
            return if lower { token.to_ascii_lowercase().into() } else { token.into() };
        }
        if is_current && starts_with_emoji(token) {
            return token.into();
        }
        let word = match (is_current, self.lowercase) {
            (true, true) => lowercase(&unstyled(token)),
            (true, false) => unstyled(token).into_owned(),
            (false, true) => token.to_lowercase(),
            (false, false) => token.to_owned(),
        };
        if !self.normalize {
            return word.into();
        }
        let visible = self.visible(word);
        match NFC.normalize(self.without_emphasis(&visible)) {
            composed if composed == visible => visible.into(),
            composed => composed.into_owned().into(),
        }
    }

    /// Whether words that are spelled differently can have one [`stem`](Self::stem).
    pub fn merges(&self) -> bool {
        self.stem.is_some() || self.normalize && !self.edition.is_first()
    }

    /// What a folded word shares with its variants: `straße` with `strasse`, `cœur` with `coeur`,
    /// `u.s.` with `u.s`, an emoji or a Persian word with the same but for invisible marks.
    pub fn common_form<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if !self.normalize || self.edition.is_first() {
            return word.into();
        }
        let is_abbreviation =
            |bare: &&str| bare.contains('.') && bare.ends_with(char::is_alphabetic);
        let word = word.strip_suffix('.').filter(is_abbreviation).unwrap_or(word);
        if word.is_ascii() {
            return word.into();
        }
        let is_sharp =
            || word.split(|c: char| !c.is_alphabetic()).any(|part| SHARP.contains(&part));
        let folds = self.lowercase && !(word.contains('ß') && is_sharp());
        // Capitals stay: they can only be a user's lemma, or the mark of a context.
        let is_folded = |c: char| {
            folds
                && !c.is_uppercase()
                && CodePointSetData::new::<ChangesWhenCasefolded>().contains(c)
        };
        let is_ligature = |c| matches!(c, 'œ' | 'Œ');
        let is_optional = |c| {
            matches!(c, '\u{200C}' | '\u{FE0E}' | '\u{FE0F}')
                || c == '\u{200D}' && !starts_with_emoji(word)
        };
        if !word.contains(|c: char| {
            !c.is_ascii() && (is_folded(c) || is_ligature(c) || is_optional(c) || is_hyphen(c))
        }) {
            return word.into();
        }
        let mut form = String::new();
        for character in word.chars().filter(|&c| !is_optional(c)) {
            if is_ligature(character) {
                form.push_str(if character == 'œ' { "oe" } else { "Oe" });
            } else if is_folded(character) {
                form.push_str(&CaseMapper::new().fold_string(character.encode_utf8(&mut [0; 4])));
            } else {
                form.push(if is_hyphen(character) { '-' } else { character });
            }
        }
        form.into()
    }

    /// What identifies a folded word: its common form, stemmed if there is a stemmer.
    pub fn stem<'a>(&self, word: &'a str) -> Cow<'a, str> {
        match self.stem {
            Some(Stem::Plural) if self.edition.is_first() => return first_singular(word),
            Some(Stem::Plural) if ACRONYMS.contains(&word) => return word.into(),
            _ => {}
        }
        match self.common_form(word) {
            Cow::Borrowed(form) => self.stem.map_or(form.into(), |stem| stem.of(form)),
            Cow::Owned(form) => {
                self.stem.map(|stem| stem.of(&form).into_owned()).unwrap_or(form).into()
            }
        }
    }

    /// Without invisible marks, and with one apostrophe and one hyphen.
    fn visible(&self, word: String) -> String {
        let is_first = self.edition.is_first();
        let shown = |before: char, character: char| match character {
            '’' | '‘' | 'ʼ' | '＇' => Some('\''),
            _ if is_first => (!is_ignorable(character)).then_some(character),
            // Persian and the Indic scripts spell with joiners.
            '\u{200C}' | '\u{200D}' if matches!(before, '\u{600}'..='\u{DFF}') => Some(character),
            _ => (!is_invisible(character)).then(|| plain(character)),
        };
        if word.chars().all(|character| shown(' ', character) == Some(character)) {
            return word;
        }
        let befores = std::iter::once(' ').chain(word.chars());
        let visible: String =
            befores.zip(word.chars()).filter_map(|(before, c)| shown(before, c)).collect();
        visible.trim_end_matches('\u{200C}').to_owned()
    }

    fn without_emphasis<'a>(&self, token: &'a str) -> &'a str {
        let is_handle = !self.edition.is_first() && token.starts_with(['@', '#']);
        Some(token.trim_matches('_')).filter(|bare| !bare.is_empty() && !is_handle).unwrap_or(token)
    }
}

fn is_ignorable(character: char) -> bool {
    character >= '\u{AD}'
        && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

/// Invisible marks, and the strokes that stretch a word.
pub(super) fn is_invisible(character: char) -> bool {
    is_stretch(character) || is_ignorable(character)
}

/// NFKC for ligatures, width and styled letters, but not where it would change the spelling.
fn unstyled(token: &str) -> Cow<'_, str> {
    if NFKC.is_normalized(token) {
        return token.into();
    }
    let stays = |character: char| match character {
        '\u{FF00}'..='\u{FFEF}' => false,
        // Ordinals, letters of Armenian, Thai, Lao and Korean, and whole phrases of Arabic.
        'º' | 'ª' | 'և' | '\u{E00}'..='\u{EFF}' | '\u{3131}'..='\u{318E}' | 'ﷺ' | 'ﷻ' => {
            true
        }
        _ => {
            let category = CodePointMapData::<GeneralCategory>::new().get(character);
            matches!(category, GeneralCategory::OtherNumber | GeneralCategory::ModifierLetter)
                || !character.is_alphanumeric()
        }
    };
    let mut word = String::new();
    for character in token.chars() {
        if stays(character) {
            word.push(character);
        } else {
            word.push_str(&NFKC.normalize(character.encode_utf8(&mut [0; 4])));
        }
    }
    NFC.normalize(&word).into_owned().into()
}

/// Lower case, by the Turkish rule for `I` where a word has a letter that shows it to need that.
fn lowercase(word: &str) -> String {
    if word.contains(['İ', 'ı', 'ğ', 'Ğ']) {
        word.replace('I', "ı").replace('İ', "i").to_lowercase()
    } else if word.contains('\u{307}') {
        // What other programs make of a capital İ.
        word.to_lowercase().replace("i\u{307}", "i")
    } else {
        word.to_lowercase()
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum Stem {
    Plural,
    Snowball(frostem::Algorithm),
}

impl Stem {
    fn of(self, word: &str) -> Cow<'_, str> {
        match self {
            Self::Plural => singular(word),
            Self::Snowball(algorithm) => frostem::Stemmer::new(algorithm).stem(word),
        }
    }
}

impl TryFrom<String> for Stem {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        if name.eq_ignore_ascii_case("plural") {
            return Ok(Self::Plural);
        }
        frostem::Algorithm::from_name(&name.to_lowercase()).map(Self::Snowball).map_err(|_| {
            let known: Vec<_> =
                frostem::Algorithm::all().iter().map(|stemmer| stemmer.name()).collect();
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
