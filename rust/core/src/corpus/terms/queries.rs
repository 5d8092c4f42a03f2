//! Cutting a query as the corpus's text was cut.

use crate::corpus::{Corpus, STOPPED, Split, TermTable, type_of};
use crate::runtime::Job;
use crate::words::{QueryWord, hyphen_parts};
use crate::{Error, Result};

impl Corpus {
    /// The tokens of `query`, punctuation too, each with whether white space comes before it.
    pub fn query_tokens(&self, query: &str, table: &TermTable) -> Vec<(String, bool)> {
        let (spelling, query) = (table.terms.spelling(), query.trim());
        let is_known = |token: &str| !self.terms_of(token, table).is_empty();
        let mut tokens = Vec::new();
        if self.split == Split::Unicode {
            tokens = spelling.cut(query);
            // A name such as D'Angelo is listed as d'angelo, which would be cut in two.
            let is_listed =
                tokens.len() > 1 && table.keys.position(&table.terms.key(query)).is_some();
            if is_listed && !self.has_sequence(&tokens, table) {
                tokens = vec![(query.to_owned(), true)];
            }
        } else if is_known(query) {
            tokens.push((query.to_owned(), true));
        } else {
            for piece in query.split_whitespace() {
                if self.split == Split::Given || is_known(piece) {
                    spelling.push_parts(piece, true, &mut tokens);
                    continue;
                }
                for (token, spaced) in spelling.cut(piece) {
                    let parts = self.annotated_parts(&token, table).unwrap_or(vec![token]);
                    tokens
                        .extend((0..).zip(parts).map(|(place, part)| (part, spaced && place == 0)));
                }
            }
        }
        tokens
    }

    /// The tokens of `query` that take a slot in a window, and their terms.
    pub fn query_words(&self, query: &str, table: &TermTable) -> Vec<QueryWord> {
        (self.query_tokens(query, table).into_iter().filter(|(text, _)| table.terms.has_slot(text)))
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
        Ok(Error::UnknownWord(match found {
            Some(id) => {
                let filter = table.terms.filter_of(word, table.of_type.verified()[id]);
                format!("{word:?} is in the corpus, but {}", filter.explanation())
            }
            None => format!("the word {word:?} does not occur in the corpus"),
        }))
    }

    /// Whether the text has these tokens in a row.
    fn has_sequence(&self, tokens: &[(String, bool)], table: &TermTable) -> bool {
        let wanted: Vec<_> = tokens.iter().map(|(token, _)| self.terms_of(token, table)).collect();
        let is_among = |(&token, terms): (&u32, &Vec<u32>)| {
            terms.contains(&table.of_type.verified()[type_of(token)])
        };
        let text = self.tokens.all().unwrap_or_default();
        text.windows(wanted.len()).any(|window| window.iter().zip(&wanted).all(is_among))
    }

    /// The words that annotators made of a token which the corpus does not have whole: `zu` and
    /// `dem`, `do` and `n't`, or the parts of `well-known`.
    fn annotated_parts(&self, token: &str, table: &TermTable) -> Option<Vec<String>> {
        if !table.terms.has_slot(token) || !self.terms_of(token, table).is_empty() {
            return None;
        }
        let spelling = table.terms.spelling();
        let folded = spelling.fold(token);
        let multiword = || {
            let is_written = |entry: &str| {
                entry.split('\t').nth(4).is_some_and(|form| spelling.fold(form) == folded)
            };
            let id = self.types.iter().position(is_written)?;
            let text = self.tokens.all().ok()?;
            let span =
                self.written_span(text.iter().position(|&token| type_of(token) == id)?).ok()?;
            Some(text[span].iter().map(|&token| self.token(type_of(token)).form).collect())
        };
        let contraction = || {
            let at = folded.rfind("n't").or_else(|| folded.rfind('\'')).filter(|&at| at > 0)?;
            Some(vec![&folded[..at], &folded[at..]])
        };
        let parts: Vec<&str> =
            multiword().or_else(contraction).unwrap_or_else(|| hyphen_parts(token).collect());
        Some(parts.into_iter().map(String::from).collect())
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
