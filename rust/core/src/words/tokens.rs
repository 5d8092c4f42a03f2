//! Cutting raw text into tokens: the one rule, for texts and queries alike.
//!
//! White space ends a token. Between spaces, each token is the first of these that fits:
//! 1. an emoji, as a whole sequence;
//! 2. an address or a file name;
//! 3. an abbreviation such as `U.S.`, or a compound of one such as `U.S.-led`;
//! 4. an elided word such as `l'`;
//! 5. a word: letters and digits, with the marks that [`joins`] allows between them, perhaps
//!    after `#` or `@` or before `+`;
//! 6. in a script without spaces, a word of ICU's dictionaries;
//! 7. any other character.

use std::sync::LazyLock;

use icu_segmenter::options::WordBreakInvariantOptions;
use icu_segmenter::{GraphemeClusterSegmenter, WordSegmenter, WordSegmenterBorrowed};
use serde::{Deserialize, Serialize};

use super::addresses::{REACH, account, address, file_name};
use super::characters::Class::{Digit, Letter, Mark, Other, Underscore, Unspaced};
use super::characters::{
    Class, is_hyphen, is_space, is_subscript, is_superscript, plain, run, span, starts_with_emoji,
};
use super::clitics::{enclitic, ends_at_hyphen, is_elided};

/// The dictionary segmenter takes quadratic time on a long run, so it sees this many bytes at once.
const STRETCH: usize = 1024;
/// Boundaries this near the end of a stretch may depend on what follows.
const UNSETTLED: usize = 128;
/// Abbreviations with more than one letter between their stops.
const DEGREES: [&str; 7] = ["ph.d", "b.sc", "m.sc", "ll.b", "ll.m", "d.phil", "m.phil"];
/// Between the thousands of a number it is no space.
const NARROW_SPACE: char = '\u{202F}';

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
    pub const CURRENT: Self = Self::Second;

    pub fn is_first(&self) -> bool {
        *self == Self::First
    }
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

/// Calls `token` with each token of `text`, and whether white space comes just before it.
pub fn cut<'a>(text: &'a str, edition: Edition, token: &mut dyn FnMut(&'a str, bool)) {
    let mut start = 0;
    loop {
        let spaces = span(&text[start..], is_space);
        start += spaces;
        let (before, rest) = text.split_at(start);
        let Some(first) = rest.chars().next() else { return };
        let mut spaced = spaces > 0;
        let mut emit = |piece| token(piece, std::mem::take(&mut spaced));
        start += match (edition, Class::of(first)) {
            (Edition::First, _) => split_unicode(&rest[..span(rest, |c| !is_space(c))], &mut emit),
            (_, Unspaced) if !starts_with_emoji(rest) => {
                split_unicode(&rest[..unspaced(rest)], &mut emit)
            }
            _ => {
                let length = plain_length(rest.as_bytes())
                    .unwrap_or_else(|| token_length(before, rest, first));
                emit(&rest[..length]);
                length
            }
        };
    }
}

/// A short cut for [`token_length`] in the commonest cases: an ASCII word or mark that nothing joins.
#[inline]
fn plain_length(text: &[u8]) -> Option<usize> {
    let is_inert = |at: usize| {
        matches!(
            text.get(at),
            None | Some(..=b'"' | b'(' | b')' | b',' | b'.' | b':' | b';' | b'?' | b'[' | b']')
        )
    };
    match text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count() {
        0 => (is_inert(0) && is_inert(1)).then_some(1),
        length => (is_inert(length) && is_inert(length + 1)).then_some(length),
    }
}

/// The length of the token that `text`, whose first character is `first`, begins with.
fn token_length(before: &str, text: &str, first: char) -> usize {
    if starts_with_emoji(text) {
        return GraphemeClusterSegmenter::new().segment_str(text).nth(1).unwrap_or(text.len());
    }
    let (sign, rest) = text.split_at(first.len_utf8());
    let sign_and_marks = || sign.len() + span(rest, |c| Class::of(c) == Mark);
    let after = before.chars().next_back().map_or(Other, Class::of);
    match (first, Class::of(first), Class::of_first(rest)) {
        (_, Digit, _) if is_in_list(before, text) => run(text),
        (_, Letter | Digit, _) => {
            let length = dotted(text).unwrap_or_else(|| word(before, text));
            let length = with_abbreviations(text, length);
            length + possessive(&text[length..]).unwrap_or(0)
        }
        (_, Underscore, _) => word(before, text),
        // In Chinese a second # closes the tag.
        ('#' | '＃' | '@' | '＠', _, Letter | Digit | Underscore | Unspaced)
            if after != Unspaced =>
        {
            // An account may be named with its server.
            let account = if first == '@' { account(rest) } else { None };
            let joined = account.unwrap_or_else(|| joined(rest));
            let name = &rest[..joined + unspaced(&rest[joined..])];
            sign.len() + if name.contains(char::is_alphabetic) { name.len() } else { 0 }
        }
        ('.', _, Digit)
            if before.is_empty() || before.ends_with(|c| is_space(c) || "(=<>≤≥".contains(c)) =>
        {
            1 + joined(rest)
        }
        _ => enclitic(before, text).unwrap_or_else(sign_and_marks),
    }
}

