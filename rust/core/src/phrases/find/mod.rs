//! The candidates for a text's phrases and key terms, with the evidence for each.
//!
//! Three passes over the tokens tell nouns and adjectives from verbs, pick the sequences that
//! stand as whole noun phrases, and count every use of those.

mod evidence;
mod languages;
mod roles;
mod seeds;

use hashbrown::HashMap;
use serde::Deserialize;

pub use evidence::Evidence;
use roles::{ARTICLE, CONTENT, LINK, LOOSE, NOMINAL, POSSESSIVE, Roles};

use super::PhraseList;
use crate::Result;
use crate::corpus::{Corpus, SPACED, STOPPED, TermTable, Terms, type_of};
use crate::runtime::{Access, Job};
use crate::storage::Strings;

/// The most words in a found phrase.
pub const LONGEST: usize = 5;
/// With this Dice coefficient a phrase is a term even if its last word looks like a verb, as that of
/// "fossil fuels" does.
const SET_PHRASE: f64 = 0.2;

#[derive(Deserialize)]
pub struct Options {
    pub terms: Terms,
    pub min_count: u64,
    /// Whether single content words are candidates too. They then come first.
    pub words: bool,
}

/// How the parts of a candidate are joined.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Joint {
    #[default]
    Plain,
    /// "rule of law"
    Link,
    /// "Trinidad and Tobago", "rights of the child", "Alzheimer's disease"
    Loose,
}

pub struct Candidate {
    pub name: String,
    pub evidence: Evidence,
    /// Its content words, as terms. With single words, these are places among the candidates.
    pub words: Vec<u32>,
    pub joint: Joint,
    /// The largest share of its uses that one of its words has as a verb would.
    pub verbal: f64,
    /// The normalised PMI and the Dice coefficient of its two parts, where it divides most easily.
    pub cohesion: f64,
    pub dice: f64,
    /// The frequency of the commonest longer candidate that contains it and ever stands whole.
    pub nested: u64,
}

impl Corpus {
    /// The candidates that occur `min_count` times.
    pub fn candidates(&self, options: &Options, job: &Job) -> Result<Vec<Candidate>> {
        let kept = Terms { stop_words: <_>::default(), tag: false, ..options.terms.clone() };
        let (table, tokens) = (self.term_table(&kept, job)?, self.tokens.load(job)?);
        let (terms, roles) =
            (table.of_type.verified(), Roles::new(self, &table, &options.terms, job)?);
        let least = options.min_count.div_ceil(2).clamp(1, u8::MAX.into());
        // In a short text a term may be met only inside a longer one.
        let inner = least == 1;
        let seeds = seeds::seeds(self, terms, &roles.of_type, least as u8, inner, job)?;

        let is_listed = |term: &u32| roles.usage[*term as usize][0] >= options.min_count.max(1);
        let single = Vec::from_iter(
            (0..table.keys.len() as u32).filter(|term| options.words && is_listed(term)),
        );
        // A list numbers words from 1.
        let number = |term: u32| if term < STOPPED { term + 1 } else { 0 };
        let mut of_type = job.zeros(Access::Random, terms.len())?;
        of_type.iter_mut().zip(terms).for_each(|(word, &term)| *word = number(term));
        let path = |seed: &std::ops::Range<usize>| {
            tokens[seed.clone()].iter().map(|&token| of_type[type_of(token)]).collect()
        };
        let words =
            single.iter().map(|&term| vec![number(term)]).chain(seeds.iter().map(path)).collect();
        let list = PhraseList { names: Strings::default(), words, of_type };
        let evidence = evidence::gather(self, &list, &roles.of_type, job)?;

        let mut frequencies = job.zeros::<u64>(Access::Random, table.keys.len() + 1)?;
        for (&word, frequency) in list.of_type.iter().zip(self.type_frequencies(job)?) {
            frequencies[word as usize] += frequency;
        }
        let is_kept = |&entry: &usize| {
            let Evidence { frequency, whole, .. } = evidence[entry];
            frequency >= options.min_count && (inner || entry < single.len() || whole >= least)
        };
        let entries = Vec::from_iter((0..evidence.len()).filter(is_kept));
        let text = Text {
            corpus: self,
            table: &table,
            roles: &roles,
            single: options.words.then_some(&single),
            words: frequencies[1..].iter().sum::<u64>() as f64,
            frequencies: &frequencies,
            phrases: entries
                .iter()
                .map(|&entry| (&*list.words[entry], evidence[entry].frequency))
                .collect(),
        };
        let standing = entries.iter().filter(|&&entry| evidence[entry].whole > 0);
        let nested = text.nested(standing.map(|&entry| &*list.words[entry]));
        let describe = |&entry: &usize| {
            let (path, evidence) = (&list.words[entry], evidence[entry].clone());
            let nested = nested.get(&**path).copied().unwrap_or(0);
            let candidate = match entry.checked_sub(single.len()) {
                None => text.word(single[entry], evidence),
                Some(seed) => text.phrase(path, &tokens[seeds[seed].clone()], evidence)?,
            };
            Some(Candidate { nested, ..candidate })
        };
        let described = job.map(entries.chunks(1 << 12), |run| {
            Ok(Vec::from_iter(run.iter().filter_map(describe)))
        })?;
        Ok(described.into_iter().flatten().collect())
    }
}

