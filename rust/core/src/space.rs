//! Weighted sparse rows with named columns.

use serde_json::Value;

use crate::Result;
use crate::storage::{Record, Sparse, Store};
use crate::words::Vocabulary;

/// Weights are finite and may be negative. Zeros are not stored.
#[derive(Clone)]
pub struct Space {
    pub words: Vocabulary,
    pub contexts: Vocabulary,
    pub matrix: Sparse<f32>,
    /// The settings that made the space, for people to read.
    pub settings: Value,
}

impl Space {
    pub fn new(
        words: Vocabulary,
        contexts: Vocabulary,
        matrix: Sparse<f32>,
        settings: Value,
    ) -> Result<Self> {
        matrix.pattern.check_shape(words.len(), contexts.len())?;
        Ok(Self { words, contexts, matrix, settings })
    }
}

impl Store for Space {
    fn store(&self) -> Record {
        Record::default()
            .with_part("words", &self.words)
            .with_part("contexts", &self.contexts)
            .with_part("matrix", &self.matrix)
            .with_value("settings", &self.settings)
    }

    fn restore(record: &Record) -> Result<Self> {
        if record.has_array("counts.packed.bytes") {
            return Self::restore_packed(record);
        }
        let (words, contexts) = (record.part("words")?, record.part("contexts")?);
        Self::new(words, contexts, record.part("matrix")?, record.value("settings")?)
    }
}
