//! Dense rows with a word for each.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::vector::length;
use crate::runtime::{Job, cpu};
use crate::storage::{Array, Record, Store, remember};
use crate::words::Vocabulary;
use crate::{Result, ensure};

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
    lengths: Arc<OnceLock<Vec<f64>>>,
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
        let (singular_values, lengths) = Default::default();
        Ok(Self { words, vectors, dim, singular_values, settings, lengths })
    }

    #[must_use]
    pub fn with_singular_values(self, values: Vec<f64>) -> Self {
        Self { singular_values: values.into(), ..self }
    }

    #[inline]
    pub fn row(&self, row: usize) -> Result<&[f32]> {
        self.vectors.get(row * self.dim..(row + 1) * self.dim)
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
                    for (it, row) in lengths.iter_mut().zip(rows.chunks(self.dim)) {
                        *it = length(row);
                    }
                    Ok(())
                },
            )
        })?;
        Ok(lengths)
    }
}

impl Store for Embedding {
    fn store(&self) -> Record {
        Record::default()
            .with_part("words", &self.words)
            .with_array("vectors", &self.vectors)
            .with_value("dim", &self.dim)
            .with_array("singular_values", &self.singular_values)
            .with_value("settings", &self.settings)
    }

    fn restore(record: &Record) -> Result<Self> {
        let (words, vectors) = (record.part("words")?, record.array("vectors")?);
        let embedding = Self::new(words, vectors, record.value("dim")?, record.value("settings")?)?;
        Ok(Self { singular_values: record.array("singular_values")?, ..embedding })
    }
}
