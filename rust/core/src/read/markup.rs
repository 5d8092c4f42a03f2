//! The XML-like tags of vertical files and WikiExtractor output, which are not well-formed XML.

use std::borrow::Cow;

use html_escape::decode_html_entities;

/// The elements of HTML and MediaWiki that articles have without attributes.
const ELEMENTS: &str = "a abbr b bdi big blockquote br caption ce center chem cite code dd del dfn \
    div dl dt em font gallery h1 h2 h3 h4 h5 h6 hiero hr i imagemap includeonly ins kbd li mark \
    math noinclude nowiki ol onlyinclude p poem pre q rb ref references rp rt ruby s samp score \
    small source span strike strong sub sup syntaxhighlight table tbody td th thead timeline tr \
    tt u ul var wbr";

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

/// The length of the markup that `text` begins with. `<y and z>` and `<int>` are prose.
fn markup_length(text: &str) -> Option<usize> {
    let (name, closing, length) = tag(text)?;
    let whole = &text[..length];
    if name.starts_with("!--") {
        return whole.ends_with("-->").then_some(length);
    }
    let mut rest = &whole[1 + usize::from(closing) + name.len()..];
    let mut marked = closing || whole.ends_with("/>");
    while let Some((before, _, after)) = assignment(rest) {
        if before.split_whitespace().count() != 1 {
            return None;
        }
        (rest, marked) = (after, true);
    }
    let known = || ELEMENTS.split(' ').any(|it| it.eq_ignore_ascii_case(name));
    (rest.trim_start_matches([' ', '/']) == ">" && (marked || known())).then_some(length)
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
        let length = markup_length(&rest[at..]);
        plain.push(if length.is_some() { ' ' } else { '<' });
        rest = &rest[at + length.unwrap_or(1)..];
    }
    (plain + rest).into()
}
