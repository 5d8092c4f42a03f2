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
        let (before, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let (value, after) = match after.chars().next()? {
            quote @ ('"' | '\'') => after[1..].split_once(quote)?,
            _ => after.split_once(|c: char| c.is_whitespace() || c == '>')?,
        };
        rest = after;
        Some((before.split_whitespace().next_back()?, decode_html_entities(value)))
    })
}

/// Text with its entities decoded and a space for each tag that it still holds.
pub fn without_tags(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'<', b'&', text.as_bytes()).is_none() {
        return text.into();
    }
    let decoded = decode_html_entities(text);
    let (mut plain, mut rest) = (String::new(), &*decoded);
    while let Some(at) = rest.find('<') {
        plain.push_str(&rest[..at]);
        let length =
            tag(&rest[at..]).map(|it| it.2).filter(|length| rest[at..at + length].ends_with('>'));
        plain.push(if length.is_some() { ' ' } else { '<' });
        rest = &rest[at + length.unwrap_or(1)..];
    }
    (plain + rest).into()
}
