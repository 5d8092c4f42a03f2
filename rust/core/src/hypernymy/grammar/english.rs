//! What the matcher knows of English: its patterns, its closed word classes and a few endings.

use std::borrow::Cow;
use std::sync::LazyLock;

use hashbrown::{HashMap, HashSet};

use super::word::{Class, Word};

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
    (
        "types|kinds|sorts|forms|varieties|branches|subfields|categories|classes|examples of Y are|: :? Xs",
        0.5,
    ),
    ("two|three|four|five|six|seven|eight|nine|ten|following Ys : Xs", 0.5),
    ("main|major|principal|chief|common|important|popular Ys are|were :? Xs", 0.5),
    ("Ys other than X", 1.0),
    ("Ys ,? except for? X", 0.5),
    ("like|unlike many|most|all|some? other Ys , S", 1.0),
    ("Xing is a|one way|method|means|form|kind|type of|to Yv", 1.0),
    ("to Xv is|means to Yv", 1.0),
    ("Xv ,? or|and otherwise Yv", 1.0),
    ("S is|was also|now|still? a|an Y", 1.0),
    ("S is|was|are also? one|any|some|among of? Y", 1.0),
    ("S are also? a|an Y", 1.0),
    ("S is|are the|that branch|subfield|subdiscipline|kind|type of Y", 1.0),
    ("S is|are the Y", 0.5),
    ("some|such|these|certain|other Ys are also|often|usually|sometimes? called|termed X", 0.5),
    ("S are|were Ys", 0.5),
    ("S refers|refer to Y", 0.5),
    (
        "S is|are also|often|usually|generally? considered|classified|regarded|defined as? a|an Y",
        0.5,
    ),
    ("S , a|an Y", 0.125),
    ("Y ,? called|named X", 0.25),
    ("Y ,? known as X", 0.25),
    ("X used as a|an? Y", 0.25),
    ("Y Xn", 0.5),
];

const DEICTIC: &str = "this these those his her its their our my your";

const PARTIAL: &str = "some many several various most both few other another certain numerous \
    one two three four five six seven eight nine ten";

const OTHER_DETERMINERS: &str = "a an the any each every all more less least very";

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
    perhaps namely indeed e.g e.g. i.e i.e. none alone well together instead rather either neither \
    else today 's n't it's don't doesn't furthermore moreover additionally nevertheless \
    nonetheless meanwhile consequently firstly secondly thirdly lastly";

/// Nouns that pass the role of head on to what follows `of`: a poodle is a breed of *dog*.
pub const TRANSPARENT: &str = "kind type sort form variety species subspecies genus breed class family \
    group order member example piece style genre category subset subgenre subtype branch range \
    number set series pair lot version variant brand model item subfamily subclass subgroup \
    suborder subcategory subfield subdiscipline subbranch clade name term";

/// Nouns that name a kind themselves, and a part of another: optics is a *field* of physics.
const DIVISIONS: &str = "field fields area areas discipline disciplines specialty specialties";

/// Nouns that describe a sentence's subject without classing it: a wheel is a *part* of a car.
pub const RELATIONAL: &str = "part result example name term word way lot bit number thing kind type \
    sort member case use variety range amount majority instance aspect rest";

/// Nouns that say what role a thing has in a sentence's argument. Anything can be a *factor*.
const SHELLS: &str = "fact matter issue question reason cause factor feature source option step \
    concern means";

/// Whether a noun says nothing of what kind of thing something is.
pub fn is_vague(word: &str) -> bool {
    static VAGUE: LazyLock<HashSet<&str>> =
        LazyLock::new(|| [RELATIONAL, SHELLS].iter().flat_map(|words| words.split(' ')).collect());
    VAGUE.contains(word)
}

/// Whether a noun is vague, or mostly points on to another with `of`.
pub fn needs_completing(word: &str) -> bool {
    is_vague(word) || TRANSPARENT.split(' ').any(|listed| listed == word)
}