/// The length of the address, file name or abbreviation that `text` begins with.
fn dotted(text: &str) -> Option<usize> {
    // Each has a stop or a colon inside, which rules out most words at once.
    let mut pairs = text.as_bytes()[run(text)..].windows(2).take(REACH);
    if !pairs.any(|pair| matches!(pair[0], b'.' | b':')) {
        return None;
    }
    address(text).or_else(|| file_name(text)).or_else(|| abbreviation(text))
}

/// Two or more lone letters with stops between them, and the last stop if it is there.
fn abbreviation(text: &str) -> Option<usize> {
    if !text[run(text)..].starts_with('.') {
        return None;
    }
    let is_degree = |degree: &&str| {
        text.split_at_checked(degree.len())
            .is_some_and(|(start, rest)| start.eq_ignore_ascii_case(degree) && run(rest) == 0)
    };
    let (mut end, mut letters) =
        DEGREES.into_iter().find(is_degree).map_or((0, 0), |degree| (degree.len(), 2));
    loop {
        if letters > 0 {
            if !text[end..].starts_with('.') {
                break;
            }
            end += 1;
        }
        let part = &text[end..end + run(&text[end..])];
        let mut classes = part.chars().map(Class::of);
        // A Hangul syllable is one character, but several letters.
        let is_syllable = part.starts_with(|c| matches!(c, '가'..='힣'));
        if is_syllable || classes.next() != Some(Letter) || !classes.all(|class| class == Mark) {
            break;
        }
        (end, letters) = (end + part.len(), letters + 1);
    }
    (letters > 1).then_some(end)
}

/// The length of the word `text[..end]` with what hyphens join to it where an abbreviation is on
/// one side, as in `U.S.-led` and `non-U.S.`.
fn with_abbreviations(text: &str, mut end: usize) -> usize {
    while let Some(rest) = text[end..].strip_prefix(is_hyphen) {
        let is_capital = |c: char| c.is_uppercase() || Class::of(c) == Mark;
        let follows_abbreviation = text[..end].trim_end_matches(is_capital).ends_with('.');
        let part = match abbreviation(rest) {
            // Before `i.e.` the hyphen is a dash.
            Some(length) if rest.starts_with(char::is_uppercase) => length,
            None if follows_abbreviation && starts_compound_part(text, end, rest) => joined(rest),
            _ => break,
        };
        end = text.len() - rest.len() + part;
    }
    end
}

/// Whether `rest`, which follows the hyphen at `text[hyphen..]`, goes on with the same word.
fn starts_compound_part(text: &str, hyphen: usize, rest: &str) -> bool {
    Class::of_first(rest) == Letter
        && !ends_at_hyphen(text, hyphen)
        && !rest[run(rest)..].starts_with("://")
}

/// Whether `mark` and `rest` give a German word an ending for all genders, as in `Lehrer*innen`,
/// `Lehrer:in` and `jede*r`.
fn is_gendered(word: &str, mark: char, rest: &str) -> bool {
    match (mark, &rest[..run(rest)]) {
        (_, ending) if ending.starts_with("innen") || ending.starts_with("INNEN") => true,
        ('*', "in" | "IN") => word.len() > 2,
        ('*', "e" | "r" | "n" | "m") => word.ends_with(['e', 'n', 'r']) && word.len() > 2,
        // After other words a colon only lacks its space.
        (_, "in") => {
            word.starts_with(char::is_uppercase)
                && ["er", "nt", "ist", "or", "eur"].iter().any(|ending| word.ends_with(ending))
        }
        _ => false,
    }
}

/// Whether `text` begins with one number of a list such as `11,18,20`. That has several commas,
/// and no thousands at its end.
fn is_in_list(before: &str, text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts_list = || {
        let list = &text[..joined(text)];
        let mut numbers = list.rsplit(',');
        numbers.next().is_some_and(|last| last.len() != 3)
            && numbers.count() > 1
            && list.chars().all(|c| is_digit(c) || c == ',')
    };
    text[run(text)..].starts_with(',')
        && (before.strip_suffix(',').is_some_and(|list| list.ends_with(is_digit)) || starts_list())
}

/// The length of the `'s` that `text` begins with, as after `U.S.` or `C++`, or of the `.'s` of `Jr.'s`.
fn possessive(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('.').unwrap_or(text).strip_prefix(|mark| plain(mark) == '\'')?;
    (rest.starts_with(['s', 'S']) && run(rest) == 1).then(|| text.len() - rest.len() + 1)
}

