//! How a token becomes the word that is counted: the options, and their effect on one token.

mod language;
mod queries;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::{Corpus, NO_SLOT, STOPPED, Split, Token, tag_letter};
use crate::words::{Spelling, Stem, is_word};
use crate::{Result, ensure};

/// How tokens become words. `None` means: as usual for the way that the text was split.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    pub lowercase: Option<bool>,
    pub normalize: Option<bool>,
    pub punctuation: Option<bool>,
    pub stop_words: BTreeSet<String>,
    /// Take the lemma from the annotation.
    pub lemma: bool,
    /// The user's own replacements for folded words.
    pub lemmas: BTreeMap<String, String>,
    pub stem: Option<Stem>,
    /// Append `_n`, `_v` and so on.
    pub tag: bool,
    pub target_pos: BTreeSet<String>,
    pub context_pos: BTreeSet<String>,
}

impl Terms {
    /// With every `None` settled.
    #[must_use]
    pub(crate) fn for_split(&self, split: Split) -> Self {
        let given = split == Split::Given;
        Self {
            lowercase: self.lowercase.or(Some(!given)),
            normalize: self.normalize.or(Some(!given)),
            punctuation: self.punctuation.or(Some(given)),
            ..self.clone()
        }
    }

    pub fn spelling(&self) -> Spelling {
        let (normalize, lowercase) = (self.normalize == Some(true), self.lowercase == Some(true));
        Spelling { normalize, lowercase, stem: self.stem }
    }

    /// Whether a word can differ from its token by more than [`Spelling`] accounts for.
    pub fn renames(&self) -> bool {
        self.lemma || self.tag || !self.lemmas.is_empty()
    }

    /// What identifies the term of a token that no lemma or tag renames.
    pub fn key(&self, token: &str) -> String {
        self.stem_of(&self.spelling().fold(token)).into_owned()
    }

    /// The stem of a word, leaving its tag alone.
    pub fn stem_of<'a>(&self, word: &'a str) -> Cow<'a, str> {
        match word.rsplit_once('_').filter(|_| self.tag && self.stem.is_some()) {
            Some((word, tag)) => format!("{}_{tag}", self.spelling().stem(word)).into(),
            None => self.spelling().stem(word),
        }
    }

    pub(super) fn check_layers(&self, corpus: &Corpus) -> Result<()> {
        let remedy = "read CoNLL-U, vertical or spaCy text that has it";
        ensure!(
            corpus.layers.lemma || !self.lemma,
            Input,
            "the corpus has no lemma layer: {remedy}, give your own lemmas, or use a stemmer"
        );
        let tags = self.tag || !self.target_pos.is_empty() || !self.context_pos.is_empty();
        ensure!(corpus.layers.pos || !tags, Input, "the corpus has no POS layer: {remedy}");
        Ok(())
    }
}

/// A word, or [`NO_SLOT`] or [`STOPPED`].
pub(crate) type Label<'a> = std::result::Result<Cow<'a, str>, u32>;

/// Applies every step of the terms but the stemmer.
pub(crate) struct Namer<'a> {
    terms: &'a Terms,
    spelling: Spelling,
    stop_words: HashSet<Cow<'a, str>>,
    lemmas: HashMap<Cow<'a, str>, &'a str>,
}

impl<'a> Namer<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let spelling = terms.spelling();
        let stop_words = terms.stop_words.iter().map(|word| spelling.fold(word)).collect();
        let lemmas =
            terms.lemmas.iter().map(|(word, lemma)| (spelling.fold(word), &**lemma)).collect();
        Self { terms, spelling, stop_words, lemmas }
    }

    pub fn word(&self, token: Token<'a>) -> Label<'a> {
        let kept = match self.terms.punctuation {
            Some(true) => !self.spelling.normalize || !token.form.trim().is_empty(),
            _ => is_word(token.form),
        };
        if !kept {
            return Err(NO_SLOT);
        }
        let lemma = self.terms.lemma && !token.lemma.is_empty();
        let mut word = self.spelling.fold(if lemma { token.lemma } else { token.form });
        if !self.lemmas.is_empty()
            && let Some(&lemma) = self.lemmas.get(&*word)
        {
            word = lemma.into();
        }
        if self.is_stopped(&word)
            || self.terms.renames() && self.is_stopped(&self.spelling.fold(token.form))
        {
            return Err(STOPPED);
        }
        Ok(if self.terms.tag { format!("{word}_{}", tag_letter(token.pos)).into() } else { word })
    }

    /// A list that has `the` also stops `The`, where case is kept.
    fn is_stopped(&self, word: &str) -> bool {
        let plain = self.spelling.normalize && self.spelling.lowercase;
        !self.stop_words.is_empty()
            && (self.stop_words.contains(word)
                || !plain && self.stop_words.contains(&*Spelling::PLAIN.fold(word)))
    }
}
