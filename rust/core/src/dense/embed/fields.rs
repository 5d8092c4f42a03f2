//! A word's semantic field: the common words that are nearest to it.
//!
//! The field's mean is what the word shares with its topic or class, without what is its own.

use crate::Result;
use crate::dense::infer::Spellings;
use crate::dense::vector::{add_scaled, inverse_length};
use crate::dense::{Embedding, Metric, Query, Search};
use crate::runtime::{Access, Buffer, Job, chunks, cpu};

/// Fields are made of so many of the commonest words, and each has a hundredth of them.
const MEMBERS: usize = 10_000;
/// Rows that are searched for at once.
const BATCH: usize = 1 << 15;

/// The mean of each row's field.
pub fn means(embedding: &Embedding, job: &Job) -> Result<Buffer<f32>> {
    let (dim, vectors) = (embedding.dim, embedding.vectors.all()?);
    let members = Vec::from_iter(0..embedding.word_count().min(MEMBERS) as u32);
    let size = members.len().div_ceil(100);
    let search = Search { probes: None, candidates: Some(&members), k: size };
    let mut means = job.zeros(Access::Random, vectors.len())?;
    for (rows, means) in chunks(0..embedding.words.len(), BATCH).zip(means.chunks_mut(BATCH * dim))
    {
        let queries = Vec::from_iter(rows.map(|row| Query::Near(Metric::Cosine, row as u32)));
        let found = embedding.search(&queries, &search, job)?.rows;
        job.each(means.chunks_mut(256 * dim).zip(found.chunks(256 * size)), |(means, found)| {
            for (mean, field) in means.chunks_mut(dim).zip(found.chunks(size)) {
                for member in field.iter().filter_map(|&row| usize::try_from(row).ok()) {
                    cpu::vectorized(
                        #[inline(always)]
                        || add_scaled(mean, 1.0 / size as f32, &vectors[member * dim..]),
                    );
                }
            }
            Ok(())
        })?;
    }
    Ok(means)
}

/// Adds to each word the `fields` of the words that are spelt like it, the more so the rarer it is.
/// Their own vectors would make neighbours of mere look-alikes, such as `mouse` and `house`.
pub fn lend(
    vectors: &mut [f32],
    embedding: &Embedding,
    fields: &[f32],
    strength: f32,
    job: &Job,
) -> Result<()> {
    let (names, frequencies) = (embedding.words.words(), embedding.words.frequencies().all()?);
    let (dim, words) = (embedding.dim, embedding.word_count());
    job.begin("comparing spellings", 0);
    let spellings = Spellings::new(names, words, job)?;
    let scales = Vec::from_iter(fields.chunks(dim).map(inverse_length));
    let work = |scratch: &mut _, (first, rows): (usize, &mut [f32])| {
        for (word, row) in (first..).zip(rows.chunks_mut(dim)) {
            let trust = (strength / frequencies[word] as f32).sqrt();
            for (other, share) in spellings.alike(names.get(word), Some(word), scratch) {
                add_scaled(row, trust * share * scales[other], &fields[other * dim..]);
            }
        }
        Ok(())
    };
    let runs = (0..).step_by(256).zip(vectors[..words * dim].chunks_mut(256 * dim));
    job.ordered_with(runs, Default::default, work, Ok)
}
