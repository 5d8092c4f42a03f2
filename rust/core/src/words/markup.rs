//! HTML that is left over in text: entities are decoded, and tags are dropped.

use std::borrow::Cow;

use html_escape::decode_html_entities;
use memchr::{memchr2_iter, memmem};

use super::elements::{self, are_attributes, is_inline, raised};

/// No tag is longer, in bytes as written.
const MAX_TAG: usize = 2048;
const MAX_ENTITY: usize = 40;

/// The elements of HTML and MediaWiki that texts have without attributes.
const ELEMENTS: &str = "a abbr address article aside audio b bdi bdo big blockquote body br button \
    canvas caption ce center chem cite code col colgroup dd del details dfn div dl dt em fieldset \
    figcaption figure font footer form gallery h1 h2 h3 h4 h5 h6 head header hiero hr html i iframe \
    imagemap img includeonly input ins kbd label legend li link main mark math meta nav nobr \
    noinclude noscript nowiki ol onlyinclude option p picture poem pre q rb ref references rp rt \
    ruby s samp score script section select small source span strike strong style sub summary sup \
    svg syntaxhighlight table tbody td textarea tfoot th thead time timeline title tr tt u ul var \
    video wbr";
/// Of those, the ones that also stand for something to fill in, as in `send to <address>`. They
/// are tags only if their end tag follows.
const PLACEHOLDERS: [&str; 13] = [
    "address", "audio", "button", "form", "input", "label", "link", "option", "picture", "select",
    "source", "time", "video",
];
/// The names that are entities even without a semicolon. Browsers know more, but some are words.
const UNENDED: [&str; 5] = ["amp", "nbsp", "lt", "gt", "quot"];

/// What a tag leaves in its place.
#[derive(Clone, Copy, PartialEq)]
enum Trace {
    Space,
    Nothing,
    /// Nothing, but the next text is raised.
    Raising,
    /// Nothing, and the raised text ends.
    Lowering,
    /// A link: a space if it opens straight after another has ended, as in a menu.
    Parting,
}

/// `text` without its markup. Line ends, and bytes that are not UTF-8, stay and end any tag.
pub fn without_markup(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut plain, mut done) = (Vec::new(), 0);
    // Where the text of an open `<sup>` begins in `plain`.
    let mut sup = None;
    // Where the last end tag ends in `text`.
    let mut closed = None;
    for at in memchr2_iter(b'<', b'&', text) {
        if at < done {
            continue;
        }
        let mut keep = |length: usize| {
            plain.reserve(text.len() - done);
            plain.extend_from_slice(&text[done..at]);
            done = at + length;
        };
        if let Some((trace, closing, length)) = leftover_tag(&text[..at], &text[at..]) {
            keep(length);
            if let Some(start) = sup.take_if(|start| *start < plain.len())
                && let Ok(written) = str::from_utf8(&plain[start..])
                && !written.contains(char::is_whitespace)
                && let Cow::Owned(number) = raised(written)
            {
                plain.splice(start.., number.into_bytes());
            }
            let ends_link = closing && matches!(trace, Trace::Parting);
            match trace {
                Trace::Space => plain.push(b' '),
                Trace::Raising => sup = Some(plain.len()),
                Trace::Lowering => sup = None,
                Trace::Parting if !closing && closed == Some(at) => plain.push(b' '),
                Trace::Parting | Trace::Nothing => {}
            }
            closed = ends_link.then_some(at + length);
        } else if let Some((decoded, length)) = entity(&text[at..]) {
            keep(length);
            plain.extend_from_slice(decoded.as_bytes());
        }
    }
    if done == 0 {
        return text.into();
    }
    plain.extend_from_slice(&text[done..]);
    plain.into()
}

/// If `text` may end within a tag, where the word that has this tag begins.
pub fn open_tag(text: &[u8]) -> Option<usize> {
    let last = unfinished_tag(text)?;
    let (floor, mut start) = (last.saturating_sub(MAX_TAG), last);
    let is_gap = |&byte: &u8| byte <= b' ' || ends_line(byte);
    while let Some(gap) = text.get(floor..start).and_then(|part| part.iter().rposition(is_gap)) {
        let word = floor + gap + 1;
        // The space may be inside an earlier tag of the same word.
        let is_tag = |&at: &usize| tag(&text[at..]).is_some();
        match unfinished_tag(&text[..word]).filter(is_tag) {
            Some(earlier) => start = earlier,
            None => return Some(word),
        }
    }
    Some(last)
}

fn unfinished_tag(text: &[u8]) -> Option<usize> {
    let start = text.len().saturating_sub(MAX_TAG);
    let line =
        text[start..].iter().rposition(|&byte| ends_line(byte)).map_or(start, |at| start + at);
    let opens = |&at: &usize| character(&text[at..]).0 == b'<';
    let last = memchr2_iter(b'<', b'&', &text[line..]).rev().map(|at| line + at).find(opens)?;
    tag(&text[last..]).is_none().then_some(last)
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0xFE)
}

