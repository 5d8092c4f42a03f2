//! Web and e-mail addresses, and file names: the tokens that have a stop between two words.

use super::characters::{Class, span};

/// What shows a name to be an address without `www.` or a path. None is a common word.
const DOMAINS: [&str; 16] = [
    "com", "org", "net", "edu", "gov", "mil", "int", "info", "io", "uk", "fr", "de", "nl", "ru",
    "jp", "cn",
];
const EXTENSIONS: [&str; 19] = [
    "js", "py", "php", "txt", "pdf", "htm", "html", "xml", "json", "csv", "doc", "docx", "xls",
    "xlsx", "jpg", "png", "gif", "exe", "zip",
];
/// How many characters are searched for an `@` or a domain, which keeps the time linear.
pub const REACH: usize = 64;

/// The length of the address that `text` begins with.
pub fn address(text: &str) -> Option<usize> {
    let start = &text[..dotted(text, &['-', '_', '+', '%'])];
    let rest = &text[start.len()..];
    if let Some(rest) =
        rest.strip_prefix("://").filter(|_| start.chars().all(char::is_alphanumeric))
    {
        let host = rest[..span(rest, |c| is_name(c) || ".-_:@".contains(c))]
            .trim_end_matches(['.', '-', '_', ':', '@']);
        let length = host.len() + path(&rest[host.len()..]);
        return (length > 0).then_some(start.len() + 3 + length);
    }
    if let Some(rest) = rest.strip_prefix('@') {
        let host = &rest[..dotted(rest, &['-'])];
        let ending = host.rsplit_once('.').map_or("", |(_, ending)| ending);
        if ending.len() > 1 && ending.chars().all(char::is_alphabetic) {
            return Some(start.len() + 1 + host.len());
        }
    }
    let (first, ending) = (start.split_once('.')?.0, start.rsplit_once('.')?.1);
    let is_short_link = ending.len() == 2 && ending.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_doi =
        first == "10" && ending.len() > 3 && ending.bytes().all(|byte| byte.is_ascii_digit());
    let has_path = rest.starts_with('/') && path(rest) > 1;
    let host = if first.eq_ignore_ascii_case("www") || (is_short_link || is_doi) && has_path {
        start.len()
    } else {
        up_to_ending(start, &DOMAINS)?
    };
    Some(host + path(&text[host..]))
}

/// The length of the name such as `Node.js` or `notes.txt` that `text` begins with.
pub fn file_name(text: &str) -> Option<usize> {
    up_to_ending(&text[..dotted(text, &['-', '_'])], &EXTENSIONS)
}

fn is_name(character: char) -> bool {
    matches!(Class::of(character), Class::Letter | Class::Digit | Class::Mark)
}

/// The length of the names that `text` begins with, joined by single stops or these signs.
fn dotted(text: &str, signs: &[char]) -> usize {
    let mut end = 0;
    for (at, character) in text.char_indices().take(REACH) {
        if is_name(character) {
            end = at + character.len_utf8();
        } else if at > end || !(character == '.' || signs.contains(&character)) {
            break;
        }
    }
    end
}

/// The length of `name` up to the last of these endings. `lost.Info` lacks a space instead.
fn up_to_ending(name: &str, endings: &[&str]) -> Option<usize> {
    name.rmatch_indices('.').find_map(|(stop, _)| {
        let rest = &name[stop + 1..];
        let ending = &rest[..span(rest, is_name)];
        let in_capitals = !name[..=stop + ending.len()].contains(char::is_lowercase);
        let matches =
            |known: &&str| *known == ending || in_capitals && known.eq_ignore_ascii_case(ending);
        endings.iter().any(matches).then_some(stop + 1 + ending.len())
    })
}

/// The length of what follows a host, without the punctuation of the sentence around it.
fn path(text: &str) -> usize {
    if !(text.starts_with('/')
        || text.starts_with(['?', '#']) && Class::of_first(&text[1..]).is_alphanumeric())
    {
        return 0;
    }
    let (mut end, mut depth, mut before) = (0, 0, ' ');
    for (at, character) in text.char_indices() {
        match (character, Class::of(character)) {
            ('(' | '[', _) => depth += 1,
            (')' | ']', _) if depth > 0 => (depth, end) = (depth - 1, at + 1),
            ('.' | ',' | ';' | ':' | '!' | '?' | '\'' | '*' | '-', _) => {}
            ('/' | '#' | '=' | '&' | '%' | '+' | '~' | '@' | '$', _) => end = at + 1,
            (_, Class::Other) => break,
            // Chinese and Japanese text goes on after an address with no space.
            (_, Class::Unspaced) if before.is_ascii_alphanumeric() => break,
            _ => end = at + character.len_utf8(),
        }
        before = character;
    }
    end
}
