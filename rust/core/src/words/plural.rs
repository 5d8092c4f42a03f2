//! Light folding of English plurals, by rule, with lists for the common exceptions.

use std::borrow::Cow;
use std::sync::LazyLock;

use hashbrown::HashMap;

/// Acronyms that are far commoner than the plurals that they spell, and so need no capitals.
pub const ACRONYMS: &[&str] = &["aids", "sars", "sids"];

/// Many names of subjects end so, and are no plurals.
pub const SUBJECT_ENDING: &str = "ics";

/// Words that end like a plural and are not the plural of what would be left.
const UNCHANGED: &[&str] = &[
    "afterwards",
    "alias",
    "always",
    "athens",
    "atlas",
    "backwards",
    "besides",
    "bias",
    "canvas",
    "chaos",
    "charles",
    "christmas",
    "clothes",
    "cosmos",
    "diabetes",
    "does",
    "economics",
    "electronics",
    "ethics",
    "genetics",
    "goes",
    "hers",
    "james",
    "lens",
    "linguistics",
    "mars",
    "mathematics",
    "means",
    "measles",
    "mechanics",
    "news",
    "ours",
    "perhaps",
    "physics",
    "politics",
    "rabies",
    "series",
    "sometimes",
    "species",
    "texas",
    "theirs",
    "thomas",
    "towards",
    "wales",
    "whereas",
    "yours",
];

/// Singulars whose plural only adds `s`, although the rules would take more or nothing away.
const ADD_S: &[&str] = &[
    "ache",
    "aloe",
    "avalanche",
    "axe",
    "brownie",
    "cache",
    "calorie",
    "canoe",
    "collie",
    "cookie",
    "emu",
    "foe",
    "genie",
    "guru",
    "headache",
    "hippie",
    "hoe",
    "kiwi",
    "menu",
    "moustache",
    "movie",
    "niche",
    "oboe",
    "prairie",
    "rabbi",
    "rookie",
    "shoe",
    "ski",
    "smoothie",
    "taxi",
    "toe",
    "tsunami",
    "zombie",
];

/// Singulars in `s` whose plural adds `es`.
const ADD_ES: &[&str] = &[
    "atlas", "bias", "bonus", "bus", "campus", "canvas", "census", "chorus", "circus", "gas",
    "iris", "lens", "octopus", "virus", "walrus",
];

const IRREGULAR: &[(&str, &str)] = &[
    ("analyses", "analysis"),
    ("calves", "calf"),
    ("children", "child"),
    ("crises", "crisis"),
    ("elves", "elf"),
    ("feet", "foot"),
    ("fungi", "fungus"),
    ("geese", "goose"),
    ("halves", "half"),
    ("hooves", "hoof"),
    ("knives", "knife"),
    ("leaves", "leaf"),
    ("lice", "louse"),
    ("lives", "life"),
    ("loaves", "loaf"),
    ("men", "man"),
    ("mice", "mouse"),
    ("oxen", "ox"),
    ("quizzes", "quiz"),
    ("scarves", "scarf"),
    ("shelves", "shelf"),
    ("teeth", "tooth"),
    ("thieves", "thief"),
    ("wives", "wife"),
    ("wolves", "wolf"),
    ("women", "woman"),
];

/// Endings of plurals and of their singulars, which hold in longer words too.
const ENDINGS: &[(&str, &str)] = &[
    ("aliases", "alias"),
    ("analyses", "analysis"),
    ("appendices", "appendix"),
    ("children", "child"),
    ("codices", "codex"),
    ("cortices", "cortex"),
    ("emphases", "emphasis"),
    ("gnoses", "gnosis"),
    ("helices", "helix"),
    ("indices", "index"),
    ("matrices", "matrix"),
    ("metastases", "metastasis"),
    ("neuroses", "neurosis"),
    ("oases", "oasis"),
    ("physes", "physis"),
    ("psychoses", "psychosis"),
    ("shelves", "shelf"),
    ("synopses", "synopsis"),
    ("theses", "thesis"),
    ("vertices", "vertex"),
    ("vortices", "vortex"),
    ("wives", "wife"),
    ("women", "woman"),
];

