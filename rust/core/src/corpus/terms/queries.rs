//! Cutting a query as the corpus's text was cut.

use crate::corpus::{Corpus, NO_SLOT, STOPPED, Split, TermTable};
use crate::runtime::Job;
use crate::words::{QueryWord, is_word, split_unicode};
use crate::{Error, Result};

impl Corpus {
    /// The corpus whose tokens `terms` count.
    pub fn cut_for(&self, _terms: &super::Terms, _job: &Job) -> Result<Self> {
        Ok(self.clone())
    }

    /// The tokens of `query`, punctuation too, each with whether white space comes before it.
    pub fn query_tokens(&self, query: &str, table: &TermTable) -> Vec<(String, bool)> {
        let mut tokens = Vec::new();
        for piece in query.split_whitespace() {
            let is_known = || !self.terms_of(piece, table).is_empty();
            if self.split == Split::Given || self.split == Split::Annotated && is_known() {
                tokens.push((piece.to_owned(), true));
            } else {
                let first = tokens.len();
                split_unicode(piece, &mut |token| {
                    tokens.push((token.into(), tokens.len() == first))
                });
            }
        }
        tokens
    }

    /// The tokens of `query` that take a slot in a window, and their terms.
    pub fn query_words(&self, query: &str, table: &TermTable) -> Vec<QueryWord> {
        let has_slot = |token: &str| table.terms.punctuation == Some(true) || is_word(token);
        (self.query_tokens(query, table).into_iter().filter(|(text, _)| has_slot(text)))
            .map(|(text, _)| QueryWord {
                key: table.terms.key(&text),
                terms: self.terms_of(&text, table),
                text,
            })
            .collect()
    }

    /// The error for a word of a query that has no terms: what dropped it, or that it is not there.
    pub fn why_absent(&self, word: &str, table: &TermTable, job: &Job) -> Result<Error> {
        let (key, frequencies) = (table.terms.key(word), self.type_frequencies(job)?);
        let found = (0..self.types.len())
            .find(|&id| frequencies[id] > 0 && table.terms.key(self.token(id).form) == key);
        Ok(Error::UnknownWord(match found.map(|id| table.of_type.verified()[id]) {
            Some(NO_SLOT) => format!("{word:?} is punctuation, which the terms do not count"),
            Some(STOPPED) => format!("the stop list drops the word {word:?}"),
            _ => format!("the word {word:?} does not occur in the corpus"),
        }))
    }

    /// The term that `token` is. Failing that, those that tokens of its spelling count as.
    fn terms_of(&self, token: &str, table: &TermTable) -> Vec<u32> {
        let mut terms = Vec::from_iter(table.keys.position(&table.terms.key(token)));
        if terms.is_empty() && table.terms.renames() {
            let (spelling, of_type) = (table.terms.spelling(), table.of_type.verified());
            let folded = spelling.fold(token);
            let spelled = |&id: &usize| spelling.fold(self.token(id).form) == folded;
            terms.extend((0..of_type.len()).filter(spelled).map(|id| of_type[id]));
            terms.retain(|&term| term < STOPPED);
            terms.sort_unstable();
            terms.dedup();
        }
        terms
    }
}
