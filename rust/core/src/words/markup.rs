//! HTML that is left over in text: entities are decoded, and tags become spaces.

use std::borrow::Cow;

use html_escape::decode_html_entities;
use memchr::memchr2_iter;

/// No tag is longer, in bytes as written.
const MAX_TAG: usize = 2048;
const MAX_ENTITY: usize = 40;

/// The elements of HTML and MediaWiki that texts have without attributes.
const ELEMENTS: &str = "a abbr b bdi big blockquote body br caption ce center chem cite code dd del \
    dfn div dl dt em figcaption figure font gallery h1 h2 h3 h4 h5 h6 hiero hr html i imagemap \
    includeonly ins kbd li mark math noinclude nowiki ol onlyinclude p poem pre q rb ref references \
    rp rt ruby s samp score small source span strike strong sub sup syntaxhighlight table tbody td \
    th thead timeline tr tt u ul var wbr";

/// `text` without its markup. Line ends, and bytes that are not UTF-8, stay and end any tag.
pub fn without_markup(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut plain, mut done) = (Vec::new(), 0);
    for at in memchr2_iter(b'<', b'&', text) {
        if at < done {
            continue;
        }
        let tag = || tag_length(&text[..at], &text[at..]).map(|length| (" ".into(), length));
        if let Some((replacement, length)) = tag().or_else(|| entity(&text[at..])) {
            plain.reserve(text.len() - done);
            plain.extend_from_slice(&text[done..at]);
            plain.extend_from_slice(replacement.as_bytes());
            done = at + length;
        }
    }
    if done == 0 {
        return text.into();
    }
    plain.extend_from_slice(&text[done..]);
    plain.into()
}

/// Where a tag may begin that `text` does not finish.
pub fn open_tag(text: &[u8]) -> Option<usize> {
    let start = text.len().saturating_sub(MAX_TAG);
    let line =
        text[start..].iter().rposition(|&byte| ends_line(byte)).map_or(start, |at| start + at);
    let opens = |&at: &usize| character(&text[at..]).0 == b'<';
    let last = memchr2_iter(b'<', b'&', &text[line..]).rev().map(|at| line + at).find(opens)?;
    tag(&text[last..]).is_none().then_some(last)
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0xFF)
}

/// The text and the length of the entity that `text` begins with. Text that has been through
/// several programs is often escaped more than once, as in `&amp;gt;`.
fn entity(text: &[u8]) -> Option<(String, usize)> {
    let mut rest = text.strip_prefix(b"&")?;
    while let Some(inner) = rest.strip_prefix(b"amp;") {
        rest = inner;
    }
    let escapes = text.len() - rest.len();
    let named = || {
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'#';
        let length = rest.iter().take(MAX_ENTITY).take_while(is_name).count() + 1;
        let name = rest.get(..length).filter(|name| name.ends_with(b";"))?;
        let written = format!("&{}", str::from_utf8(name).ok()?);
        let decoded = decode_html_entities(&written);
        (decoded != written)
            .then(|| (decoded.chars().map(as_browsers_show).collect(), escapes + length))
    };
    named().or_else(|| (escapes > 1).then(|| ("&".into(), escapes)))
}

/// HTML reads the numbers 128 to 159 as Windows-1252, and a line end as a space.
fn as_browsers_show(character: char) -> char {
    match u8::try_from(character) {
        Ok(..b' ') => ' ',
        Ok(byte @ 0x80..0xA0) => {
            let bytes = [byte];
            let decoded = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0;
            decoded.chars().next().unwrap_or(character)
        }
        _ => character,
    }
}

/// The first byte of `text`, or of the entity there, and how many bytes that takes.
fn character(text: &[u8]) -> (u8, usize) {
    entity(text).map_or((text[0], 1), |(decoded, length)| (decoded.as_bytes()[0], length))
}

/// What is between the angle brackets that `text` begins with, and the length of it all.
fn tag(text: &[u8]) -> Option<(String, usize)> {
    let text = &text[..text.len().min(MAX_TAG)];
    let (b'<', mut end) = character(text) else { return None };
    let mut inside = Vec::new();
    while end < text.len() {
        let (byte, length) = character(&text[end..]);
        end += length;
        match byte {
            b'>' => return Some((String::from_utf8_lossy(&inside).into(), end)),
            _ if byte == b'<' || ends_line(byte) => break,
            _ => inside.push(byte),
        }
    }
    None
}

/// The length of the tag that `text` begins with. `<y and z>`, `<int>` and `List<B>` are text.
fn tag_length(before: &[u8], text: &[u8]) -> Option<usize> {
    let (inside, length) = tag(text)?;
    if inside.starts_with("!--") {
        return inside.ends_with("--").then_some(length);
    }
    let bare = inside.strip_prefix('/').or_else(|| inside.strip_suffix('/')).unwrap_or(&inside);
    let (name, attributes) = bare.split_once(' ').unwrap_or((bare, ""));
    let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, ':' | '-');
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_name) {
        return None;
    }
    let is_parameter = name.len() == 1
        && name.starts_with(char::is_uppercase)
        && before.last().is_some_and(u8::is_ascii_alphanumeric);
    let is_known = || ELEMENTS.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let is_tag = match attributes.trim() {
        "" => bare.len() < inside.len() || is_known() && !is_parameter,
        attributes => are_attributes(attributes),
    };
    is_tag.then_some(length)
}

/// Whether `text` is `name=value` pairs. After a quoted value, names such as `hidden` may be bare.
fn are_attributes(mut text: &str) -> bool {
    let mut quoted = false;
    while !text.is_empty() {
        let rest =
            text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_:".contains(c));
        if rest.len() == text.len() {
            return false;
        }
        text = match rest.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(value) if value.starts_with(['"', '\'']) => {
                let Some((_, after)) = value[1..].split_once(&value[..1]) else { return false };
                quoted = true;
                after
            }
            Some(value) => value.trim_start_matches(|c| c != ' '),
            None if quoted => rest,
            None => return false,
        }
        .trim_start();
    }
    true
}
