//! What a fitted model holds.

use std::sync::OnceLock;

use super::grammar::english;
use super::humans::Humans;
use super::lexicon::{Entry, Lexicon};
use super::links::Links;
use super::mentions::Mentions;
use super::quotes::{Quote, Tally};
use super::rounded::Rounded;
use super::settings::Settings;
use super::term::Term;
use super::verbs::Verbs;
use crate::Result;
use crate::storage::Sparse;
use crate::words::Vocabulary;

/// The rows of its matrices are the words, and then the phrases.
pub struct Hypernymy {
    pub settings: Settings,
    pub(super) lexicon: Lexicon,
    pub(super) links: Links,
    /// The weight that a word gives to the links of each similar word.
    pub(super) similar: Rounded,
    /// How much of each other term's support passes on to a term.
    pub(super) inward: Sparse<f32>,
    /// Each word's strongest contexts.
    pub(super) contexts: Rounded,
    pub(super) humans: Humans,
    pub(super) verbs: Verbs,
    pub(super) mentions: Mentions,
    /// [`common_members`](Self::common_members) for each term, once it has been asked for.
    pub(super) common_members: OnceLock<Vec<f32>>,
}

impl Hypernymy {
    pub fn words(&self) -> &Vocabulary {
        &self.lexicon.words
    }

    /// How many terms of several words it knows.
    pub fn phrase_count(&self) -> usize {
        self.lexicon.len() - self.words().len()
    }

    /// How the term with this number is shown.
    pub fn name(&self, term: u32) -> &str {
        self.lexicon.shown(term)
    }

    /// Any text as a term, however little of it is known.
    pub fn read(&self, text: &str) -> Term {
        let mut term = Term::read(text, &self.lexicon, self.settings.head());
        if self.has_surname(text, term.entry) {
            term.entry = Entry { shorter: None, head: None, ..term.entry };
        }
        term
    }

    /// Whether an unseen name is a person's, and its last word only looks like a plural: "Ann Oaks".
    fn has_surname(&self, text: &str, entry: Entry) -> bool {
        let (Some(first), Some(head), Some((_, last))) =
            (entry.first, entry.head, text.trim().split_once(' '))
        else {
            return false;
        };
        // A damaged file is reported by the query, which reads the same rows.
        last.starts_with(char::is_uppercase)
            && last.to_lowercase().strip_suffix('s') == Some(self.lexicon.name(head))
            && self.humanity(self.lexicon.entry(first)).is_ok_and(|share| share > 0.5)
    }

    /// [`read`](Self::read), or an error that says why none of its words is known.
    pub fn term(&self, text: &str) -> Result<Term> {
        let term = self.read(text);
        if !term.known {
            self.words().id(text)?;
        }
        Ok(term)
    }

    /// How many pairs of terms are stated.
    pub fn link_count(&self) -> Result<usize> {
        self.links.count()
    }

    /// `[narrower, broader, sentences]` for each pair of terms that a pattern links, in order.
    pub fn links(&self) -> Result<Vec<[u32; 3]>> {
        self.links.list()
    }

    /// The `k` terms that are most often stated to be kinds of `broader`.
    pub fn members(&self, broader: &Term, k: usize) -> Result<Vec<Term>> {
        let mut members =
            broader.number().map_or(Ok(Vec::new()), |term| self.links.members(term))?;
        // A lone letter is what is left of a longer name, such as "C57BL/6 J".
        members.retain(|&(term, _)| {
            self.lexicon.traits(term).sortal > 0.0 && self.name(term).len() > 1
        });
        members.sort_by(|a, b| b.1.total_cmp(&a.1));
        let term =
            |&(term, _): &(u32, f32)| Term::numbered(term, &self.lexicon, self.settings.head());
        Ok(members.iter().take(k).map(term).collect())
    }

    /// For each term, the longest of the others that it ends in from the middle of a word.
    pub fn endings(&self, terms: &[Term]) -> Vec<Option<usize>> {
        Term::longest_endings(terms, &self.lexicon, self.settings.head())
    }

    /// How many passages the text has.
    pub fn passage_count(&self) -> u32 {
        self.mentions.passages
    }

    /// The passages that mention a term's words, in order.
    pub fn passages(&self, term: &Term) -> Result<Vec<u32>> {
        // A stray "ands" gives "and" a few passages, which are not those of "salt and pepper".
        let words = term.name.split(' ').filter(|word| !english::is_joining(word));
        self.mentions.of_all(words.filter_map(|word| self.words().find(word)))
    }

    /// How much of the text states a pair, and the best sentences.
    pub fn quotes(&self, pair: [u32; 2]) -> Result<(Tally, Vec<Quote>)> {
        Ok((self.links.tally(pair)?, self.links.quotes(pair)?))
    }
}
