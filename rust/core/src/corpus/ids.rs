//! A corpus from a caller's own token ids.

use std::sync::Arc;

use super::{Corpus, Layers, SPACED, Split};
use crate::runtime::{Access, Job};
use crate::storage::{Array, Strings};
use crate::{Result, ensure};

impl Corpus {
    /// Document `i` is one line, `ids[bounds[i]..bounds[i + 1]]`. The `words` must be distinct.
    pub fn from_ids(ids: &[u32], bounds: &[u64], words: Strings, job: &Job) -> Result<Self> {
        ensure!(!ids.is_empty(), Input, "there are no tokens: every document is empty");
        let fits = bounds.is_sorted()
            && bounds.first() == Some(&0)
            && bounds.last() == Some(&(ids.len() as u64));
        ensure!(fits, Input, "the documents' bounds do not fit the ids");
        let mut tokens = job.zeros(Access::Sequential, ids.len())?;
        job.each(tokens.chunks_mut(1 << 18).zip(ids.chunks(1 << 18)), |(tokens, ids)| {
            let largest = ids.iter().fold(0, |largest, &id| largest.max(id));
            ensure!(
                (largest as usize) < words.len(),
                Input,
                "id {largest} is out of range for {} words",
                words.len()
            );
            tokens.iter_mut().zip(ids).for_each(|(token, id)| *token = id | SPACED);
            Ok(())
        })?;

        let (mut lines, mut documents) = (vec![0], vec![0]);
        for span in bounds.windows(2) {
            lines.extend(Some(span[1]).filter(|&end| end > span[0]));
            documents.push(lines.len() as u64 - 1);
        }
        Ok(Self {
            split: Split::Given,
            edition: crate::words::Edition::CURRENT,
            layers: Layers::default(),
            types: words,
            tokens: tokens.into(),
            heads: Array::default(),
            line_numbers: vec![1; lines.len() - 1].into(),
            paragraphs: (0..lines.len() as u64).collect::<Vec<_>>().into(),
            lines: lines.into(),
            document_files: vec![0; documents.len() - 1].into(),
            documents: documents.into(),
            numbers: Array::default(),
            files: [""].into_iter().collect(),
            wrapped: 0,
            cache: Arc::default(),
        })
    }
}
