//! Choosing the words that get a row or a column.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use hashbrown::{HashMap, HashSet};

use super::choice::Choice;
use crate::corpus::{Corpus, NO_SLOT, STOPPED, TermTable, Terms};
use crate::runtime::{Access, Job};
use crate::storage::{Array, Strings};
use crate::words::{Interner, Lookup, Vocabulary};
use crate::{Error, Result};

/// A vocabulary, and how a corpus's types map to it.
#[derive(Clone)]
pub struct Selection {
    pub vocabulary: Vocabulary,
    /// Each type's word; the number of words for a dropped word; [`NO_SLOT`] for punctuation.
    pub of_type: Array<u32>,
    /// Whether a word that passed the filters was left out.
    pub pruned: bool,
}

impl Selection {
    /// The words `named`, or else those that occur `min_count` times, up to `most` of them.
    /// With `pos`, only tokens of those parts of speech count.
    pub fn new(
        corpus: &Corpus,
        table: &TermTable,
        pos: &BTreeSet<String>,
        min_count: u64,
        most: Option<usize>,
        named: Option<&Strings>,
        job: &Job,
    ) -> Result<Self> {
        // Named words come from other text, whose tags this text need not all have.
        if named.is_none() {
            corpus.check_pos(pos)?;
        }
        let type_frequencies = corpus.type_frequencies(job)?;
        let mut of_type = job.buffer(Access::Random);
        of_type.extend(table.of_type.verified())?;
        let mut frequencies = job.zeros::<u64>(Access::Random, table.keys.len())?;
        let (frequencies, mut filtered) = (&mut *frequencies, job.buffer(Access::Sequential));
        let spelling = table.terms.spelling();
        for (id, (term, &frequency)) in of_type.iter_mut().zip(type_frequencies).enumerate() {
            let unfiltered = *term;
            if *term < STOPPED && !pos.is_empty() && !corpus.token(id).has_pos(pos) {
                *term = STOPPED;
            }
            if *term < STOPPED {
                frequencies[*term as usize] += frequency;
            } else if frequency > 0 {
                let form = corpus.token(id).form;
                filtered.push(
                    table.terms.filter_of(form, unfiltered).fingerprint(&spelling.fold(form)),
                )?;
            }
        }

        let key = |term| table.keys.get(term);
        let choice = match named {
            Some(words) => {
                // The user's own lemmas are counted as they are given.
                let lemmas = table.terms.lemmas.values().map(String::as_str).collect();
                Choice::named(
                    words,
                    key,
                    |word| key_of(word, &table.terms, &lemmas),
                    frequencies,
                    most,
                    job,
                )?
            }
            None => Choice::commonest(
                |term| table.name(term),
                key,
                frequencies,
                min_count.max(1),
                most,
                job,
            )?,
        };
        if choice.words.is_empty() {
            return Err(nothing_left(frequencies, min_count));
        }
        let (ids, gap) = (choice.ids.verified(), choice.words.len() as u32);
        for term in of_type.iter_mut().filter(|term| **term != NO_SLOT) {
            *term = ids.get(*term as usize).map_or(gap, |&id| id);
        }

        let (aliases, alias_ids) = aliases(corpus, table, &choice.words, &of_type, job)?;
        let filtered = filtered.into();
        let lookup = Lookup { spelling, aliases, alias_ids, filtered, ..Lookup::default() };
        let pruned = choice.pruned;
        Ok(Self { vocabulary: choice.into_vocabulary(lookup), of_type: of_type.into(), pruned })
    }

    /// Whether these are the first words of `other`, with the same types.
    pub(super) fn opens(&self, other: &Self) -> bool {
        let gap = self.vocabulary.len() as u32;
        let cut = |&id: &u32| if id == NO_SLOT { id } else { id.min(gap) };
        self.vocabulary.len() <= other.vocabulary.len()
            && other.of_type.verified().iter().map(cut).eq(self.of_type.verified().iter().copied())
    }
}

/// The key of the term that a word of a fixed vocabulary stands for.
pub(super) fn key_of<'a>(word: &'a str, terms: &Terms, lemmas: &HashSet<&str>) -> Cow<'a, str> {
    let (word, tag) = word.split_at(word.rfind('_').filter(|_| terms.tag).unwrap_or(word.len()));
    let folded = if lemmas.contains(word) { word.into() } else { terms.spelling().fold(word) };
    match folded + tag {
        Cow::Borrowed(word) => terms.stem_of(word),
        Cow::Owned(word) => terms.stem_of(&word).into_owned().into(),
    }
}

fn nothing_left(frequencies: &[u64], min_count: u64) -> Error {
    Error::Empty(match frequencies.iter().max().filter(|&&most| most > 0) {
        None => {
            "there are no words to count: every token is punctuation or was filtered out".into()
        }
        Some(most) => format!(
            "no word occurs min_count={min_count} times (the commonest occurs {most}): lower min_count"
        ),
    })
}

/// The other names under which words can be looked up: their stems, and the commonest reading of
/// each form that a lemma or a tag renames.
fn aliases(
    corpus: &Corpus,
    table: &TermTable,
    words: &Strings,
    of_type: &[u32],
    job: &Job,
) -> Result<(Strings, Array<u32>)> {
    let (terms, mut names, mut ids) =
        (&table.terms, Interner::new(0, job)?, job.buffer(Access::Sequential));
    let mut add = |alias: &str, id: u32| {
        let is_new = alias != words.get(id as usize) && names.intern(alias)? as usize == ids.len();
        if is_new { ids.push(id) } else { Ok(()) }
    };
    if terms.spelling().merges() {
        (0..).zip(words.iter()).try_for_each(|(id, word)| add(&terms.stem_of(word), id))?;
    }
    if terms.tag {
        let bare = |word| str::rsplit_once(word, '_').map_or(word, |halves| halves.0);
        (0..).zip(words.iter()).try_for_each(|(id, word)| add(bare(word), id))?;
    }
    if terms.renames() {
        let (frequencies, spelling) = (corpus.type_frequencies(job)?, terms.spelling());
        let mut readings: HashMap<_, u64> = HashMap::new();
        for (type_id, &id) in of_type
            .iter()
            .enumerate()
            .filter(|&(type_id, &id)| (id as usize) < words.len() && frequencies[type_id] > 0)
        {
            job.check()?;
            let form = spelling.fold(corpus.token(type_id).form);
            if form != words.get(id as usize) {
                *readings.entry((form, id)).or_default() += frequencies[type_id];
            }
        }
        let mut readings: Vec<_> =
            readings.into_iter().map(|((form, id), often)| (Reverse(often), id, form)).collect();
        readings.sort_unstable();
        readings.iter().try_for_each(|(_, id, form)| add(form, *id))?;
    }
    Ok((names.finish(), ids.into()))
}