/// Common participles that do not end in `ed`.
const PARTICIPLES: &str = "made found known born built held written given taken seen grown kept \
    sold worn drawn eaten spoken sung shown done bred caught brought sent led told paid won driven";

/// Adjectives that often stand without their noun.
const ADJECTIVES: &str = "first second third last next same best worst former latter following";

/// Adjectives that point to a thing, where others say what kind of thing it is.
const POINTING: &str = "different particular specific similar possible own only whole entire \
    multiple related current recent actual typical famous important notable additional further \
    main distinct existing previous enough";

/// Adjectives that mostly judge or measure a thing, but also make a few terms.
const JUDGING: &str = "major new common general key good single individual small smaller large \
    larger big little young old great strong high higher low lower hot cold";

/// Words that reverse the adjective after them.
const DENYING: &str = "least less non";

/// Participles that give a name, and never open one: some elements are *called* metals.
const NAMING: &str = "called named termed dubbed nicknamed";

/// The marks that a word gets by being in a list.
pub fn listed_marks<'a>() -> impl Iterator<Item = (&'a str, u32)> {
    [
        ("of", Word::OF),
        ("or", Word::OR),
        ("who", Word::WHO),
        ("is was", Word::COPULA),
        ("which that", Word::WHICH),
        ("the", Word::THE),
        ("the a an", Word::ARTICLE),
        ("very too quite", Word::DEGREE),
        ("more most", Word::MORE),
        ("to can could may might must shall should will would cannot", Word::MODAL),
        ("i you he she it we they who which that not", Word::SUBJECT),
        ("mine yours hers ours theirs", Word::POSSESSIVE),
        (DEICTIC, Word::DEICTIC),
        ("whose", Word::DEICTIC),
        (PARTIAL, Word::PARTIAL),
        (DIVISIONS, Word::DIVISION),
        ("dozen hundred thousand million billion", Word::LOOSE | Word::POINTING),
        (DENYING, Word::DENYING),
        (NAMING, Word::LOOSE | Word::POINTING),
        (JUDGING, Word::LOOSE),
        (POINTING, Word::LOOSE | Word::POINTING),
        (ADJECTIVES, Word::LOOSE | Word::POINTING),
    ]
    .into_iter()
    .flat_map(|(words, mark)| words.split_whitespace().map(move |word| (word, mark)))
}

/// What tells the class of a word such as `well-known`.
pub fn last_part(word: &str) -> &str {
    // Words are too short to pay for the set-up of `rsplit`.
    &word[word.bytes().rposition(|byte| byte == b'-').map_or(0, |hyphen| hyphen + 1)..]
}

/// A word such as `sub-field`, spelled as the lists have it.
pub fn joined(word: &str) -> Cow<'_, str> {
    word.strip_prefix("sub-").map_or(word.into(), |rest| format!("sub{rest}").into())
}

/// What is left of `walked` or `walking`, but not of `bed`, `need` or `bring`.
pub fn participle_stem(word: &str) -> Option<&str> {
    let past = word.strip_suffix("ed").filter(|stem| !stem.ends_with('e'));
    past.or(word.strip_suffix("ing")).filter(|stem| stem.contains(['a', 'e', 'i', 'o', 'u', 'y']))
}

/// The spellings that the infinitive of a regular participle can have.
pub fn infinitives(participle: &str) -> Vec<String> {
    participle_stem(participle).map_or_else(Vec::new, without_suffix)
}

/// The spellings that a word can have, if this is left of it before a suffix such as `ed` or `est`.
pub fn without_suffix(stem: &str) -> Vec<String> {
    let mut spellings = vec![stem.to_owned(), format!("{stem}e")];
    match stem.as_bytes() {
        [.., b'i'] => spellings.push(format!("{}y", &stem[..stem.len() - 1])),
        [.., before, last] if before == last && last.is_ascii() => {
            spellings.push(stem[..stem.len() - 1].to_owned());
        }
        _ => {}
    }
    spellings
}