/// The text and the length of the entity that `text` begins with.
fn entity(text: &[u8]) -> Option<(String, usize)> {
    let escapes = ampersand(text)?;
    let named = || {
        let (name, length) = entity_name(text)?;
        if let Some(first) = surrogate(name) {
            // Programs that hold text as UTF-16 write an emoji as two numbers.
            let pair = entity_name(&text[length..]).and_then(|(name, more)| {
                Some((String::from_utf16(&[first, surrogate(name)?]).ok()?, length + more))
            });
            return pair.or_else(|| Some((char::REPLACEMENT_CHARACTER.into(), length)));
        }
        let written = format!("&{name};");
        let decoded = decode_html_entities(&written);
        (decoded != written).then(|| (decoded.chars().map(as_browsers_show).collect(), length))
    };
    named().or_else(|| (escapes > 1).then(|| ("&".into(), escapes)))
}

/// The length of the `&` that `text` begins with. Text that has been through several programs is
/// often escaped more than once, as in `&amp;gt;`.
fn ampersand(text: &[u8]) -> Option<usize> {
    let mut rest = text.strip_prefix(b"&")?;
    while let Some(inner) = rest.strip_prefix(b"amp;") {
        rest = inner;
    }
    Some(text.len() - rest.len())
}

/// The name of what may be an entity at the start of `text`, and the length of it all.
fn entity_name(text: &[u8]) -> Option<(&str, usize)> {
    let start = ampersand(text)?;
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'#';
    let end = start + text[start..].iter().take(MAX_ENTITY).take_while(is_name).count();
    let name = str::from_utf8(&text[start..end]).ok()?;
    match text.get(end) {
        Some(b';') => Some((name, end + 1)),
        // A parameter of a web address.
        Some(b'=') => None,
        _ if name.starts_with("nbsp") => Some((&name[..4], start + 4)),
        _ if name.starts_with('#') => {
            let length = 1 + name[1..].bytes().take_while(u8::is_ascii_digit).count();
            // `#12&#13` is text: programs escape only quotes, `&` and what is not ASCII.
            let number: u32 = name[1..length].parse().ok()?;
            matches!(number, 34 | 38 | 39 | 128..).then_some((&name[..length], start + length))
        }
        _ => UNENDED.contains(&name).then_some((name, end)),
    }
}

fn surrogate(name: &str) -> Option<u16> {
    let number = name.strip_prefix('#')?;
    let (digits, base) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    u16::from_str_radix(digits, base).ok().filter(|unit| (0xD800..0xE000).contains(unit))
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

/// The angle brackets that `text` begins with and what is between them, unescaped, and their
/// length as written.
fn tag(text: &[u8]) -> Option<(String, usize)> {
    let text = &text[..text.len().min(MAX_TAG)];
    let (b'<', mut end) = character(text) else { return None };
    let mut plain = vec![b'<'];
    while end < text.len() {
        let (byte, length) = character(&text[end..]);
        end += length;
        plain.push(byte);
        match byte {
            b'>' => return Some((String::from_utf8_lossy(&plain).into(), end)),
            _ if byte == b'<' || ends_line(byte) => break,
            _ => {}
        }
    }
    None
}

/// What the tag that `text` begins with leaves, whether it is an end tag, and its length.
/// `<y and z>`, `<int>` and `List<Button>` are text.
fn leftover_tag(before: &[u8], text: &[u8]) -> Option<(Trace, bool, usize)> {
    let (plain, length) = tag(text)?;
    if plain.starts_with("<!--") {
        return plain.ends_with("-->").then_some((Trace::Space, false, length));
    }
    let (name, closing, _) = elements::tag(&plain)?;
    let rest = &plain[1 + usize::from(closing) + name.len()..plain.len() - 1];
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, ':' | '-'));
    let is_parameter = (name.len() == 1 || name.contains(char::is_lowercase))
        && name.starts_with(char::is_uppercase)
        && before.last().is_some_and(u8::is_ascii_alphanumeric)
        && !["Br", "Hr", "Wbr"].contains(&name)
        && (name.len() == 1 || !is_ended(name, text));
    let is = |known: &str| known.eq_ignore_ascii_case(name);
    let is_known = || {
        ELEMENTS.split(' ').any(is) && (!PLACEHOLDERS.into_iter().any(is) || is_ended(name, text))
    };
    let is_tag = match rest.strip_suffix('/').unwrap_or(rest).trim() {
        _ if !is_name => name.eq_ignore_ascii_case("!doctype"),
        "" => closing || rest.ends_with('/') || is_known() && !is_parameter,
        attributes => are_attributes(attributes),
    };
    let trace = match is_inline(name) {
        true if is("sup") && closing => Trace::Lowering,
        true if is("sup") => Trace::Raising,
        true if is("a") => Trace::Parting,
        true => Trace::Nothing,
        false => Trace::Space,
    };
    is_tag.then_some((trace, closing, length))
}

/// Whether an element of this name ends in the first line of `text`, within the reach of a tag.
fn is_ended(name: &str, text: &[u8]) -> bool {
    let line = text[..text.len().min(MAX_TAG)].split(|&byte| ends_line(byte)).next();
    let end = format!("/{name}").to_ascii_lowercase();
    memmem::find(&line.unwrap_or_default().to_ascii_lowercase(), end.as_bytes()).is_some()
}
