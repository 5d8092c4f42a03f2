//! What the matcher knows of English: its patterns, its closed word classes and a few endings.

use super::word::Class;

/// Each pattern with the weight of one match: 1 if it nearly always states a kind, less if not.
pub const PATTERNS: &[(&str, f32)] = &[
    ("Y ,|(? such as X", 1.0),
    ("such Ys as X", 1.0),
    ("X ,? and|or many|some|several|various|most|all|any|certain|numerous|every? other Y", 1.0),
    ("Ys ,|(? including X", 0.5),
    ("Ys ,|(? especially|particularly|notably|mainly|mostly|chiefly|primarily X", 0.5),
    ("Ys ,|(? like X", 0.5),
    ("Ys ,|(? for example|instance ,? X", 0.5),
    ("Ys ,|(? e.g|eg|e.g. .? ,? X", 0.5),
    ("Ys include|included :? X", 0.5),
    ("Ys other than X", 1.0),
    ("Ys ,? except for? X", 0.5),
    ("like|unlike many|most|all|some? other Ys , S", 1.0),
    ("S is|was also|now|still? a|an Y", 1.0),
    ("S is|was|are also? one|any|some|among of? Y", 1.0),
    ("S are also? a|an Y", 1.0),
    ("S is|are the Y", 0.5),
    ("S are|were Ys", 0.5),
    ("S refers|refer to Y", 0.5),
    ("S , a|an Y", 0.125),
    ("Y ,? called|named X", 0.25),
    ("Y ,? known as X", 0.25),
    ("X used as a|an? Y", 0.25),
];

const DETERMINERS: &str = "a an the this these those his her its their our my your some any each \
    every many several various most all both few other another certain numerous more less least \
    very one two three four five six seven eight nine ten";

const PREPOSITIONS: &str = "of in on at by for with from into onto about over under between among \
    amongst through throughout during within without across along around near against toward \
    towards upon via per behind beyond above below beside outside inside after before since until \
    to as like unlike including than except despite off up down out";

const CONJUNCTIONS: &str = "and or &";

const PRONOUNS: &str = "it they";

const OTHER_FUNCTION_WORDS: &str = "i you he she we me him us them itself himself herself \
    themselves that which who whom whose what where when why how whether if because although \
    though while whereas but nor so yet then thus hence therefore however also not no never often \
    always sometimes still now just only even too already ever again once here there is are was \
    were be been being am has have had having do does did can could may might must shall should \
    will would cannot such etc others something someone anything anyone everything nothing much \
    well together instead rather either neither else today 's n't it's don't doesn't";

/// Nouns that pass the role of head on to what follows `of`: a poodle is a breed of *dog*.
pub const TRANSPARENT: &str = "kind type sort form variety species subspecies genus breed class family \
    group order member example piece style genre category subset subgenre subtype branch range \
    number set series pair lot version variant brand model item subfamily clade name term";

/// Nouns that describe a sentence's subject without classing it: a wheel is a *part* of a car.
pub const RELATIONAL: &str = "part result example name term word way lot bit number thing kind type \
    sort member case use";

/// Common participles that do not end in `ed`.
const PARTICIPLES: &str = "made found known born built held written given taken seen grown kept \
    sold worn drawn eaten spoken sung shown done bred caught brought sent led told paid won driven";

/// Adjectives that often stand without their noun.
const ADJECTIVES: &str = "first second third last next same best worst former latter following";

pub fn is_participle(word: &str) -> bool {
    let is_irregular = || word.len() < 8 && PARTICIPLES.split(' ').any(|it| it == word);
    word.ends_with("ed") || word.ends_with("ing") || is_irregular()
}

pub fn is_listed_modifier(word: &str) -> bool {
    word.ends_with("'s") || PARTICIPLES.split(' ').chain(ADJECTIVES.split(' ')).any(|it| it == word)
}

pub fn closed_classes<'a>() -> impl Iterator<Item = (&'a str, Class)> {
    [
        (DETERMINERS, Class::Determiner),
        (PREPOSITIONS, Class::Preposition),
        (CONJUNCTIONS, Class::Conjunction),
        (PRONOUNS, Class::Pronoun),
        (OTHER_FUNCTION_WORDS, Class::Function),
        (PARTICIPLES, Class::Modifier),
        (ADJECTIVES, Class::Modifier),
    ]
    .into_iter()
    .flat_map(|(words, class)| words.split_whitespace().map(move |word| (word, class)))
}

/// How strongly a word suggests English. Dutch has `is` and `of` too.
pub fn telltale(word: &str) -> f64 {
    let among = |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    if among(&["the", "and", "are", "that", "with", "such", "other", "including", "like"]) {
        1.0
    } else if among(&["is", "of"]) {
        0.25
    } else {
        0.0
    }
}

pub const UNMARKED_PLURALS: &[&str] = &["people", "species", "fish", "sheep", "cattle", "bacteria"];

/// Whether a word's ending says that it is probably no noun.
pub fn ends_like_modifier(word: &str) -> bool {
    let ends = |ending: &&str| word.len() > ending.len() + 2 && word.ends_with(ending);
    ["ed", "ly", "ous", "ing", "ful", "less", "able", "ical", "'s"].iter().any(ends)
        && !["eed", "fly"].iter().any(ends)
}
