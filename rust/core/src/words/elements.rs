//! Tags outside well-formed XML, and what an element does to the words around it.

use std::borrow::Cow;

use html_escape::decode_html_entities;

/// The elements that style or link text, and so may hold part of a word.
const INLINE: [&str; 30] = [
    "a", "abbr", "b", "bdi", "bdo", "big", "bold", "cite", "code", "dfn", "em", "emph", "font",
    "hi", "i", "italic", "kbd", "mark", "nobr", "samp", "sc", "small", "span", "strike", "strong",
    "sub", "sup", "tt", "u", "wbr",
];

pub fn is_inline(name: &str) -> bool {
    INLINE.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The text of a `<sup>`. A number gets raised digits, by which the rule for words tells `m²` from
/// the footnote of `treaty¹`. Letters, as in `1st`, stay.
pub fn raised(text: &str) -> Cow<'_, str> {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    if text.contains(char::is_alphabetic) || !text.contains(|c: char| c.is_ascii_digit()) {
        return text.into();
    }
    let raise = |character: char| match character {
        '0'..='9' => DIGITS[character as usize - '0' as usize],
        '-' | '−' => '⁻',
        '+' => '⁺',
        _ => character,
    };
    text.chars().map(raise).collect()
}

/// The name of the tag that `text` begins with, whether it closes an element, and its length up to
/// the next angle bracket of either kind.
pub fn tag(text: &str) -> Option<(&str, bool, usize)> {
    let inside = text.strip_prefix('<')?;
    let (inside, closing) = inside.strip_prefix('/').map_or((inside, false), |rest| (rest, true));
    inside.starts_with(|c: char| c.is_ascii_alphabetic() || c == '?' || c == '!').then_some(())?;
    let end = memchr::memchr2(b'>', b'<', inside.as_bytes())?;
    let name = inside[..end].split(|c: char| c.is_whitespace() || c == '/').next()?;
    Some((name, closing, text.len() - inside.len() + end + 1))
}

/// The `name="value"` pairs of a tag.
pub fn attributes(tag: &str) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
    let mut rest = tag;
    std::iter::from_fn(move || {
        let Assignment { before, value, after, .. } = assignment(rest)?;
        rest = after;
        Some((before.split_whitespace().next_back()?, decode_html_entities(value)))
    })
}

/// Whether `text` is only `name=value` pairs. After a quoted value, names such as `hidden` may be
/// bare.
pub fn are_attributes(mut text: &str) -> bool {
    let names = |text: &str| {
        let fits = |c: char| c.is_ascii_alphanumeric() || c.is_whitespace() || "-_:".contains(c);
        text.chars().all(fits).then(|| text.split_whitespace().count())
    };
    let mut quoted = false;
    while let Some(Assignment { before, is_quoted, after, .. }) = assignment(text) {
        if !names(before).is_some_and(|count| count == 1 || count > 1 && quoted) {
            return false;
        }
        (quoted, text) = (quoted || is_quoted, after);
    }
    names(text).is_some_and(|count| count == 0 || quoted)
}

/// A text in parts: up to its first `=`, the value after that, and the rest.
struct Assignment<'a> {
    before: &'a str,
    value: &'a str,
    is_quoted: bool,
    after: &'a str,
}

fn assignment(text: &str) -> Option<Assignment<'_>> {
    let (before, rest) = text.split_once('=')?;
    let rest = rest.trim_start();
    let is_quoted = rest.starts_with(['"', '\'']);
    let (value, after) = if is_quoted {
        rest[1..].split_once(&rest[..1])?
    } else {
        rest.split_at(rest.find(|c: char| c.is_whitespace() || c == '>').unwrap_or(rest.len()))
    };
    Some(Assignment { before, value, is_quoted, after })
}
