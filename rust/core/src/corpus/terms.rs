//! How a token becomes the word that is counted: the options, and their effect on one token.

mod hyphens;
mod language;
mod queries;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::{Corpus, NO_SLOT, STOPPED, Split, Token, tag_letter};
use crate::words::{Edition, Filter, Kind, Spelling, Stem};
use crate::{Result, ensure};

/// How tokens become words. `None` means: as usual for the way that the text was split.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    pub lowercase: Option<bool>,
    pub normalize: Option<bool>,
    pub punctuation: Option<bool>,
    /// These three are counted unless they are `Some(false)`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub addresses: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emoji: Option<bool>,
    /// Count the parts of hyphenated words. See [`Corpus::cut_for`].
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub split_hyphens: bool,
    pub stop_words: BTreeSet<String>,
    /// Take the lemma from the annotation.
    pub lemma: bool,
    /// The user's own replacements for folded words.
    pub lemmas: BTreeMap<String, String>,
    pub stem: Option<Stem>,
    /// Folded words that the stemmer leaves alone.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub acronyms: BTreeSet<String>,
    /// Append `_n`, `_v` and so on.
    pub tag: bool,
    pub target_pos: BTreeSet<String>,
    pub context_pos: BTreeSet<String>,
    /// No option, but the corpus's.
    #[serde(skip_serializing_if = "Edition::is_first")]
    pub edition: Edition,
}

impl Terms {
    /// With all that depends on the corpus settled.
    #[must_use]
    pub fn for_corpus(&self, corpus: &Corpus) -> Self {
        let given = corpus.split == Split::Given;
        let if_off = |option: Option<bool>| option.filter(|counted| !counted);
        Self {
            lowercase: self.lowercase.or(Some(!given)),
            normalize: self.normalize.or(Some(!given)),
            punctuation: self.punctuation.or(Some(given)),
            numbers: if_off(self.numbers),
            addresses: if_off(self.addresses),
            emoji: if_off(self.emoji),
            // The caller's own tokens mean the same in every release.
            edition: if given { Edition::First } else { corpus.edition },
            ..self.clone()
        }
    }

    pub fn spelling(&self) -> Spelling {
        let (normalize, lowercase) = (self.normalize == Some(true), self.lowercase == Some(true));
        let Self { stem, split_hyphens, edition, .. } = *self;
        Spelling { normalize, lowercase, stem, split_hyphens, edition }
    }

    /// Whether a token takes a slot in a window.
    pub fn has_slot(&self, token: &str) -> bool {
        match self.punctuation {
            Some(true) => self.normalize != Some(true) || !token.trim().is_empty(),
            _ => self.spelling().is_word(token),
        }
    }

    /// What dropped a token that is not counted, given its entry in the term table.
    pub fn filter_of(&self, token: &str, term: u32) -> Filter {
        match term {
            NO_SLOT => Filter::Punctuation,
            STOPPED => self.filter_of_kind(token).unwrap_or(Filter::StopList),
            _ => Filter::PartOfSpeech,
        }
    }

    fn filter_of_kind(&self, token: &str) -> Option<Filter> {
        let options = [
            (self.numbers, Kind::Number, Filter::Numbers),
            (self.addresses, Kind::Address, Filter::Addresses),
            (self.emoji, Kind::Emoji, Filter::Emoji),
        ];
        let drops = |&(counted, kind, _): &_| counted == Some(false) && Kind::of(token) == kind;
        options.into_iter().find(drops).map(|(.., filter)| filter)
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
        let spelling = self.spelling();
        let halves = (self.tag && spelling.merges()).then(|| word.rsplit_once('_')).flatten();
        let bare = halves.map_or(word, |(bare, _)| bare);
        match (spelling.stem(bare), halves) {
            (stem, _) if stem == bare || self.acronyms.contains(bare) => word.into(),
            (stem, Some((_, tag))) => format!("{stem}_{tag}").into(),
            (stem, None) => stem,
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
    stop_words: HashSet<String>,
    lemmas: HashMap<Cow<'a, str>, &'a str>,
}

impl<'a> Namer<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let spelling = terms.spelling();
        let stop_words = terms
            .stop_words
            .iter()
            .map(|word| spelling.common_form(&spelling.fold(word)).into_owned())
            .collect();
        let lemmas =
            terms.lemmas.iter().map(|(word, lemma)| (spelling.fold(word), &**lemma)).collect();
        Self { terms, spelling, stop_words, lemmas }
    }

    pub fn word(&self, token: Token<'a>) -> Label<'a> {
        if !self.terms.has_slot(token.form) {
            return Err(NO_SLOT);
        }
        if self.terms.filter_of_kind(token.form).is_some() {
            return Err(STOPPED);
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
        if self.stop_words.is_empty() {
            return false;
        }
        let plain = Spelling { edition: self.spelling.edition, ..Spelling::PLAIN };
        let is_plain = self.spelling.normalize && self.spelling.lowercase;
        self.stop_words.contains(&*self.spelling.common_form(word))
            || !is_plain && self.stop_words.contains(&*plain.fold(word))
    }
}
