//! Words that could stand in one another's place: those with the same words just before and after.
//!
//! A context is a word at one of five [`PLACES`]. Only counts are kept, tightly packed, and they
//! are weighted as they are read.

mod answers;
mod contexts;
mod counting;
mod forms;
mod lists;
mod search;
mod weights;

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use self::contexts::Contexts;
pub use self::counting::Phrases;
pub use self::search::{Entry, Listing, Shared};
use self::weights::Weights;
use crate::Result;
use crate::corpus::{Terms, Unit};
use crate::storage::{Array, Record, Store};
use crate::words::Vocabulary;

/// Where a context can be. Place `p` is in part `p / 2`: the left, the right, or the topic.
const PLACES: [&str; 5] = ["-2", "-1", "+1", "+2", "near"];
/// How many of those are beside an entry, and the one that is not.
const BESIDE: usize = 4;
const NEAR: usize = BESIDE;
/// How many content words are near an entry, half of them on each side.
const NEAR_WIDTH: usize = 10;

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
    /// For each word, 1 if the terms drop it, so that it is only a context.
    dropped: Array<u8>,
    /// For each entry, 1 if it is a name: its first and last words mostly have a capital.
    names: Array<u8>,
    /// For each word, the one that has its counts: the commonest of its [`forms`].
    counted_as: Array<u32>,
    beside: Contexts<BESIDE, BESIDE>,
    /// Only a small text has these.
    near: Option<Contexts<NEAR_WIDTH, 1>>,
    /// For each entry and part, the sum of its squared weights.
    squares: Array<f64>,
    weights: Arc<OnceLock<Weights>>,
    /// The words of each row that has several.
    forms: Arc<OnceLock<HashMap<usize, Vec<usize>>>>,
}

impl Thesaurus {
    /// The entries that can be looked up: all but those that are only contexts.
    pub fn headwords(&self) -> Vocabulary {
        let kept = (0..self.entries.len() as u32).filter(|&id| !self.is_dropped(id as usize));
        self.entries.subset(&Vec::from_iter(kept))
    }

    fn word_count(&self) -> usize {
        self.counted_as.len()
    }

    fn part_count(&self) -> usize {
        2 + usize::from(self.near.is_some())
    }

    fn is_dropped(&self, entry: usize) -> bool {
        self.dropped.verified().get(entry) == Some(&1)
    }

    /// The entry's frequency, if it is a name.
    fn name_uses(&self, entry: usize) -> Option<u64> {
        let is_name = self.names.verified().get(entry) == Some(&1);
        is_name.then(|| self.entries.frequencies().verified()[entry])
    }

    /// The entry that has this one's counts.
    fn row(&self, entry: usize) -> usize {
        self.counted_as.verified().get(entry).map_or(entry, |&head| head as usize)
    }

    /// The entries that count as one with this, itself included, the commonest first.
    fn forms(&self, entry: usize) -> Vec<usize> {
        let all = self.forms.get_or_init(|| {
            let mut all = HashMap::new();
            for word in (0..self.word_count()).filter(|&word| self.row(word) != word) {
                all.entry(self.row(word)).or_insert_with(|| vec![self.row(word)]).push(word);
            }
            all
        });
        all.get(&self.row(entry)).cloned().unwrap_or_else(|| vec![entry])
    }

    fn weights(&self) -> &Weights {
        self.weights.get_or_init(|| {
            let (own, heads) = (self.entries.frequencies().verified(), self.counted_as.verified());
            Weights::new(&forms::pooled(own, heads), self.word_count())
        })
    }

    /// Passes on each row that has `word` in `place`, with the count.
    #[inline(always)]
    fn rows_with(&self, place: usize, word: usize, visit: impl FnMut(usize, u64)) -> Result<()> {
        match &self.near {
            Some(near) if place == NEAR => near.with(0, word, visit),
            _ => self.beside.with(place, word, visit),
        }
    }

    /// Passes on each `(place, word, count)` of a row, in that order.
    #[inline(always)]
    fn contexts(&self, row: usize, mut visit: impl FnMut(usize, usize, u64)) -> Result<()> {
        self.beside.of_entry(row, &mut visit)?;
        self.near.iter().try_for_each(|near| near.of_entry(row, |_, word, n| visit(NEAR, word, n)))
    }
}

impl Store for Thesaurus {
    fn store(&self) -> Record {
        let record = Record::default()
            .with_part("entries", &self.entries)
            .with_value("options", &self.options)
            .with_value("language", &self.language)
            .with_array("dropped", &self.dropped)
            .with_array("names", &self.names)
            .with_array("counted_as", &self.counted_as)
            .with_part("beside", &self.beside)
            .with_value("has_near", &self.near.is_some())
            .with_array("squares", &self.squares);
        self.near.iter().fold(record, |record, near| record.with_part("near", near))
    }

    fn restore(record: &Record) -> Result<Self> {
        let has_near: bool = record.value("has_near")?;
        let thesaurus = Self {
            entries: record.part("entries")?,
            options: record.value("options")?,
            language: record.value("language")?,
            dropped: record.verified_array("dropped")?,
            names: record.verified_array("names")?,
            counted_as: record.verified_array("counted_as")?,
            beside: record.part("beside")?,
            near: has_near.then(|| record.part("near")).transpose()?,
            squares: record.array("squares")?,
            weights: Arc::default(),
            forms: Arc::default(),
        };
        let (words, entries) = (thesaurus.word_count(), thesaurus.entries.len());
        let fits = thesaurus.beside.fits(words, entries)
            && thesaurus.near.iter().all(|near| near.fits(words, entries))
            && thesaurus.counted_as.verified().iter().all(|&head| (head as usize) < words)
            && thesaurus.squares.len() == thesaurus.part_count() * entries;
        if fits { Ok(thesaurus) } else { Err(Record::invalid("entries")) }
    }
}
