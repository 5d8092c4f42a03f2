//! Words that could stand in one another's place: those with the same words just before and after.
//!
//! A context is a word at one of four [`PLACES`]. Only counts are kept, tightly packed, and they
//! are weighted as they are read. They are their own index: the words that have `the` just before
//! them are the words that `the` has just after it.

mod answers;
mod counting;
mod genders;
mod lists;
mod search;
mod weights;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use self::lists::Lists;
pub use self::search::{Entry, Listing, Shared};
use self::weights::Weights;
use crate::Result;
use crate::corpus::{Terms, Unit};
use crate::storage::{Array, Record, Store};
use crate::words::Vocabulary;

/// Where a context can be. The first two are the left side, and the last two the right.
const PLACES: [isize; 4] = [-2, -1, 1, 2];

#[derive(Clone, Deserialize, Serialize)]
pub struct Options {
    /// Stop words and punctuation are contexts even if these terms drop them.
    pub terms: Terms,
    pub min_count: u64,
    pub within: Unit,
}

#[derive(Clone)]
pub struct Thesaurus {
    /// The words, and then the phrases.
    pub entries: Vocabulary,
    pub options: Options,
    language: Option<String>,
    /// Each type's word, as in a [`Selection`](crate::count::Selection).
    of_type: Array<u32>,
    /// For each word, 1 if the terms drop it, so that it is only a context.
    dropped: Array<u8>,
    /// For each entry, 1 if it is a name: its first and last words mostly have a capital.
    names: Array<u8>,
    /// The ids of words that count as one. The first of each group has all its counts.
    merged: Vec<Vec<u32>>,
    /// For each word and place, the words there.
    around_words: Lists,
    /// For each phrase and place, the words there.
    around_phrases: Lists,
    /// For each word and place, the phrases that have the word in that place.
    phrases_with: Lists,
    /// For each entry and side, the sum of its squared weights.
    squares: Array<f64>,
    weights: Arc<OnceLock<Weights>>,
}

impl Thesaurus {
    fn word_count(&self) -> usize {
        self.around_words.count() / PLACES.len()
    }

    fn is_dropped(&self, entry: usize) -> bool {
        self.dropped.verified().get(entry) == Some(&1)
    }

    fn is_name(&self, entry: usize) -> bool {
        self.names.verified().get(entry) == Some(&1)
    }

    /// The entries that count as one with this, or else itself.
    fn group<'a>(&'a self, entry: &'a u32) -> &'a [u32] {
        let own = self.merged.iter().find(|group| group.contains(entry));
        own.map_or(std::slice::from_ref(entry), Vec::as_slice)
    }

    fn weights(&self) -> &Weights {
        self.weights.get_or_init(|| {
            let mut frequencies = self.entries.frequencies().verified().to_vec();
            for group in &self.merged {
                let taken = group.iter().map(|&id| std::mem::take(&mut frequencies[id as usize]));
                let total = taken.fold(0, u64::saturating_add);
                frequencies[group[0] as usize] = total;
            }
            Weights::new(&frequencies, self.word_count())
        })
    }

    /// The words in one place beside an entry, with their counts.
    #[inline(always)]
    fn around(&self, entry: usize, place: usize) -> Result<impl Iterator<Item = (usize, u64)>> {
        match entry.checked_sub(self.word_count()) {
            None => self.around_words.get(entry * PLACES.len() + place),
            Some(phrase) => self.around_phrases.get(phrase * PLACES.len() + place),
        }
    }
}

impl Store for Thesaurus {
    fn store(&self) -> Record {
        Record::default()
            .with_part("entries", &self.entries)
            .with_value("options", &self.options)
            .with_value("language", &self.language)
            .with_array("of_type", &self.of_type)
            .with_array("dropped", &self.dropped)
            .with_array("names", &self.names)
            .with_value("merged", &self.merged)
            .with_part("around_words", &self.around_words)
            .with_part("around_phrases", &self.around_phrases)
            .with_part("phrases_with", &self.phrases_with)
            .with_array("squares", &self.squares)
    }

    fn restore(record: &Record) -> Result<Self> {
        let thesaurus = Self {
            entries: record.part("entries")?,
            options: record.value("options")?,
            language: record.value("language")?,
            of_type: record.array("of_type")?,
            dropped: record.verified_array("dropped")?,
            names: record.verified_array("names")?,
            merged: record.value("merged")?,
            around_words: record.part("around_words")?,
            around_phrases: record.part("around_phrases")?,
            phrases_with: record.part("phrases_with")?,
            squares: record.array("squares")?,
            weights: Arc::default(),
        };
        let Self { entries, around_words, around_phrases, phrases_with, squares, .. } = &thesaurus;
        let is_word = |&id: &u32| (id as usize) < thesaurus.word_count();
        let fits = around_words.count() + around_phrases.count() == entries.len() * PLACES.len()
            && phrases_with.count() == around_words.count()
            && thesaurus.merged.iter().all(|group| group.len() > 1 && group.iter().all(is_word))
            && squares.len() == 2 * entries.len();
        if fits { Ok(thesaurus) } else { Err(Record::invalid("entries")) }
    }
}
