//! The little words that French, Italian and Catalan write onto their neighbours.

use std::sync::LazyLock;

use hashbrown::HashSet;
use icu_normalizer::ComposingNormalizerBorrowed;

use super::characters::{Class, is_hyphen, plain, run};

/// By language code: what loses its vowel, and takes an apostrophe, before the next word.
pub const ELIDED: [(&str, &str); 3] = [
    ("fr", "l' d' j' m' n' s' t' c' ç' qu' jusqu' lorsqu' puisqu' quoiqu'"),
    (
        "it",
        "l' d' m' n' s' t' c' v' gl' ch' un' all' coll' dall' dell' nell' sull' agl' dagl' degl' \
         negl' sugl' quest' quell' quant' tutt' nessun' ciascun' qualcos' nient' senz' anch' com' \
         cos' dov' quand'",
    ),
    ("ca", "l' d' m' n' s' t' 'l 'ls 'm 'n 'ns 't"),
];

/// They look elided, and are one word.
const WHOLE: [&str; 6] = ["d'you", "d'ye", "d'ya", "l'il", "c'est-à-dire", "rendez-vous"];
const VOWELS: &str = "aeiouyhàáâäæèéêëìíîïòóôöœùúûü";

/// French pronouns that follow a hyphen, and how the verb before each can end. The endings keep
/// `add-on`, `Shangri-La` and `Jong-il` whole.
const INVERTED: [(&[&str], &[&str]); 6] = [
    // No compound ends in these: the hyphen is a typist's dash, as in `all nations-the rich too`.
    (&["the", "and", "but", "that", "which", "this", "we", "they", "und"], &[""]),
    (&["il", "ils", "elle", "elles", "ce"], &["t", "d"]),
    (&["on"], &["ait", "eut", "oit", "dit", "est"]),
    (&["t", "là"], &[""]),
    (&["je"], &["s", "x", "i", "é"]),
    (
        &["tu", "nous", "vous", "moi", "toi", "lui", "leur", "le", "la", "les", "en", "y"],
        &["s", "x", "z", "e"],
    ),
];
/// No word here is longer, in characters.
const LONGEST: usize = 16;
const LONGEST_PRONOUN: usize = 6;

/// The start of `text` in lower case and composed, with plain apostrophes and hyphens.
fn lowered(text: &str) -> String {
    let start: String =
        text.chars().take(LONGEST).flat_map(char::to_lowercase).map(plain).collect();
    if start.is_ascii() {
        start
    } else {
        ComposingNormalizerBorrowed::new_nfc().normalize(&start).into()
    }
}

fn is_listed(form: &str) -> bool {
    static FORMS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| ELIDED.iter().flat_map(|(_, forms)| forms.split_whitespace()).collect());
    FORMS.contains(form)
}

fn is_whole(text: &str) -> bool {
    let text = lowered(text);
    WHOLE.iter().any(|word| text.strip_prefix(word).is_some_and(|rest| run(rest) == 0))
}

/// Whether the first `length` bytes of `text`, which end in an apostrophe, are an elided word.
pub fn is_elided(text: &str, length: usize) -> bool {
    let (form, next) =
        (text[..length].trim_start_matches('_'), text[length..].trim_start_matches('_'));
    let mut letters = next.chars();
    let (first, second) = (letters.next().unwrap_or(' '), letters.next().unwrap_or(' '));
    // D'Angelo and D'Arcy, but L'Europe and d'Europe.
    let is_name =
        form.starts_with("D") && run(form) == 1 && first.is_uppercase() && second.is_lowercase();
    // Before a quotation, a bracket or a space too, though not at the end of 'all' or 'cos'.
    let fits = match Class::of(first) {
        // Spoken French has j'sais.
        Class::Letter if form.starts_with(['j', 'J']) && first.is_lowercase() => true,
        Class::Letter => first.to_lowercase().all(|letter| VOWELS.contains(letter)),
        Class::Digit => true,
        _ => matches!(first, '«' | '“' | '"' | '(' | '['),
    };
    fits && !is_name && is_listed(&lowered(form)) && !is_whole(text)
}

/// The length of the Catalan pronoun, as in `porta'l`, that `rest` begins with after `verb`.
pub fn enclitic(verb: &str, rest: &str) -> Option<usize> {
    let apostrophe = rest.chars().next().filter(|&mark| plain(mark) == '\'')?.len_utf8();
    let length = apostrophe + run(&rest[apostrophe..]);
    let fits = verb.ends_with(['a', 'e', 'A', 'E']) && length > apostrophe;
    (fits && is_listed(&lowered(&rest[..length]))).then_some(length)
}

/// Whether the word that `text` begins with has only French pronouns after the hyphen at
/// `hyphen`: `dit-il`, `a-t-on` and `donnez-le-moi`, but not `Aix-les-Bains`.
pub fn has_pronouns_after(text: &str, hyphen: usize) -> bool {
    if run(text[hyphen..].trim_start_matches(is_hyphen)) > LONGEST_PRONOUN {
        return false;
    }
    let rest = lowered(&text[hyphen..]);
    let word =
        &rest[..rest.find(|c| !is_hyphen(c) && Class::of(c) == Class::Other).unwrap_or(rest.len())];
    let word = word.trim_end_matches(['-', '_']);
    let endings =
        |pronoun| INVERTED.iter().find(|(all, _)| all.contains(&pronoun)).map(|entry| entry.1);
    let mut pronouns = word.split("--").next().unwrap_or(word).split('-').skip(1);
    let Some(endings_of_first) = pronouns.next().and_then(endings) else { return false };
    if word == "-t" || !pronouns.all(|pronoun| endings(pronoun).is_some()) || is_whole(text) {
        return false;
    }
    let verb = text[..hyphen].trim_start_matches('_');
    let ending = lowered(&verb[verb.char_indices().rev().nth(3).map_or(0, |(at, _)| at)..]);
    // What is left of `a-t-on` or `donnez-le-moi` once the verb is off.
    endings(&ending).is_some() && word != "-y" && word != "-la"
        || verb.len() > 1 && endings_of_first.iter().any(|end| ending.ends_with(end))
        || word.starts_with("-t-")
}
