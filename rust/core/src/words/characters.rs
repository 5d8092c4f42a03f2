//! The classes of character that the rule for words tells apart, from Unicode's properties.

use icu_properties::props::{Emoji, EmojiPresentation, WordBreak};
use icu_properties::{CodePointMapData, CodePointSetData};

/// Asks that the character before it be shown as an emoji.
pub const AS_EMOJI: char = '\u{FE0F}';
const KEYCAP: char = '\u{20E3}';

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    /// Of a script that has spaces between its words.
    Letter,
    /// A letter of Chinese, Japanese, Thai, Lao, Khmer or Burmese.
    Unspaced,
    Digit,
    Underscore,
    /// An accent, a vowel sign, a stretch or an invisible mark, which belongs to the character before it.
    Mark,
    Other,
}

impl Class {
    #[inline]
    pub fn of(character: char) -> Self {
        match character {
            'a'..='z' | 'A'..='Z' => Self::Letter,
            '0'..='9' => Self::Digit,
            '_' | '＿' => Self::Underscore,
            '\0'..='\x7F' | 'ʼ' => Self::Other,
            '々' | '〻' => Self::Unspaced,
            _ if is_stretch(character) => Self::Mark,
            _ => match CodePointMapData::<WordBreak>::new().get(character) {
                WordBreak::ALetter | WordBreak::HebrewLetter => Self::Letter,
                WordBreak::Numeric => Self::Digit,
                WordBreak::Extend | WordBreak::Format | WordBreak::ZWJ => Self::Mark,
                _ if character.is_alphabetic() => Self::Unspaced,
                _ => Self::Other,
            },
        }
    }

    #[inline]
    pub fn of_first(text: &str) -> Self {
        text.chars().next().map_or(Self::Other, Self::of)
    }

    /// The class of the last character that is no mark.
    pub fn of_last(text: &str) -> Self {
        text.chars().rev().map(Self::of).find(|&class| class != Self::Mark).unwrap_or(Self::Other)
    }

    pub fn is_alphanumeric(self) -> bool {
        matches!(self, Self::Letter | Self::Digit)
    }
}

/// The strokes that stretch a word of Arabic or N'Ko. Unicode counts them as letters.
#[inline]
pub fn is_stretch(character: char) -> bool {
    matches!(character, '\u{640}' | '\u{7FA}')
}

/// The length of the start of `text` whose characters all pass the test.
#[inline]
pub fn span(text: &str, passes: impl Fn(char) -> bool) -> usize {
    for (at, character) in text.char_indices() {
        if !passes(character) {
            return at;
        }
    }
    text.len()
}

/// The length of the letters and digits that `text` begins with, with their marks and underscores.
#[inline]
pub fn run(text: &str) -> usize {
    let ascii = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if text.as_bytes().get(ascii).is_none_or(|&next| next.is_ascii() && next != b'_') {
        return ascii;
    }
    ascii + span(&text[ascii..], |c| !matches!(Class::of(c), Class::Unspaced | Class::Other))
}

/// White space, and the control characters that are read as it.
#[inline]
pub fn is_space(character: char) -> bool {
    character <= ' ' || character.is_whitespace()
}

/// The keyboard's apostrophe or hyphen for any other kind, and all else as it is.
#[inline]
pub fn plain(character: char) -> char {
    match character {
        '’' | '‘' | 'ʼ' | '＇' | '´' | '`' => '\'',
        '\u{2010}' | '\u{2011}' | '⸗' | '﹣' | '－' => '-',
        _ => character,
    }
}

/// Hebrew and Armenian have hyphens of their own. Dashes and the minus sign are no hyphens.
pub fn is_hyphen(character: char) -> bool {
    matches!(plain(character), '-' | '\u{5BE}' | '\u{58A}')
}

pub fn is_superscript(character: char) -> bool {
    matches!(character, '⁰' | '¹' | '²' | '³' | '⁴'..='⁻')
}

pub fn is_subscript(character: char) -> bool {
    matches!(character, '₀'..='₋')
}

/// Whether `text` begins with an emoji. Digits, arrows and signs such as © are emoji only where
/// they are marked as such, but people type ❤ and ☺ without the mark.
#[inline]
pub fn starts_with_emoji(text: &str) -> bool {
    if text.bytes().take(2).all(|byte| byte < 0xE2) {
        return text.starts_with(['©', '®']) && text[2..].starts_with(AS_EMOJI);
    }
    let mut characters = text.chars();
    characters.next().is_some_and(|first| {
        CodePointSetData::new::<Emoji>().contains(first)
            && (matches!(characters.next(), Some(AS_EMOJI | KEYCAP))
                || CodePointSetData::new::<EmojiPresentation>().contains(first)
                || first >= '\u{2600}' && !first.is_alphabetic())
    })
}
