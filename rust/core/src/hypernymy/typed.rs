//! English terms as people type them in lists: "Valve, butterfly", "Hepatitis B virus (HBV)".

use super::grammar::{Class, english};
use super::labels::Part;
use super::lexicon::Lexicon;
use crate::words::singular;

/// The most pairs of brackets that are read in a term.
const BRACKETS: usize = 4;

/// The term as a sentence would have it.
pub fn rephrased(text: &str, lexicon: &Lexicon) -> String {
    let unbracketed = |text: String, _| without_brackets(&text, lexicon).unwrap_or(text);
    let text = uninverted((0..BRACKETS).fold(text.to_owned(), unbracketed), lexicon);
    let words: Vec<_> = text.split_whitespace().collect();
    match &words[..] {
        [first, of, _, ..] if english::names_kinds(first) && of.eq_ignore_ascii_case("of") => {
            words[2..].join(" ")
        }
        _ => text,
    }
}

/// The term without its last pair of brackets. An abbreviation is left out, and a modifier moves to
/// the front. Another noun or a label stays where it is: "mercury (element)", "factor (VIII)".
fn without_brackets(text: &str, lexicon: &Lexicon) -> Option<String> {
    let (before, rest) = text.rsplit_once('(')?;
    let (inside, after) = rest.split_once(')')?;
    if ["s", "es", "ies"].contains(&inside) {
        return Some(format!("{before}{after}"));
    }
    // Not "poly(vinyl chloride)" or "iron(II) oxide"
    if !before.ends_with(char::is_whitespace) || !before.contains(char::is_alphanumeric) {
        return None;
    }
    let is_abbreviation = |word: &str| {
        let is_symbol = word.len() == 2 && word.starts_with(char::is_uppercase);
        is_symbol || word.chars().skip(1).any(char::is_uppercase)
    };
    let fronted = format!("{inside} {before}");
    let modifies = || is_adjective(inside, lexicon) || lexicon.is_set_phrase(&fronted);
    Some(match () {
        () if is_label(inside) => format!("{before} {inside} {after}"),
        () if inside.split_whitespace().all(is_abbreviation) => format!("{before} {after}"),
        () if after.trim().is_empty() && modifies() => fronted,
        () => format!("{before} {} {after}", inside.replace(',', " ")),
    })
}

/// An index puts the head first, before a comma. A list has *and* or only plurals, and an adjective
/// is no head.
fn uninverted(text: String, lexicon: &Lexicon) -> String {
    let Some((first, rest)) = text.split_once(", ") else { return text };
    let lower = text.to_lowercase();
    let joins = |word: &str| english::is_of_class(word, Class::Conjunction) || word == "etc.";
    let is_plural = |part: &str| singular(part.trim()) != part.trim();
    let is_list =
        lower.split(' ').any(joins) || rest.contains(", ") && lower.split(", ").all(is_plural);
    if is_list || is_label(rest) || is_adjective(first, lexicon) {
        return text;
    }
    text.rsplit(", ").collect::<Vec<_>>().join(" ")
}

fn is_label(text: &str) -> bool {
    Part { stem: &text.trim().to_lowercase(), is_name: Some(true), may_be_noun: true }.is_label()
}

/// Whether some words end in one that is no noun, or has a superlative as *cold* does.
fn is_adjective(text: &str, lexicon: &Lexicon) -> bool {
    let last = text.split_whitespace().next_back().unwrap_or("").to_lowercase();
    let superlative = format!("{}est", last.trim_end_matches('e'));
    match lexicon.words.find(&last) {
        Some(word) => {
            !lexicon.may_be_noun(word)
                || lexicon.words.find(&superlative).is_some_and(|word| !lexicon.may_be_noun(word))
        }
        None => english::ends_like_modifier(&last),
    }
}
