//! The types that a word of a query stands for.

use std::collections::BTreeSet;

use super::syntax::{Layer, WILDCARDS, as_typed, fits};
use super::type_set::TypeSet;
use crate::corpus::{Corpus, NO_SLOT, STOPPED, Split, TermTable, Terms, Token, Unit, tag_letter};
use crate::runtime::{Job, chunks, chunks_by_cost};
use crate::words::{Spelling, elided_parts};
use crate::{Error, Result, ensure};

/// A corpus's types, seen through terms. Every list of types ascends.
#[derive(Clone, Copy)]
pub struct Types<'a> {
    pub corpus: &'a Corpus,
    pub table: &'a TermTable,
    pub job: &'a Job,
}

impl Types<'_> {
    /// The types that pass a test of their number and their term.
    pub fn filter(&self, test: impl Fn(usize, u32) -> bool + Sync) -> Result<Vec<u32>> {
        let of_type = self.table.of_type.verified();
        numbers_where(of_type.len(), self.job, |id| test(id, of_type[id]))
    }

    /// The types of each token of a piece of text: of the whole, or else cut as the corpus was.
    pub fn of_text(&self, text: &str) -> Result<Vec<Vec<u32>>> {
        let whole = self.of_token(text)?;
        if !whole.is_empty() {
            return Ok(vec![whole]);
        }
        // For cutting, each wildcard is a letter that no language is likely to mix with one.
        let pairs = WILDCARDS.into_iter().zip(['ẋ', 'ẘ']).filter(|&(mark, _)| text.contains(mark));
        let swap = |text: String, (old, new): (char, char)| text.replace(old, &new.to_string());
        let lettered = pairs.clone().fold(text.to_owned(), swap);
        let types = |cut: &str| {
            let token =
                &pairs.clone().map(|(mark, letter)| (letter, mark)).fold(cut.to_owned(), swap);
            let types = if token == text { Vec::new() } else { self.of_token(token)? };
            if types.is_empty() { Err(self.why_absent(token)?) } else { Ok(types) }
        };
        let tokens = self.corpus.query_tokens(&lettered, self.table);
        if tokens.is_empty() {
            return Err(Error::absent(text));
        }
        let mut all = Vec::new();
        for (token, _) in &tokens {
            match (types(token), elided_parts(token)) {
                (Err(error), Some(parts)) => {
                    for part in parts {
                        let Ok(ids) = types(part) else { return Err(error) };
                        all.push(ids);
                    }
                }
                (ids, _) => all.push(ids?),
            }
        }
        Ok(all)
    }

    /// The types of the tokens that a text is elsewhere cut into, though it is one token too.
    ///
    /// Case can decide that: `D'Ivoire` stays whole, as a name does, but `d'Ivoire` is two words.
    pub fn of_pieces(&self, text: &str) -> Result<Option<Vec<Vec<u32>>>> {
        let spelling = self.table.terms.spelling();
        let pieces = spelling.cut(&spelling.fold(text));
        if self.corpus.split != Split::Unicode || text.contains(WILDCARDS) || pieces.len() < 2 {
            return Ok(None);
        }
        let types: Vec<_> =
            pieces.iter().map(|(piece, _)| self.of_token(piece)).collect::<Result<_>>()?;
        Ok(Some(types).filter(|types| types.iter().all(|ids| !ids.is_empty())))
    }

    /// The error for a token that stands for no type. It names the option that drops a match.
    fn why_absent(&self, token: &str) -> Result<Error> {
        let (corpus, spelling) = (self.corpus, self.table.terms.spelling());
        let (folded, form) = (spelling.fold(token), |id: usize| corpus.token(id).form);
        let dropped =
            self.filter(|id, term| term == STOPPED && fits(&folded, &spelling.fold(form(id))))?;
        let Some(&id) = dropped.first() else { return Ok(Error::absent(&as_typed(token))) };
        corpus.why_absent(form(id as usize), self.table, self.job)
    }

    /// The types of the first two words of a token such as `du`, if a treebank has taken it apart.
    pub fn of_contraction(&self, text: &str) -> Result<Option<Vec<Vec<u32>>>> {
        if self.corpus.split != Split::Annotated {
            return Ok(None);
        }
        let (spelling, written) =
            (self.table.terms.spelling(), |id| self.corpus.multiword(id as u32));
        let folded = spelling.fold(text);
        let first =
            self.filter(|id, _| written(id).is_some_and(|own| spelling.fold(own) == folded))?;
        if first.is_empty() {
            return Ok(None);
        }
        Ok(Some(vec![first, self.filter(|id, _| written(id) == Some(""))?]))
    }

    /// The types that count as one token of a query, which may have wildcards.
    pub fn of_token(&self, token: &str) -> Result<Vec<u32>> {
        let Self { corpus, table, job } = *self;
        let (terms, spelling) = (&table.terms, table.terms.spelling());
        let folded = spelling.fold(token);
        let written = |id: usize| fits(&folded, &spelling.fold(corpus.token(id).form));
        let mut wanted = Vec::new();
        if !token.contains(WILDCARDS) {
            wanted.extend(table.keys.position(&terms.key(token)));
        } else if terms.renames() || terms.stem.is_some() {
            return self.filter(|id, term| term != NO_SLOT && written(id));
        } else {
            let folded = spelling.common_form(&folded);
            // Nearly every word fails at the first of these tests, which are cheap.
            let start = folded.split(WILDCARDS).next().unwrap_or_default().as_bytes();
            let end = folded.rsplit(WILDCARDS).next().unwrap_or_default().as_bytes();
            wanted = numbers_where(table.keys.len(), job, |term| {
                let key = table.keys.get(term);
                start.iter().zip(key.as_bytes()).all(|(a, b)| a == b)
                    && end.iter().rev().zip(key.as_bytes().iter().rev()).all(|(a, b)| a == b)
                    && fits(&folded, key)
            })?;
        }
        if wanted.is_empty() && terms.renames() {
            let spelled = self.filter(|id, term| term < STOPPED && written(id))?;
            wanted = spelled.iter().map(|&id| table.of_type.verified()[id as usize]).collect();
        }
        if wanted.is_empty() {
            return self.filter(|id, term| term == NO_SLOT && written(id));
        }
        let wanted = TypeSet::new(&wanted);
        self.filter(|_, term| term < STOPPED && wanted.has(term))
    }

    /// The types that meet every condition. With none, that is every word.
    pub fn of_layers(&self, conditions: &[(Layer, Vec<String>)]) -> Result<Vec<u32>> {
        let Self { corpus, table, .. } = *self;
        for (layer, values) in conditions {
            let (present, name) = match layer {
                Layer::Word => (true, "word"),
                Layer::Lemma => (corpus.layers.lemma, "lemma"),
                Layer::Pos => (corpus.layers.pos, "POS"),
                Layer::Relation => (corpus.layers.dependencies, "dependency"),
            };
            ensure!(
                present,
                Input,
                "the corpus has no {name} layer: read CoNLL-U, vertical or spaCy text that has it"
            );
            if *layer == Layer::Pos {
                let tags = values.iter().filter(|tag| !tag.contains(WILDCARDS));
                corpus.check_pos(&tags.cloned().collect::<BTreeSet<_>>())?;
            }
        }
        let spelling = table.terms.spelling();
        self.filter(|id, term| {
            let holds = |(layer, values): &(Layer, Vec<String>)| {
                values.iter().any(|value| has_value(corpus.token(id), *layer, value, &spelling))
            };
            if conditions.is_empty() { term != NO_SLOT } else { conditions.iter().all(holds) }
        })
    }
}

