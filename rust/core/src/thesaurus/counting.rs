//! Making a thesaurus of a text.

use std::sync::Arc;

use super::answers::{FunctionWords, untagged};
use super::contexts::{Contexts, Source};
use super::weights::Weights;
use super::{NEAR, Options, Thesaurus, forms};
use crate::corpus::{Corpus, NO_SLOT, STOPPED, Terms, type_of};
use crate::count::Selection;
use crate::phrases::{Located, Occurrence, PhraseList};
use crate::runtime::Job;
use crate::storage::Strings;
use crate::words::is_word;
use crate::{Result, ensure};

/// From so many tokens on, the words beside an entry are evidence enough, and those near it would
/// only bring in words of the same topic.
const LARGE_TEXT: usize = 2_000_000;

/// The phrases that are to be entries.
pub enum Phrases {
    Typed(Strings),
    /// By a count of the same corpus, with the same terms and `min_count`.
    Located(Arc<Located>),
}

impl Thesaurus {
    /// Of the words and `phrases` that occur `min_count` times.
    pub fn new(corpus: &Corpus, options: Options, phrases: Phrases, job: &Job) -> Result<Self> {
        let Options { ref terms, min_count, within } = options;
        let every_token =
            Terms { punctuation: Some(true), stop_words: Default::default(), ..terms.clone() };
        let own = corpus.term_table(terms, job)?;
        let table = corpus.term_table(&every_token, job)?;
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
        let locate =
            |list: PhraseList| list.rows(corpus, &vocabulary, min_count, job).map(Arc::new);
        // A caller's own token may spell a phrase, and be a word here although the count dropped it.
        let spaced = Vec::from_iter(vocabulary.words().iter().filter(|word| word.contains(' ')));
        let phrases = match phrases {
            Phrases::Typed(typed) => locate(PhraseList::typed(corpus, &typed, terms, job)?)?,
            Phrases::Located(own)
                if spaced.iter().any(|word| own.names.position(word).is_some()) =>
            {
                locate(PhraseList::named(corpus, &own.names, terms, job)?)?
            }
            Phrases::Located(own) => own,
        };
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
        let entries = phrases.after(&vocabulary)?;
        let weights =
            Weights::new(&forms::pooled(entries.frequencies().all()?, &counted_as), words);
        let text =
            Source { corpus, words, phrases: &phrases, bounds: bounds.all()?, weights: &weights };
        let (beside, mut squares) = Contexts::count(&text, heads, 0, job)?;
        let mut near = None;
        if corpus.tokens.len() < LARGE_TEXT {
            let is_skipped = |id: &u32| is_function.get(*id as usize) == Some(&true);
            let content = of_type.iter().map(|id| if is_skipped(id) { NO_SLOT } else { head(id) });
            let (contexts, third) = Contexts::count(&text, content.collect(), NEAR, job)?;
            let parts = squares.as_chunks().0.iter().zip(third);
            squares = parts.flat_map(|(&[left, right], near)| [left, right, near]).collect();
            near = Some(contexts);
        }
        Ok(Self {
            near,
            beside,
            entries,
            options,
            language: language.map(|language| language.name.to_owned()),
            dropped: dropped.into(),
            names: names.into(),
            counted_as: counted_as.into(),
            squares: squares.into(),
            weights: Arc::new(weights.into()),
            forms: Arc::default(),
        })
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
