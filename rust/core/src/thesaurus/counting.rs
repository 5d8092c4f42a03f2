//! Making a thesaurus of a text.

use std::sync::Arc;

use super::answers::{FunctionWords, untagged};
use super::contexts::Contexts;
use super::{Options, Thesaurus, forms};
use crate::corpus::{Corpus, NO_SLOT, STOPPED, Terms, type_of};
use crate::count::Selection;
use crate::phrases::{Occurrence, PhraseList};
use crate::runtime::Job;
use crate::storage::{Array, Strings};
use crate::words::is_word;
use crate::{Result, ensure};

/// From so many tokens on, the words beside an entry are evidence enough, and those near it would
/// only bring in words of the same topic.
const LARGE_TEXT: usize = 2_000_000;

impl Thesaurus {
    /// Of the words and `phrases` that occur `min_count` times.
    pub fn new(corpus: &Corpus, options: Options, phrases: &Strings, job: &Job) -> Result<Self> {
        let Options { ref terms, min_count, within } = options;
        let every_token =
            Terms { punctuation: Some(true), stop_words: Default::default(), ..terms.clone() };
        let (own, table) = (corpus.term_table(terms, job)?, corpus.term_table(&every_token, job)?);
        let Selection { vocabulary, of_type, .. } =
            Selection::new(corpus, &table, &Default::default(), min_count, None, None, job)?;
        let (words, bounds) = (vocabulary.len(), corpus.bounds(within, job)?);
        ensure!(words < 1 << 29, Limit, "a thesaurus has too many words: raise min_count");
        let (of_type, mut dropped) = (of_type.verified(), vec![1; words]);
        for (&id, &term) in of_type.iter().zip(own.of_type.all()?) {
            if (id as usize) < words && term < STOPPED {
                dropped[id as usize] = 0;
            }
        }
        let list = PhraseList::typed(corpus, phrases, terms, job)?;
        let phrases = list.rows(corpus, &vocabulary, min_count, job)?;
        let names = names(corpus, of_type, words, &phrases.occurrences, phrases.names.len(), job)?;

        let language = corpus.language(job)?;
        let function_words = FunctionWords::new(language, terms);
        let is_function = Vec::from_iter(
            vocabulary
                .words()
                .iter()
                .map(|word| !is_word(untagged(word, terms).0) || function_words.contains(word)),
        );
        let counted_as = forms::counted_as(&vocabulary, language, terms, &is_function, &names);
        let head = |id: &u32| *counted_as.get(*id as usize).unwrap_or(id);
        let heads = of_type.iter().map(head).collect();
        let beside = Contexts::count(corpus, heads, words, &phrases, bounds.all()?, job)?;
        let near = (corpus.tokens.len() < LARGE_TEXT).then(|| {
            let is_skipped = |id: &u32| is_function.get(*id as usize) == Some(&true);
            let content = of_type.iter().map(|id| if is_skipped(id) { NO_SLOT } else { head(id) });
            Contexts::count(corpus, content.collect(), words, &phrases, bounds.all()?, job)
        });
        let mut thesaurus = Self {
            near: near.transpose()?,
            beside,
            entries: phrases.after(&vocabulary)?,
            options,
            language: language.map(|language| language.name.to_owned()),
            dropped: dropped.into(),
            names: names.into(),
            counted_as: counted_as.into(),
            squares: Array::default(),
            weights: Arc::default(),
            forms: Arc::default(),
        };
        thesaurus.squares = thesaurus.sum_squares(job)?.into();
        Ok(thesaurus)
    }

    /// The sum of the squared weights in each part of each entry's contexts.
    fn sum_squares(&self, job: &Job) -> Result<Vec<f64>> {
        const RUN: usize = 64;
        let (weights, parts) = (self.weights(), self.part_count());
        let mut squares = vec![0.0; parts * self.entries.len()];
        job.each((0..).step_by(RUN).zip(squares.chunks_mut(parts * RUN)), |(first, run)| {
            for (entry, sums) in (first..).zip(run.chunks_mut(parts)) {
                self.contexts(entry, |place, word, count| {
                    let context = weights.context(place, word);
                    let weight = weights.of(count, weights.of_entry[entry], context);
                    sums[place / 2] += f64::from(weight * weight);
                })?;
            }
            Ok(())
        })?;
        Ok(squares)
    }
}

/// For each of the `words` and then of the `phrases`, 1 if most of its uses have capitals.
fn names(
    corpus: &Corpus,
    of_type: &[u32],
    words: usize,
    occurrences: &[Occurrence],
    phrases: usize,
    job: &Job,
) -> Result<Vec<u8>> {
    let has_capital = |id| corpus.token(id).form.starts_with(char::is_uppercase);
    let capitals = Vec::from_iter((0..of_type.len()).map(has_capital));
    let (tokens, mut leads) = (corpus.tokens.load(job)?, vec![0_i64; words + phrases]);
    for (id, &frequency) in corpus.type_frequencies(job)?.iter().enumerate() {
        if let Some(lead) = leads[..words].get_mut(of_type[id] as usize) {
            *lead += if capitals[id] { frequency as i64 } else { -(frequency as i64) };
        }
    }
    let mut last_end = None;
    for own in occurrences {
        let edges = [own.span().start, own.span().end - 1];
        let is_name = edges.iter().all(|&at| capitals[type_of(tokens[at])]);
        leads[words + own.phrase as usize] += if is_name { 1 } else { -1 };
        // A capital that a word has as the end of a longer name does not make it a name itself.
        if is_name && last_end.replace(edges[1]) != Some(edges[1]) {
            let last = of_type[type_of(tokens[edges[1]])] as usize;
            if let Some(lead) = leads[..words].get_mut(last) {
                *lead -= 1;
            }
        }
    }
    Ok(leads.into_iter().map(|lead| u8::from(lead > 0)).collect())
}
