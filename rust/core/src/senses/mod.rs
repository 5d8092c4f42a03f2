//! Word senses: a word's occurrences, clustered by the vectors of the words around them.

mod cluster;
mod describe;
mod encoder;
mod induce;
mod label;
mod text;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub use text::Line;

use self::encoder::Encoder;
use self::text::Text;
use crate::corpus::{Corpus, Terms};
use crate::dense::Embedding;
use crate::runtime::Job;
use crate::storage::{Array, Record, Store, Strings, remember};
use crate::{Result, ensure};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// How many senses each word gets. `None` lets `merge_above` decide.
    pub senses: Option<usize>,
    pub max_senses: usize,
    /// Clusters that are more alike than this are one sense.
    pub merge_above: f32,
    /// The smallest share of a word's occurrences that makes a sense.
    pub min_share: f32,
    pub window: usize,
    /// About how many occurrences of each word are clustered.
    pub sample: usize,
    pub seed: u64,
    pub terms: Terms,
}

impl Options {
    fn check(&self) -> Result<()> {
        let counts = [self.max_senses, self.senses.unwrap_or(1)];
        ensure!(
            counts.iter().all(|count| (1..=50).contains(count)),
            Limit,
            "a word has 1 to 50 senses"
        );
        ensure!((1..=1000).contains(&self.window), Limit, "window must be between 1 and 1000");
        ensure!((1..=100_000).contains(&self.sample), Limit, "sample must be between 1 and 100000");
        ensure!(self.merge_above.abs() <= 1.0, Input, "merge_above must be between -1 and 1");
        ensure!(
            (0.0..=0.5).contains(&self.min_share),
            Input,
            "min_share must be between 0 and 0.5"
        );
        Ok(())
    }
}

/// The senses of some of an embedding's words. Each has at least one, the commonest first.
#[derive(Clone)]
pub struct Senses {
    pub embedding: Embedding,
    pub options: Options,
    /// How often each of the embedding's words occurs in the corpus that the senses come from.
    pub frequencies: Array<u64>,
    /// The embedding's row for each word that has senses.
    pub rows: Array<u32>,
    /// Word `i` has the senses `bounds[i]..bounds[i + 1]`.
    pub bounds: Array<u64>,
    /// Each sense's mean context vector, at unit length.
    pub centroids: Array<f32>,
    /// Each sense's share of its word's occurrences.
    pub shares: Array<f32>,
    /// Each sense's typical contexts and sentences, as JSON.
    pub descriptions: Strings,
    encoder: Arc<OnceLock<Encoder>>,
}

impl Senses {
    /// The senses of the word at this place in `rows`.
    fn of(&self, word: usize) -> std::ops::Range<usize> {
        let bounds = self.bounds.verified();
        bounds[word] as usize..bounds[word + 1] as usize
    }

    /// A corpus, with its tokens turned into words as they were for finding the senses.
    fn text<'a>(&self, corpus: &'a Corpus, job: &Job) -> Result<Text<'a>> {
        Text::new(corpus, &self.options.terms, &self.embedding.words, job)
    }

    fn encoder(&self, job: &Job) -> Result<&Encoder> {
        remember(&self.encoder, || Encoder::new(&self.embedding, self.frequencies.verified(), job))
    }
}

impl Store for Senses {
    fn store(&self) -> Record {
        Record::default()
            .with_part("embedding", &self.embedding)
            .with_value("options", &self.options)
            .with_array("frequencies", &self.frequencies)
            .with_array("rows", &self.rows)
            .with_array("bounds", &self.bounds)
            .with_array("centroids", &self.centroids)
            .with_array("shares", &self.shares)
            .with_part("descriptions", &self.descriptions)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self {
            embedding: record.part("embedding")?,
            options: record.value("options")?,
            frequencies: record.verified_array("frequencies")?,
            rows: record.verified_array("rows")?,
            bounds: record.verified_array("bounds")?,
            centroids: record.array("centroids")?,
            shares: record.verified_array("shares")?,
            descriptions: record.part("descriptions")?,
            encoder: Arc::default(),
        })
    }
}
