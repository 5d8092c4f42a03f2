//! Web and e-mail addresses, and file names: the tokens that have a stop between two words.

use super::characters::{Class, span};

/// What shows a name to be an address without `www.` or a path. A word that often begins a
/// sentence, as `it`, `au` and `es` do, more likely follows a stop that lacks its space.
const DOMAINS: [&str; 40] = [
    "com", "org", "net", "edu", "gov", "mil", "int", "info", "biz", "io", "tv", "eu", "ar", "br",
    "ca", "ch", "cl", "cn", "cz", "de", "dk", "fi", "fr", "gr", "hk", "hu", "jp", "kr", "mx", "nl",
    "nz", "pl", "pt", "ro", "ru", "tr", "tw", "ua", "uk", "za",
];
/// After one of these, any two letters are a country, as in `co.in`.
const SECOND_LEVEL: [&str; 7] = ["com", "org", "net", "edu", "gov", "co", "ac"];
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
    let is_scheme = |rest: &&str| {
        start.chars().all(char::is_alphanumeric) && Class::of_first(rest) != Class::Mark
    };
    if let Some(rest) = rest.strip_prefix("://").filter(is_scheme) {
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
    let (first, (name, ending)) = (start.split_once('.')?.0, start.rsplit_once('.')?);
    let is_country = ending.len() == 2 && ending.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_doi =
        first == "10" && ending.len() > 3 && ending.bytes().all(|byte| byte.is_ascii_digit());
    let has_level = || name.rsplit_once('.').is_some_and(|(_, last)| SECOND_LEVEL.contains(&last));
    // A path is measured only if it will then be taken, which keeps the time linear.
    let has_path = || {
        let rest = &rest[port(rest)..];
        rest.starts_with('/') && path(rest) > 1
    };
    let is_host = first.eq_ignore_ascii_case("www")
        || is_country && has_level()
        || (is_country || is_doi) && has_path();
    let host = if is_host { start.len() } else { up_to_ending(start, &DOMAINS)? };
    if !is_host && text[..host].strip_suffix(".de").is_some_and(is_french) {
        return None;
    }
    let end = host + port(&text[host..]);
    Some(end + path(&text[end..]))
}

/// Whether `de` after this name is a word that lacks its space, as in `M.de` and `été.de`.
fn is_french(name: &str) -> bool {
    name.len() == 1 || name.contains(['é', 'è', 'ê', 'à', 'ç'])
}

/// The length of the account, such as `ann.bsky.social` or `ann@x.org`, that `text` begins with.
pub fn account(text: &str) -> Option<usize> {
    let name = &text[..dotted(text, &['-', '_'])];
    match text[name.len()..].strip_prefix('@') {
        Some(_) => address(text),
        None => up_to_ending(name, &DOMAINS).or_else(|| up_to_ending(name, &["social"])),
    }
}

/// The length of the port, such as `:8080`, that `text` begins with.
fn port(text: &str) -> usize {
    let Some(rest) = text.strip_prefix(':') else { return 0 };
    let digits = span(rest, |c| c.is_ascii_digit());
    if (2..=5).contains(&digits) && !rest[digits..].starts_with(is_name) { 1 + digits } else { 0 }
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
        // A mark belongs to the sign before it, and begins no name.
        if is_name(character) && (at == end || Class::of(character) != Class::Mark) {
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
