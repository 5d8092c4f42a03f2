//! What a fitted model holds.

use super::lexicon::Lexicon;
use super::links::{Links, Tally};
use super::quotes::Quote;
use super::settings::Settings;
use super::term::Term;
use super::verbs::Verbs;
use crate::Result;
use crate::measure::Scorer;
use crate::storage::Sparse;
use crate::words::Vocabulary;

/// Every matrix has a row for each term: the words, and then the phrases.
pub struct Hypernymy {
    pub settings: Settings,
    pub(super) lexicon: Lexicon,
    pub(super) links: Links,
    /// The weight that a term gives to its own links and to those of each similar word.
    pub(super) similar: Sparse<f32>,
    /// How much of each other term's support passes on to a term.
    pub(super) inward: Sparse<f32>,
    /// Each word's strongest contexts.
    pub(super) contexts: Scorer,
    pub(super) verbs: Verbs,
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
        self.lexicon.name(term)
    }

    /// Any text as a term, however little of it is known.
    pub fn read(&self, text: &str) -> Term {
        Term::read(text, &self.lexicon, self.settings.head())
    }

    /// [`read`](Self::read), or an error that says why none of its words is known.
    pub fn term(&self, text: &str) -> Result<Term> {
        let term = self.read(text);
        if !term.known {
            self.words().id(text)?;
        }
        Ok(term)
    }

    /// `[narrower, broader, sentences]` for each pair of terms that a pattern links, in order.
    pub fn links(&self) -> Result<Vec<[u32; 3]>> {
        self.links.list()
    }

    /// How much of the text states a pair, and the best sentences.
    pub fn quotes(&self, pair: [u32; 2]) -> Result<(Tally, Vec<Quote>)> {
        Ok((self.links.tally(pair)?, self.links.quotes(pair)?))
    }
}
