//! Dense rows with a word for each.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::infer::Spellings;
use super::vector::{add_scaled, length, normalize};
use crate::phrases::word_count;
use crate::runtime::{Job, cpu};
use crate::storage::{Array, Record, Store, remember};
use crate::words::{Lookup, Vocabulary};
use crate::{Result, ensure};

/// So many of the first words, whose vectors are the surest, stand for an embedding as a whole.
pub(super) const TYPICAL: usize = 20_000;

/// Values are finite. A row of zeros is empty, and searches leave it out.
#[derive(Clone)]
pub struct Embedding {
    pub words: Vocabulary,
    /// Row after row.
    pub vectors: Array<f32>,
    pub dim: usize,
    /// Empty unless the vectors come from an SVD.
    pub singular_values: Array<f64>,
    /// The settings that made the embedding, for people to read.
    pub settings: Value,
    /// The map from a word's contexts to its vector, row after row. Empty if none was learnt.
    pub(super) induction: Array<f32>,
    pub(super) spellings: Arc<OnceLock<Spellings>>,
    lengths: Arc<OnceLock<Vec<f64>>>,
    centre: Arc<OnceLock<Centre>>,
}

/// What the [`TYPICAL`] rows have in common, which tells nothing about any one word.
pub(super) struct Centre {
    /// Of the rows at unit length.
    pub mean: Vec<f32>,
    /// The rows' mean length.
    length: f32,
}

impl Centre {
    /// Turns a row into its direction from the mean, at unit length. An empty row stays empty.
    pub fn remove_from(&self, row: &mut [f32]) {
        if normalize(row) {
            add_scaled(row, -1.0, &self.mean);
            normalize(row);
        }
    }

    /// A typical row in this `direction` from the mean.
    pub fn restored(&self, direction: &[f32]) -> Vec<f32> {
        let spread = (1.0 - length(&self.mean).powi(2)).max(0.0).sqrt() as f32;
        let cell = |(mean, own): (&f32, &f32)| self.length * (mean + spread * own);
        self.mean.iter().zip(direction).map(cell).collect()
    }
}

impl Embedding {
    pub fn new(
        words: Vocabulary,
        vectors: Array<f32>,
        dim: usize,
        settings: Value,
    ) -> Result<Self> {
        ensure!(
            dim > 0 && words.len().checked_mul(dim) == Some(vectors.len()),
            Input,
            "{} numbers do not make {} vectors of {dim} dimensions",
            vectors.len(),
            words.len()
        );
        let (singular_values, induction, spellings, lengths, centre) = Default::default();
        Ok(Self {
            words,
            vectors,
            dim,
            singular_values,
            settings,
            induction,
            spellings,
            lengths,
            centre,
        })
    }

    #[must_use]
    pub fn with_singular_values(self, values: Vec<f64>) -> Self {
        Self { singular_values: values.into(), ..self }
    }

    #[inline]
    pub fn row(&self, row: usize) -> Result<&[f32]> {
        self.vectors.get(row * self.dim..(row + 1) * self.dim)
    }

    pub(super) fn word_count(&self) -> usize {
        word_count(self.words.len(), &self.settings)
    }

    /// Each word's share of the text. Other tools' files give none, but list the commonest first.
    pub(super) fn shares(&self) -> Result<impl Fn(usize) -> f64 + Sync> {
        let frequencies = self.words.frequencies().all()?;
        let total = frequencies[..self.word_count()].iter().sum::<u64>() as f64;
        Ok(move |row: usize| match total {
            0.0 => 0.1 / (row + 2) as f64,
            _ => frequencies[row] as f64 / total,
        })
    }

    pub(super) fn centre(&self, job: &Job) -> Result<&Centre> {
        remember(&self.centre, || {
            let lengths = &self.lengths(job)?[..self.word_count().min(TYPICAL)];
            let (mut sums, count) = (vec![0.0; self.dim], lengths.len().max(1) as f64);
            for (row, length) in lengths.iter().enumerate().filter(|(_, length)| **length > 0.0) {
                add_scaled(&mut sums, length.recip(), self.row(row)?);
            }
            Ok(Centre {
                mean: sums.into_iter().map(|sum: f64| (sum / count) as f32).collect(),
                length: (lengths.iter().sum::<f64>() / count) as f32,
            })
        })
    }

    /// The length of every row, worked out on first use.
    pub(super) fn lengths(&self, job: &Job) -> Result<&[f64]> {
        remember(&self.lengths, || self.measure(job)).map(Vec::as_slice)
    }

    fn measure(&self, job: &Job) -> Result<Vec<f64>> {
        let mut lengths = vec![0.0; self.words.len()];
        let shares =
            lengths.chunks_mut(1 << 12).zip(self.vectors.load(job)?.chunks(self.dim << 12));
        job.each(shares, |(lengths, rows)| {
            cpu::vectorized(
                #[inline(always)]
                || {
                    for (own, row) in lengths.iter_mut().zip(rows.chunks(self.dim)) {
                        *own = length(row);
                    }
                    Ok(())
                },
            )
        })?;
        Ok(lengths)
    }

    /// A text's acronyms and lemmas are listed in the terms, whether or not they got a vector.
    fn settings_without_dropped_words(&self) -> Value {
        let (mut settings, words) = (self.settings.clone(), &self.words);
        if let Some(Value::Array(acronyms)) = settings.pointer_mut("/terms/acronyms") {
            // Not `find`, which would stem it. A tagged word has its bare form as an alias.
            let lists = [words.words(), &words.lookup().aliases];
            let is_listed = |word: &str| lists.iter().any(|list| list.position(word).is_some());
            acronyms.retain(|word| word.as_str().is_some_and(is_listed));
        }
        if let Some(Value::Object(lemmas)) = settings.pointer_mut("/terms/lemmas") {
            let is_known = |word: &str| words.find(word).is_some();
            lemmas.retain(|word, lemma| is_known(word) || lemma.as_str().is_some_and(is_known));
        }
        settings
    }
}

impl Store for Embedding {
    fn store(&self) -> Record {
        // Embeddings are passed around, and a dropped word's hash would confirm a guess at a name.
        let (rare, filtered) = Default::default();
        let lookup = Lookup { rare, filtered, ..self.words.lookup().clone() };
        let (names, frequencies) = (self.words.words().clone(), self.words.frequencies().clone());
        let record = Record::default()
            .with_part("words", &Vocabulary::new(names, frequencies, lookup))
            .with_array("vectors", &self.vectors)
            .with_value("dim", &self.dim)
            .with_array("singular_values", &self.singular_values)
            .with_value("settings", &self.settings_without_dropped_words());
        if self.induction.is_empty() {
            record
        } else {
            record.with_array("induction", &self.induction)
        }
    }

    fn restore(record: &Record) -> Result<Self> {
        let (words, vectors) = (record.part("words")?, record.array("vectors")?);
        let embedding = Self::new(words, vectors, record.value("dim")?, record.value("settings")?)?;
        let induction: Array<f32> = record.array("induction").unwrap_or_default();
        if ![0, embedding.dim.pow(2)].contains(&induction.len()) {
            return Err(Record::invalid("induction"));
        }
        Ok(Self { singular_values: record.array("singular_values")?, induction, ..embedding })
    }
}
