//! English terms as people type them in lists: "Valve, butterfly", "Hepatitis B virus (HBV)".

use super::grammar::{Class, english};
use super::lexicon::Lexicon;

/// The term as a sentence would have it.
pub fn rephrased(text: &str, lexicon: &Lexicon) -> String {
    let text = uninverted(without_brackets(text, lexicon), lexicon);
    let opener = text.split_once(" of ").filter(|(first, _)| english::names_kinds(first.trim()));
    opener.map_or(&*text, |(_, rest)| rest).to_owned()
}

/// An abbreviation is left out, and an adjective moves to the front. A noun or a number that closes
/// the term stays there: "mercury (element)".
fn without_brackets(text: &str, lexicon: &Lexicon) -> String {
    let Some((before, inside, after)) = brackets(text) else { return text.to_owned() };
    // "poly(vinyl chloride)", "iron(II) oxide", but "sensor(s)"
    let is_plural = inside == "s" || inside == "es";
    if !before.ends_with(char::is_whitespace) && !is_plural {
        return text.to_owned();
    }
    let last = inside.rsplit(' ').next().unwrap_or(inside);
    let is_abbreviation = last == inside && inside.chars().skip(1).any(char::is_uppercase);
    let is_adjective = lexicon.words.find(last).map_or_else(
        || english::ends_like_modifier(last),
        |word| {
            !lexicon.may_be_noun(word)
                && last.len() > 1
                && last.chars().all(|letter| letter.is_lowercase() || letter == '-')
        },
    );
    match () {
        () if is_plural || is_abbreviation => format!("{before} {after}"),
        () if is_adjective && after.trim().is_empty() => format!("{inside} {before}"),
        () => format!("{before} {inside} {after}"),
    }
}

/// What comes before, inside and after the last pair of brackets, if words come before.
fn brackets(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.rsplit_once('(')?;
    let (inside, after) = rest.split_once(')')?;
    before.contains(char::is_alphanumeric).then_some((before, inside.trim(), after))
}

/// An index puts the head first, before a comma. A list has *and*, and an adjective is no head.
fn uninverted(text: String, lexicon: &Lexicon) -> String {
    let Some((first, _)) = text.split_once(", ") else { return text };
    let is_list = text.split(' ').any(|word| {
        english::is_of_class(&word.to_lowercase(), Class::Conjunction) || word == "etc."
    });
    let head = first.rsplit(' ').next().and_then(|word| lexicon.words.find(word));
    if is_list || head.is_some_and(|word| !lexicon.may_be_noun(word)) {
        return text;
    }
    text.rsplit(", ").collect::<Vec<_>>().join(" ")
}
