//! What a text showed of the words that were too rare for a vector: the words around them.
//!
//! That takes a twentieth of a vector's room. The rare words themselves are not listed.

use super::contexts::Surroundings;
use crate::Result;
use crate::corpus::Corpus;
use crate::count::Selection;
use crate::dense::Embedding;
use crate::runtime::{Job, chunks};
use crate::storage::{Array, Record, Store};
use crate::words::Lookup;

/// The contexts that are kept for each word.
const KEPT: usize = 16;
const NO_CONTEXT: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct Glimpses {
    /// Ascending.
    fingerprints: Array<u64>,
    /// For each word, [`KEPT`] ascending rows of the embedding, filled up with [`NO_CONTEXT`].
    contexts: Array<u32>,
}

fn fingerprint(word: &str, embedding: &Embedding) -> u64 {
    let spelling = &embedding.words.lookup().spelling;
    Lookup::fingerprint(&spelling.stem(&spelling.fold(word)))
}

impl Glimpses {
    /// `every` has all the words of `corpus`, however rare.
    pub fn new(
        around: &Surroundings<'_>,
        corpus: &Corpus,
        every: &Selection,
        job: &Job,
    ) -> Result<Self> {
        let (embedding, names) = (around.embedding, every.vocabulary.words());
        let of_type = every.of_type.all()?;
        let rare = |type_id: usize| {
            let is_unlisted = around.of_type[type_id] as usize == embedding.word_count();
            if is_unlisted { of_type[type_id] } else { u32::MAX }
        };
        let rare = Vec::from_iter((0..corpus.types.len()).map(rare));
        let examples = around.examples(&rare, every.vocabulary.frequencies().all()?, job)?;
        let glimpse = |word: usize| {
            let uses = examples[word].iter();
            let contexts = uses.flat_map(|&position| around.contexts(position..position + 1));
            let contexts = heaviest(contexts.collect());
            (contexts[0] != NO_CONTEXT).then(|| (fingerprint(names.get(word), embedding), contexts))
        };
        let work = |words: std::ops::Range<usize>| Ok(Vec::from_iter(words.filter_map(glimpse)));
        let mut found = job.map(chunks(0..names.len(), 1 << 12), work)?.concat();
        found.sort_unstable();
        let (fingerprints, contexts): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        Ok(Self { fingerprints: fingerprints.into(), contexts: contexts.into_flattened().into() })
    }

    /// The rows of the words that `word` was seen with, if it was seen.
    pub fn of(&self, word: &str, embedding: &Embedding) -> Result<Vec<usize>> {
        let Ok(place) = self.fingerprints.all()?.binary_search(&fingerprint(word, embedding))
        else {
            return Ok(Vec::new());
        };
        let rows = self.contexts.get(place * KEPT..(place + 1) * KEPT)?.iter();
        Ok(rows.map(|&row| row as usize).filter(|&row| row < embedding.word_count()).collect())
    }
}

/// The contexts with the most weight in all, in order of row.
fn heaviest(mut contexts: Vec<(usize, f64)>) -> [u32; KEPT] {
    contexts.sort_by_key(|&(row, _)| row);
    let total = |uses: &[(usize, f64)]| (uses[0].0, uses.iter().map(|(_, weight)| weight).sum());
    let mut totals: Vec<(usize, f64)> = contexts.chunk_by(|a, b| a.0 == b.0).map(total).collect();
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    let row = |place| totals.get(place).map_or(NO_CONTEXT, |&(row, _): &(usize, f64)| row as u32);
    let mut rows = std::array::from_fn(row);
    rows.sort_unstable();
    rows
}

impl Store for Glimpses {
    fn store(&self) -> Record {
        Record::default()
            .with_array("fingerprints", &self.fingerprints)
            .with_array("contexts", &self.contexts)
    }

    fn restore(record: &Record) -> Result<Self> {
        let glimpses = Self {
            fingerprints: record.array("fingerprints")?,
            contexts: record.array("contexts")?,
        };
        if glimpses.contexts.len() != KEPT * glimpses.fingerprints.len() {
            return Err(Record::invalid("glimpses"));
        }
        Ok(glimpses)
    }
}