/// What is left of `largest`, but not of `pest`.
pub fn superlative_stem(word: &str) -> Option<&str> {
    word.strip_suffix("est").filter(|stem| stem.len() > 2)
}

/// The plural of a word that ends in no sibilant, and in `y` only after a consonant.
pub fn plural(word: &str) -> String {
    word.strip_suffix('y').map_or_else(|| format!("{word}s"), |stem| format!("{stem}ies"))
}

pub fn is_participle(word: &str) -> bool {
    static IRREGULAR: LazyLock<HashSet<&str>> = LazyLock::new(|| PARTICIPLES.split(' ').collect());
    participle_stem(word).is_some() || IRREGULAR.contains(word)
}

static CLASSES: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| closed_classes().collect());

/// Whether a word is one of a closed class.
pub fn is_of_class(word: &str, class: Class) -> bool {
    CLASSES.get(word) == Some(&class)
}

/// Whether a word cannot open a term. Some function words are nouns too, as in "tin *can*".
pub fn opens_no_term(word: &str) -> bool {
    let is_pointer = [Class::Determiner, Class::Preposition, Class::Pronoun]
        .iter()
        .any(|&class| is_of_class(word, class));
    is_pointer || ["is", "are", "was", "were"].contains(&word)
}

/// Whether a word only holds the content words of a phrase together.
pub fn is_joining(word: &str) -> bool {
    opens_no_term(word) || is_of_class(word, Class::Conjunction)
}

/// Whether a word reverses the adjective after it.
pub fn is_denying(word: &str) -> bool {
    DENYING.split(' ').any(|listed| listed == word)
}

/// Whether a prefix denies its word: a nonmetal is no metal.
pub fn is_negating(prefix: &str) -> bool {
    // A counterattack is an attack.
    ["non", "anti", "pseudo", "dis", "dys", "mal"].contains(&prefix.trim_end_matches('-'))
        || prefix == "counter-"
}

/// Whether a word is an ordinal from *fourth* on, or one in digits.
pub fn is_ordinal(word: &str) -> bool {
    const STEMS: &[&str] =
        &["four", "fif", "six", "seven", "eigh", "nin", "ten", "eleven", "twelf"];
    let digits = word.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let in_digits =
        digits.parse::<u32>().is_ok() && ["st", "nd", "rd", "th"].contains(&&word[digits.len()..]);
    in_digits
        || word.strip_suffix("th").is_some_and(|stem| {
            STEMS.contains(&stem) || stem.ends_with("teen") || stem.ends_with("tie")
        })
}

/// Whether a heading that opens with this word and `of` stands for what follows: *types* of gears.
pub fn names_kinds(word: &str) -> bool {
    ["types", "kinds", "sorts"].iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn is_possessive(word: &str) -> bool {
    word.ends_with("'s") || word.ends_with("’s")
}

pub fn is_listed_modifier(word: &str) -> bool {
    is_possessive(word) || is_of_class(word, Class::Modifier)
}

pub fn closed_classes<'a>() -> impl Iterator<Item = (&'a str, Class)> {
    [
        (DEICTIC, Class::Determiner),
        (PARTIAL, Class::Determiner),
        (OTHER_DETERMINERS, Class::Determiner),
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

pub const UNMARKED_PLURALS: &[&str] = &["people", "species", "fish", "sheep", "cattle", "bacteria"];

/// Whether a word has an ending that adjectives share with some nouns: *chronic*, but *music*.
pub fn may_end_adjective(word: &str) -> bool {
    ["ic", "al", "ive", "ible", "lar", "ary", "ory", "ern"].iter().any(|end| word.ends_with(end))
}

/// Whether a word's ending says that it is probably no noun.
pub fn ends_like_modifier(word: &str) -> bool {
    let ends = |ending: &&str| word.len() > ending.len() + 2 && word.ends_with(ending);
    ["ed", "ly", "ous", "ing", "ful", "less", "able", "ical", "'s"].iter().any(ends)
        && !["eed", "fly"].iter().any(ends)
}