fn word(before: &str, text: &str) -> usize {
    let stem = run(text);
    if let Some(mark) = text[stem..].chars().next()
        && plain(mark) == '\''
        && is_elided(before, text, stem + mark.len_utf8())
    {
        return stem + mark.len_utf8();
    }
    let (word, rest) = text.split_at(joined(text));
    // C++, CD4+ and C#, but not a+b or the genotype Pax6+/+.
    let signs = match rest.as_bytes() {
        [b'+', b'+', ..] => 2,
        [b'+', b'/', ..] => 0,
        [b'+', ..] => 1,
        [b'#', ..] if word.len() == 1 => 1,
        // A Hebrew letter may end in a geresh, which is typed as an apostrophe.
        [b'\'', ..] if word.ends_with(['ג', 'ז', 'ץ']) => 1,
        _ => 0,
    };
    let is_name = signs > 0
        && word.contains(char::is_alphabetic)
        && match Class::of_first(&rest[signs..]) {
            Digit => signs == 2,
            next => matches!(next, Other | Unspaced),
        };
    word.len() + if is_name { signs } else { 0 }
}

/// The length of the runs of letters and digits that `text` begins with, and the marks between.
fn joined(text: &str) -> usize {
    let mut end = run(text);
    let mut is_one_number = !text[..end].contains(char::is_alphabetic);
    while let Some(mark) =
        text[end..].chars().next().filter(|&mark| end > 0 && joins(text, end, mark, is_one_number))
    {
        let start = end + mark.len_utf8();
        end = start + run(&text[start..]);
        is_one_number &= !is_hyphen(mark) && !text[start..end].contains(char::is_alphabetic);
    }
    end
}

/// Whether `mark` goes on with the word `text[..end]`.
fn joins(text: &str, end: usize, mark: char, is_one_number: bool) -> bool {
    let (word, rest) = (&text[..end], &text[end + mark.len_utf8()..]);
    let is_hebrew = |character| matches!(character, 'א'..='ת');
    match (Class::of_last(word), plain(mark), Class::of_first(rest)) {
        // 1914-1918 is two numbers, and 2020-03-01 is one.
        (Digit, _, Digit) if is_hyphen(mark) && is_one_number => {
            let after = rest.trim_start_matches(|c| Class::of(c) == Digit).strip_prefix(is_hyphen);
            after.is_some_and(|after| Class::of_first(after) == Digit)
        }
        (_, _, Letter | Digit) if is_hyphen(mark) => {
            !ends_at_hyphen(text, end)
                && abbreviation(rest).is_none()
                && !rest[run(rest)..].starts_with("://")
        }
        (Digit, '.' | '．' | ',' | ':' | '/' | '\'' | '٬' | '⁄' | NARROW_SPACE, Digit) => true,
        (Letter | Digit, '\'', Letter) => enclitic(word, &text[end..]).is_none(),
        (Letter, '·' | '‧' | '״' | '՟', Letter) => true,
        (Letter, '*' | ':', Letter) => is_gendered(word, mark, rest),
        (Letter, '"', Letter) => word.ends_with(is_hebrew) && rest.starts_with(is_hebrew),
        // AT&T and R&D, but not salt&pepper.
        (Letter, '&', Letter) => word.len() + run(rest) <= 3,
        // m², 10⁻³ and H₂O. After a longer word a raised number marks a footnote.
        _ if is_superscript(mark) => {
            word.ends_with(is_superscript)
                || word.chars().nth(2).is_none()
                || word.ends_with(is_subscript)
        }
        _ => is_subscript(mark),
    }
}

/// The length of the letters of scripts without spaces that `text` begins with.
fn unspaced(text: &str) -> usize {
    span(text, |character| matches!(Class::of(character), Unspaced | Mark))
}

/// Cuts at the word boundaries of UAX 29, with dictionaries for the scripts that have no spaces.
/// Returns the length of the text.
fn split_unicode<'a>(text: &'a str, token: &mut dyn FnMut(&'a str)) -> usize {
    static SEGMENTER: LazyLock<WordSegmenterBorrowed> =
        LazyLock::new(|| WordSegmenter::new_dictionary(WordBreakInvariantOptions::default()));
    let (mut rest, mut stretch) = (text, STRETCH);
    while !rest.is_empty() {
        let end = (stretch..rest.len()).find(|&at| rest.is_char_boundary(at)).unwrap_or(rest.len());
        let settled = if end == rest.len() { end } else { end - UNSETTLED };
        let mut start = 0;
        for boundary in SEGMENTER.segment_str(&rest[..end]).skip(1).take_while(|&at| at <= settled)
        {
            token(&rest[start..boundary]);
            start = boundary;
        }
        stretch = if start == 0 { stretch * 2 } else { STRETCH };
        rest = &rest[start..];
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_agrees_with_the_rule() {
        let pieces = Vec::from_iter("a|L|1|www|.|,|:|/|'|\"|)|?|-|s|+| |é|\u{301}".split('|'));
        for number in 0..pieces.len().pow(4) {
            let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
            let text: String = (0..4).map(piece).collect();
            let first = text.chars().next().unwrap();
            for before in ["", "1,", "a"] {
                if let Some(length) = plain_length(text.as_bytes()) {
                    assert_eq!(length, token_length(before, &text, first), "{before}{text}");
                }
            }
        }
    }
}
