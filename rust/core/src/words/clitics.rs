//! The little words that French, Italian and Catalan write onto their neighbours.

use std::sync::LazyLock;

use hashbrown::HashSet;
use icu_normalizer::ComposingNormalizerBorrowed;

use super::characters::{Class, is_hyphen, is_space, plain, run};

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

/// Italian elides these too, but they are no function words.
const ELIDED_CONTENT: &str = "bell' brav' buon' grand' pover' mezz' molt' tant' vent' trent' \
    quarant' cinquant' sessant' settant' ottant' novant' cent' diciott' dev'";
/// Before a space, these are more often English words at the end of a quotation.
const ENGLISH: [&str; 9] =
    ["all'", "com'", "cos'", "quest'", "bell'", "grand'", "vent'", "cent'", "dev'"];

/// They look elided, and are one word.
const WHOLE: [&str; 7] = ["d'you", "d'ye", "d'ya", "l'il", "c'est-à-dire", "rendez-vous", "end-on"];
const VOWELS: &str = "aeiouyhàáâäæèéêëìíîïòóôöœùúûü";

/// No compound ends in these: the hyphen is a typist's dash, as in `all nations-the rich too`.
const AFTER_DASH: [&str; 9] = ["the", "and", "but", "that", "which", "this", "we", "they", "und"];
const ANY_ENDING: &[&str] = &[""];

/// French pronouns that follow a hyphen, and how the verb before each can end. The endings keep
/// `add-on`, `Shangri-La` and `Jong-il` whole.
const INVERTED: [(&[&str], &[&str]); 6] = [
    (&["il", "ils", "elle", "elles", "ce"], &["t", "d"]),
    (
        &["on"],
        &[
            "ait", "aît", "eut", "oit", "dit", "est", "end", "ond", "erd", "ient", "sent", "int",
            "part", "ert", "sort", "dort", "urt", "met", "fit", "lit", "mit", "rit", "uit", "vit",
            "fut", "ût", "pent",
        ],
    ),
    (&["t", "là", "ci"], ANY_ENDING),
    // Only after another pronoun, as in `est-ce-que`.
    (&["que", "qu"], &[]),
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
    if let Some(start) = text.get(..text.len().min(LONGEST))
        && start.bytes().all(|byte| byte.is_ascii() && byte != b'`')
    {
        return start.to_ascii_lowercase();
    }
    let start: String =
        text.chars().take(LONGEST).flat_map(char::to_lowercase).map(plain).collect();
    if start.is_ascii() {
        start
    } else {
        ComposingNormalizerBorrowed::new_nfc().normalize(&start).into()
    }
}

fn is_listed(form: &str) -> bool {
    static FORMS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lists = ELIDED.iter().map(|(_, forms)| *forms).chain([ELIDED_CONTENT]);
        lists.flat_map(str::split_whitespace).collect()
    });
    FORMS.contains(form)
}

fn is_whole(text: &str) -> bool {
    let text = lowered(text);
    WHOLE.iter().any(|word| text.strip_prefix(word).is_some_and(|rest| run(rest) == 0))
}

/// Whether the first `length` bytes of `text`, which end in an apostrophe, are an elided word.
pub fn is_elided(before: &str, text: &str, length: usize) -> bool {
    let (form, next) =
        (text[..length].trim_start_matches('_'), text[length..].trim_start_matches('_'));
    let mut letters = next.chars();
    let (first, second) = (letters.next().unwrap_or(' '), letters.next().unwrap_or(' '));
    // D'Angelo and D'Arcy, but L'Europe and d'Europe.
    let is_name =
        form.starts_with("D") && run(form) == 1 && first.is_uppercase() && second.is_lowercase();
    let fits = match Class::of(first) {
        // Spoken French has j'sais.
        Class::Letter if form.starts_with(['j', 'J']) && first.is_lowercase() => true,
        // l'FBI, but not M'CARTHY.
        Class::Letter
            if first.is_uppercase()
                && second.is_uppercase()
                && (form.starts_with('L') || form.contains(char::is_lowercase)) =>
        {
            true
        }
        Class::Letter => first.to_lowercase().all(|letter| VOWELS.contains(letter)),
        Class::Digit => true,
        // The end of a quotation, as in 'the UN' and 'Model T'.
        _ if !(form.contains(char::is_lowercase) || matches!(&form[..run(form)], "L" | "J")) => {
            false
        }
        _ if is_space(first) => {
            !before.ends_with(|mark| plain(mark) == '\'') && !ENGLISH.contains(&&*lowered(form))
        }
        _ => matches!(first, '«' | '“' | '"' | '(' | '['),
    };
    fits && !is_name && is_listed(&lowered(form)) && !is_whole(text)
}

/// The elided word that `token` may begin with, and the rest. Only capitals part `l'FBI`, and a
/// query need not have them.
pub fn elided_parts(token: &str) -> Option<[&str; 2]> {
    let (form, rest) = token.split_at(run(token) + token[run(token)..].chars().next()?.len_utf8());
    (rest.chars().count() > 1 && is_listed(&lowered(form))).then_some([form, rest])
}

/// The length of the Catalan pronoun, as in `porta'l`, that `rest` begins with after `verb`.
pub fn enclitic(verb: &str, rest: &str) -> Option<usize> {
    let apostrophe = rest.chars().next().filter(|&mark| plain(mark) == '\'')?.len_utf8();
    let length = apostrophe + run(&rest[apostrophe..]);
    let fits = verb.ends_with(['a', 'e', 'A', 'E']) && length > apostrophe;
    (fits && is_listed(&lowered(&rest[..length]))).then_some(length)
}

/// Whether the word that `text` begins with ends at the hyphen at `hyphen`, since only French
/// pronouns or [`AFTER_DASH`] follow: `dit-il` and `donnez-le-moi` do, but not `Aix-les-Bains`.
pub fn ends_at_hyphen(text: &str, hyphen: usize) -> bool {
    if run(text[hyphen..].trim_start_matches(is_hyphen)) > LONGEST_PRONOUN {
        return false;
    }
    let rest = lowered(&text[hyphen..]);
    // `va-t'en`, `donne-m'en` and `mène-l'y`.
    if let Some(next) = ["-t'", "-m'", "-l'"].iter().find_map(|form| rest.strip_prefix(form)) {
        return matches!(&next[..run(next)], "en" | "y" | "il" | "elle" | "on");
    }
    let word =
        &rest[..rest.find(|c| !is_hyphen(c) && Class::of(c) == Class::Other).unwrap_or(rest.len())];
    let word = word.trim_end_matches(['-', '_']);
    let endings = |pronoun| match INVERTED.iter().find(|(all, _)| all.contains(&pronoun)) {
        Some(&(_, endings)) => Some(endings),
        None => AFTER_DASH.contains(&pronoun).then_some(ANY_ENDING),
    };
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