/// What comes before `men` in compounds of `man`, and not in `specimen` or `abdomen`.
const BEFORE_MEN: &str = "air ay ch er fire gentle gun gy horse ice noble ry s sea sh work";

/// The words that end in a consonant and `use`, but for `fuse` and its compounds.
const IN_USE: &str = "abuse accuse amuse bemuse disabuse disuse enthuse excuse hypotenuse misuse \
    muse overuse peruse recluse recuse ruse underuse";

/// The singular of a lower-case English plural. Other words come back as they are.
pub fn singular(word: &str) -> Cow<'_, str> {
    let ends_in = |listed: &&str| listed.ends_with(SUBJECT_ENDING) && word.ends_with(listed);
    if word.ends_with(SUBJECT_ENDING) && UNCHANGED.iter().any(ends_in) {
        return word.into();
    }
    by_ending(word).map_or_else(|| first_singular(word), Cow::Owned)
}

/// The singular of a word such as `hypotheses`, `chairmen` or `statuses`.
fn by_ending(word: &str) -> Option<String> {
    if !word.ends_with("es") && !word.ends_with("en") {
        return None;
    }
    if let Some(start) = word.strip_suffix("men")
        && BEFORE_MEN.split(' ').any(|ending| start.ends_with(ending))
    {
        return Some(format!("{start}man"));
    }
    if let Some(start) = word.strip_suffix("uses") {
        let without_s = word[..word.len() - 1].rsplit('-').next()?;
        let is_latin = start.ends_with(|c: char| c.is_alphabetic() && !"aeof".contains(c))
            && !IN_USE.split(' ').any(|known| known == without_s);
        return is_latin.then(|| format!("{start}us"));
    }
    ENDINGS
        .iter()
        .find_map(|(plural, singular)| Some([word.strip_suffix(plural)?, singular].concat()))
}

/// [`singular`] in the first [`Edition`](super::Edition), whose saved words keep their stems.
pub fn first_singular(word: &str) -> Cow<'_, str> {
    static LISTED: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
        let unchanged = UNCHANGED.iter().map(|&word| (word.to_owned(), word));
        let with_s = ADD_S.iter().map(|&word| (format!("{word}s"), word));
        let irregular = IRREGULAR.iter().map(|&(plural, word)| (plural.to_owned(), word));
        unchanged.chain(with_s).chain(irregular).collect()
    });
    if let Some(singular) = LISTED.get(word) {
        return Cow::Borrowed(singular);
    }
    let plain_letter = |c: char| c.is_alphabetic() && !"sui".contains(c);
    let is_plural = |rest: &&str| word.len() > 3 && rest.ends_with(plain_letter);
    let Some(without_s) = word.strip_suffix('s').filter(is_plural) else { return word.into() };
    let hisses =
        |stem: &str| ["ss", "x", "ch", "sh", "zz", "o"].iter().any(|end| stem.ends_with(end));
    match without_s.strip_suffix('e') {
        Some(stem) if hisses(stem) || ADD_ES.contains(&stem) => stem.into(),
        Some(stem) if stem.len() > 2 && stem.ends_with('i') => {
            format!("{}y", &stem[..stem.len() - 1]).into()
        }
        _ => without_s.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::singular;

    #[test]
    fn folds_plurals_and_nothing_else() {
        let plurals = "dogs cities pies boxes churches horses movies buses heroes shoes mice taxis";
        let singulars = "dog city pie box church horse movie bus hero shoe mouse taxi";
        assert_eq!(plurals.split(' ').map(singular).collect::<Vec<_>>().join(" "), singulars);
        for word in "glass virus this was news species dog's 1990s running metaethics".split(' ') {
            assert_eq!(singular(word), word);
        }
    }
}