fn has_value(token: Token, layer: Layer, value: &str, spelling: &Spelling) -> bool {
    let fits_folded = |text, spelling: &Spelling| fits(&spelling.fold(value), &spelling.fold(text));
    match layer {
        Layer::Word => fits_folded(token.form, spelling),
        Layer::Lemma => fits_folded(token.lemma, spelling),
        Layer::Pos => fits_folded(token.pos, &Spelling::PLAIN) || value == tag_letter(token.pos),
        Layer::Relation => fits_folded(token.relation, &Spelling::PLAIN),
    }
}

fn numbers_where(count: usize, job: &Job, test: impl Fn(usize) -> bool + Sync) -> Result<Vec<u32>> {
    let passed = job.map(chunks(0..count, 1 << 17), |run| {
        Ok(run.filter(|&number| test(number)).map(|number| number as u32).collect::<Vec<_>>())
    })?;
    Ok(passed.concat())
}

/// `terms` as a search uses them: stop words are still in the text, and can be looked up.
pub fn searchable(terms: &Terms) -> Terms {
    Terms { stop_words: BTreeSet::new(), ..terms.clone() }
}

/// How many words each document has, stop words included.
pub fn words_per_document(corpus: &Corpus, terms: &Terms, job: &Job) -> Result<Vec<u64>> {
    let corpus = &corpus.cut_for(terms, job)?;
    let table = &corpus.term_table(&searchable(terms), job)?;
    let punctuation = Types { corpus, table, job }.filter(|_, term| term == NO_SLOT)?;
    let (punctuation, bounds) = (TypeSet::new(&punctuation), corpus.bounds(Unit::Document, job)?);
    let bounds = bounds.all()?;
    let words = |document: usize| {
        let tokens = corpus.tokens.get(bounds[document] as usize..bounds[document + 1] as usize)?;
        Ok((tokens.len() - punctuation.count(tokens)) as u64)
    };
    let size = |document: usize| bounds[document + 1] - bounds[document];
    let runs = chunks_by_cost(0..corpus.document_count(), 1 << 18, size);
    Ok(job.map(runs, |run| run.map(words).collect::<Result<Vec<_>>>())?.concat())
}
