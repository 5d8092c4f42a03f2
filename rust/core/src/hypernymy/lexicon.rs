//! The terms that a model knows, numbered: its words, and then its phrases.

use std::borrow::Cow;
use std::collections::BTreeSet;

use bytemuck::{Pod, Zeroable};

use super::compounds::Compounds;
use super::plurals::Plurals;
use super::singulars::Stemmer;
use super::usage::Usage;
use crate::storage::Array;
use crate::words::Vocabulary;

/// A word with a capital in this share of its uses lacks one only by accident.
const ONLY_A_NAME: f32 = 0.95;
/// A phrase with so many uses is a term in its own right.
const SET_PHRASE: u64 = 20;

pub struct Lexicon {
    pub words: Vocabulary,
    pub compounds: Compounds,
    pub plurals: Plurals,
    /// The words that are not stemmed.
    pub singulars: BTreeSet<String>,
    /// The words that are [`Usage::unlike_noun`], in order.
    pub non_nouns: Array<u32>,
    /// The [`Traits`] of each term.
    pub traits: Array<f32>,
}

/// How the text uses a term.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Traits {
    /// From 0 for a common noun to 1 for a name.
    pub capitals: f32,
    /// How well it names a kind of thing: about 1, or 0 if it is no noun or as vague as *example*.
    pub sortal: f32,
    /// For a phrase: how often its head comes next without it, as *the storm* after *a tropical
    /// storm*. For a word: how many names that end in it are stated to be one, as *Hudson River*.
    pub for_head: f32,
    /// For a phrase: how often it comes next whole. For a word: how many other names end in it.
    pub against_head: f32,
}

impl Traits {
    pub fn is_name(self) -> bool {
        self.capitals > Usage::NAME
    }

    /// Whether it is mostly a name, but a common noun as well: the World *Cup*, and a *cup*.
    pub fn is_also_common(self) -> bool {
        self.is_name() && self.capitals < ONLY_A_NAME
    }

    pub fn is_common_noun(self) -> bool {
        self.sortal > 0.0 && !self.is_name()
    }
}

/// Where a term that may never have been seen stands among those that are known.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// The term itself.
    pub own: Option<u32>,
    /// Its longest shorter form.
    pub shorter: Option<u32>,
    /// Its head, or the term itself if that is a word.
    pub head: Option<u32>,
    /// In a phrase that was never seen: the first word of a name, the word before `and`, or a word
    /// that ends as its unknown head does.
    pub first: Option<u32>,
    /// It was never seen, and nothing but its head suggests that it is a name.
    pub plain: bool,
    /// It was never seen, and is common words before an acronym: *functional MRI*.
    pub acronym: bool,
}

impl Lexicon {
    /// What identifies a folded word.
    pub fn stem<'a>(&self, word: &'a str) -> Cow<'a, str> {
        Stemmer { spelling: &self.words.lookup().spelling, singulars: &self.singulars }.stem(word)
    }

    pub fn len(&self) -> usize {
        self.words.len() + self.compounds.shorter.len()
    }

    /// A term's place among the phrases, unless it is a word.
    #[inline]
    pub fn phrase(&self, term: u32) -> Option<usize> {
        (term as usize).checked_sub(self.words.len())
    }

    pub fn may_be_noun(&self, term: u32) -> bool {
        self.non_nouns.verified().binary_search(&term).is_err()
    }

    /// How a term is shown.
    pub fn shown(&self, term: u32) -> &str {
        self.plurals.of(term).unwrap_or_else(|| self.name(term))
    }

    pub fn name(&self, term: u32) -> &str {
        match self.phrase(term) {
            Some(phrase) => self.compounds.names.get(phrase),
            None => self.words.words().get(term as usize),
        }
    }

    #[inline]
    pub fn frequency(&self, term: u32) -> u64 {
        match self.phrase(term) {
            Some(phrase) => self.compounds.frequencies.verified()[phrase],
            None => self.words.frequencies().verified()[term as usize],
        }
    }

    #[inline]
    pub fn traits(&self, term: u32) -> Traits {
        bytemuck::cast(self.traits.verified().as_chunks::<4>().0[term as usize])
    }

    /// A term and then each of its shorter forms, down to its head.
    #[inline]
    pub fn forms(&self, term: Option<u32>) -> impl Iterator<Item = u32> {
        std::iter::successors(term, |&term| {
            Some(self.compounds.shorter.verified()[self.phrase(term)?])
        })
    }

    #[inline]
    pub fn entry(&self, term: u32) -> Entry {
        let forms = || self.forms(Some(term));
        Entry { own: Some(term), shorter: forms().nth(1), head: forms().last(), ..Entry::default() }
    }

    /// False if `key` is certainly not that of a shorter form of `term`.
    #[inline]
    pub fn may_contain(&self, term: u32, key: &str) -> bool {
        match self.phrase(term) {
            Some(phrase) => self.compounds.keys.get(phrase).contains(key),
            None => self.name(term).contains(key),
        }
    }

    /// Whether some words are a common phrase of the text, and no name.
    pub fn is_set_phrase(&self, text: &str) -> bool {
        let lower = text.to_lowercase();
        let stems: Vec<_> = lower.split_whitespace().map(|word| self.stem(word)).collect();
        let is_set =
            |phrase| self.frequency(phrase) >= SET_PHRASE && !self.traits(phrase).is_name();
        self.find_phrase(&stems.join(" ")).is_some_and(is_set)
    }

    /// The phrase with this key.
    pub fn find_phrase(&self, key: &str) -> Option<u32> {
        Some(self.compounds.keys.position(key)? + self.words.len() as u32)
    }
}
