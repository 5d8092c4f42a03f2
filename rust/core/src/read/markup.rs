//! The XML-like tags of vertical files and WikiExtractor output, which are not well-formed XML.

use std::borrow::Cow;

use html_escape::decode_html_entities;

/// The name of the tag that `text` begins with, whether it closes an element, and its length.
pub fn tag(text: &str) -> Option<(&str, bool, usize)> {
    let inside = text.strip_prefix('<')?;
    let (inside, closing) = inside.strip_prefix('/').map_or((inside, false), |rest| (rest, true));
    let named = inside.starts_with(|c: char| c.is_ascii_alphabetic() || c == '?' || c == '!');
    let end = memchr::memchr2(b'>', b'<', inside.as_bytes()).filter(|_| named)?;
    let name = inside[..end].split(|c: char| c.is_whitespace() || c == '/').next()?;
    Some((name, closing, text.len() - inside.len() + end + 1))
}

/// The `name="value"` pairs of a tag.
pub fn attributes(tag: &str) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
    let mut rest = tag;
    std::iter::from_fn(move || {
        let (before, value, after) = assignment(rest)?;
        rest = after;
        Some((before.split_whitespace().next_back()?, decode_html_entities(value)))
    })
}

/// What comes before the first `=`, the value after it, and the rest.
fn assignment(text: &str) -> Option<(&str, &str, &str)> {
    let (before, after) = text.split_once('=')?;
    let after = after.trim_start();
    let (value, after) = match after.chars().next()? {
        quote @ ('"' | '\'') => after[1..].split_once(quote)?,
        _ => after.split_at(after.find(|c: char| c.is_whitespace() || c == '>')?),
    };
    Some((before, value, after))
}