/// What is known of the whole text once the candidates have been counted.
struct Text<'a> {
    corpus: &'a Corpus,
    table: &'a TermTable,
    roles: &'a Roles,
    /// The terms that are candidates themselves, ascending.
    single: Option<&'a [u32]>,
    words: f64,
    /// By the list's number of each word.
    frequencies: &'a [u64],
    phrases: HashMap<&'a [u32], u64>,
}

impl Text<'_> {
    /// For each sequence inside one of the candidates `paths`, the frequency of the commonest.
    fn nested<'p>(&self, paths: impl Iterator<Item = &'p [u32]>) -> HashMap<&'p [u32], u64> {
        let mut nested = HashMap::with_capacity(self.phrases.len());
        for path in paths {
            let frequency = self.phrases[path];
            let shortest = if self.single.is_some() { 1 } else { 2 };
            for part in (shortest..path.len()).flat_map(|length| path.windows(length)) {
                let most = nested.entry(part).or_default();
                *most = frequency.max(*most);
            }
        }
        nested
    }

    fn word(&self, term: u32, evidence: Evidence) -> Candidate {
        self.of_words(self.table.name(term as usize).into(), &[term], evidence)
    }

    fn of_words(&self, name: String, terms: &[u32], evidence: Evidence) -> Candidate {
        let verbal = |term: &u32| {
            let [uses, _, verbal, _] = self.roles.usage[*term as usize];
            (verbal as f64 + 0.1) / (uses as f64 + 1.0)
        };
        let place = |term: &u32| match self.single {
            Some(single) => single.binary_search(term).ok().map(|place| place as u32),
            None => Some(*term),
        };
        Candidate {
            name,
            evidence,
            words: terms.iter().filter_map(place).collect(),
            joint: Joint::Plain,
            verbal: terms.iter().map(verbal).fold(0.0, f64::max),
            cohesion: 0.0,
            dice: 0.0,
            nested: 0,
        }
    }

    /// `sample` is the tokens of one use. A subject with its verb is no candidate.
    fn phrase(&self, path: &[u32], sample: &[u32], evidence: Evidence) -> Option<Candidate> {
        let roles = Vec::from_iter(sample.iter().map(|&token| self.roles.of_type[type_of(token)]));
        let joint = match roles
            .iter()
            .filter(|&role| role & NOMINAL == 0)
            .fold(0, |all, role| all | role)
        {
            joints if joints & (LOOSE | POSSESSIVE | ARTICLE) != 0 => Joint::Loose,
            joints if joints & LINK != 0 => Joint::Link,
            _ => Joint::Plain,
        };
        let places = Vec::from_iter(
            (0..path.len()).filter(|&place| place == 0 || roles[place] & CONTENT != 0),
        );
        let often = evidence.frequency as f64;
        // A part that is no candidate seldom stands alone, so it has about the phrase's frequency.
        let frequency = |part: &[u32]| match part {
            [word] => self.frequencies[*word as usize] as f64,
            _ => self.phrases.get(part).map_or(often, |&frequency| frequency as f64),
        };
        let (mut cohesion, mut dice) = (1_f64, 1_f64);
        for pair in places.windows(2) {
            let (left, right) = (frequency(&path[..=pair[0]]), frequency(&path[pair[1]..]));
            cohesion = cohesion
                .min((often * self.words / (left * right)).ln() / (self.words / often).ln());
            dice = dice.min(2.0 * often / (left + right));
        }
        let terms = Vec::from_iter(places.iter().map(|&place| path[place] - 1));
        let (last, is_name) =
            (path[path.len() - 1] - 1, 2 * evidence.capitalized > evidence.frequency);
        let is_clause = !is_name && dice < SET_PHRASE && self.roles.is_predicate(last);
        (!is_clause).then(|| Candidate {
            joint,
            cohesion,
            dice,
            ..self.of_words(self.name(path, sample), &terms, evidence)
        })
    }

    /// The words as they are counted, but stems as they are written: "united nations".
    fn name(&self, path: &[u32], sample: &[u32]) -> String {
        let (terms, mut name) = (&self.table.terms, String::new());
        for (&word, &token) in path.iter().zip(sample) {
            let is_elided = name.ends_with('\'') && token & SPACED == 0;
            name.extend((!name.is_empty() && !is_elided).then_some(' '));
            if terms.stem.is_some() && !terms.renames() {
                name += &terms.spelling().fold(self.corpus.token(type_of(token)).form);
            } else {
                name += self.table.name(word as usize - 1);
            }
        }
        name
    }
}
