//! The words that only look like English plurals: *optics* is not the plural of *optic*.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use hashbrown::HashMap;

use super::grammar::{Class, english};
use crate::Result;
use crate::corpus::{Corpus, type_of};
use crate::runtime::{Job, chunks};
use crate::words::{SUBJECT_ENDING, Spelling, is_word, singular};

/// The fewest letters of a subject that other words may end in.
const SHORTEST: usize = 6;

/// A true plural opens a clause with *is* about once in so many uses.
const STRAY: u64 = 1000;

/// Stems words, but leaves some alone.
#[derive(Clone, Copy)]
pub struct Stemmer<'a> {
    pub spelling: &'a Spelling,
    pub singulars: &'a BTreeSet<String>,
}

impl Stemmer<'_> {
    /// A word that the text lacks may still end in one of its subjects: *electrodynamics*.
    pub fn stem(self, word: &str) -> Cow<'_, str> {
        let is_kept = || self.singulars.contains(word) || ends_in_subject(word, self.singulars);
        Some(self.spelling.stem(word))
            .filter(|stem| stem == word || !is_kept())
            .unwrap_or(word.into())
    }
}

fn ends_in_subject(word: &str, singulars: &BTreeSet<String>) -> bool {
    let mut endings = word.char_indices().map(|(start, _)| &word[start..]);
    word.ends_with(SUBJECT_ENDING)
        && endings.any(|ending| ending.len() >= SHORTEST && singulars.contains(ending))
}

/// The words in *-ics* that the text uses as singulars, and the words that end in those. A model's
/// settings list them, so none has under `min_count` uses.
pub fn subjects(corpus: &Corpus, min_count: u64, job: &Job) -> Result<BTreeSet<String>> {
    let mut uses = HashMap::<String, u64>::new();
    for (id, &count) in corpus.type_frequencies(job)?.iter().enumerate() {
        let form = corpus.token(id).form;
        if form.ends_with(SUBJECT_ENDING) {
            *uses.entry(Spelling::PLAIN.fold(form).into_owned()).or_default() += count;
        }
    }
    uses.retain(|word, uses| *uses >= min_count && singular(word) != *word);
    let votes = votes(corpus, job)?;
    let of = |word: &str| votes.get(word).copied().unwrap_or(0);
    let lead = |word: &str| (of(word) + of(&singular(word))).cmp(&((uses[word] / STRAY) as i64));
    let shown: BTreeSet<_> = uses.keys().filter(|word| lead(word).is_gt()).cloned().collect();
    let is_subject =
        |word: &String| shown.contains(word) || lead(word).is_eq() && ends_in_subject(word, &shown);
    Ok(uses.keys().filter(|word| is_subject(word)).cloned().collect())
}

/// For each word in *-ic* or *-ics*, its uses like "*optics* is", less those like "*topics* are",
/// "this *topic* is" and "a *topic*."
fn votes(corpus: &Corpus, job: &Job) -> Result<HashMap<String, i64>> {
    let form = |id: usize| corpus.token(id).form;
    let in_ic = |id: usize| form(id).ends_with("ic") || form(id).ends_with(SUBJECT_ENDING);
    let is_candidate: Vec<_> = (0..corpus.types.len()).map(in_ic).collect();
    let (tokens, lines) = (corpus.tokens.load(job)?, corpus.lines.load(job)?);
    let at = |place: usize| form(type_of(tokens[place]));
    let opens_line = |place: usize| lines.binary_search(&(place as u64)).is_ok();
    let opens_clause = |place: usize| opens_line(place) || !is_word(at(place - 1));
    // "*fluid* dynamics is", but not "*using* antibiotics is" or "*Marvel* Comics is"
    let has_modifier = |place: usize| {
        let word = Spelling::PLAIN.fold(at(place - 1));
        opens_clause(place - 1)
            && !english::is_participle(&word)
            && !english::is_of_class(&word, Class::Preposition)
            && !english::is_of_class(&word, Class::Conjunction)
            && at(place).starts_with(char::is_lowercase)
    };
    let vote = |place: usize| {
        let is_plural = at(place).ends_with(SUBJECT_ENDING);
        let vote = match at(place + 1) {
            "is" | "was" if opens_clause(place) || has_modifier(place) => {
                if is_plural {
                    1
                } else {
                    -1
                }
            }
            "are" | "were" if is_plural && opens_clause(place) => -1,
            "." if !is_plural && !opens_line(place) && matches!(at(place - 1), "a" | "an") => -1,
            _ => return None,
        };
        (!opens_line(place + 1)).then_some((place, vote))
    };
    let work = |run: Range<usize>| {
        let places = run.filter(|&place| is_candidate[type_of(tokens[place])]);
        Ok(places.filter_map(vote).collect::<Vec<_>>())
    };
    let mut votes = HashMap::new();
    for (place, vote) in job.map(chunks(0..tokens.len().saturating_sub(1), 1 << 20), work)?.concat()
    {
        *votes.entry(Spelling::PLAIN.fold(at(place)).into_owned()).or_default() += vote;
    }
    Ok(votes)
}
