//! Weighted sparse rows with named columns.

use serde_json::Value;

use crate::storage::{Record, Sparse, Store};
use crate::words::Vocabulary;
use crate::{Result, ensure};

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
        check_names(&words, &contexts, &matrix.pattern)?;
        Ok(Self { words, contexts, matrix, settings })
    }
}

/// Fails unless there is a word for each row and a context for each column.
pub(crate) fn check_names(
    words: &Vocabulary,
    contexts: &Vocabulary,
    pattern: &crate::storage::Pattern,
) -> Result<()> {
    let (names, shape) = ((words.len(), contexts.len()), (pattern.height(), pattern.width));
    ensure!(
        names == shape,
        Input,
        "the matrix has shape {shape:?}, but there are {} words and {} contexts",
        names.0,
        names.1
    );
    Ok(())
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
        let (words, contexts) = (record.part("words")?, record.part("contexts")?);
        Self::new(words, contexts, record.part("matrix")?, record.value("settings")?)
    }
}
