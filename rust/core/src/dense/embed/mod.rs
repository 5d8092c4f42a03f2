//! One set of vectors from all that a text shows: counts, prediction and spelling.
//!
//! An SVD and skip-gram err in different ways, so their vectors are joined and reduced again. Each
//! word then borrows from its inflections, and a rare word from the words that are spelt like it.
//! Last, each moves away from the words that it is contrasted with.

mod endings;
mod join;
mod partners;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Embedding;
use super::infer::Spellings;
use super::vector::{add_scaled, normalize};
use crate::corpus::{Corpus, Terms, Unit};
use crate::count::{Selection, Stream};
use crate::runtime::{Access, Buffer, Job};
use crate::{Result, ensure};

/// A word that occurs this often trusts its spelling as much as its contexts.
const RARE: f32 = 15.0;
/// As if each word were also spelt this much like a word that is nowhere.
const DOUBT: f32 = 0.3;

#[derive(Deserialize)]
pub struct Options {
    pub dim: usize,
    pub within: Unit,
    pub terms: Terms,
    /// The length of each part's rows when they are joined.
    pub weights: Vec<f32>,
    /// How much of its partners' mean a word loses.
    pub repulsion: f32,
    /// How the parts were made, for people to read.
    pub recipe: Value,
}

/// `parts` have the same rows, and were made from `corpus` as the `options` say. The result's rows
/// have unit length.
pub fn blend(
    parts: &[Embedding],
    corpus: &Corpus,
    options: Options,
    job: &Job,
) -> Result<Embedding> {
    let same = |pair: &[Embedding]| pair[0].words.words() == pair[1].words.words();
    ensure!(!parts.is_empty() && parts.windows(2).all(same), Internal, "the parts' words differ");
    let (names, words) = (&parts[0].words, parts[0].word_count());
    let Options { dim, within, terms, weights, repulsion, recipe } = options;
    ensure!(weights.len() == parts.len(), Internal, "each part needs a weight");
    let table = corpus.term_table(&terms, job)?;
    let own = names.words().iter().take(words).collect();
    let selection = Selection::new(corpus, &table, &terms.target_pos, 1, None, Some(&own), job)?;
    let (of_type, bounds) = (selection.of_type.all()?, corpus.bounds(within, job)?);

    let mut vectors = join::joined(parts, &weights, dim, job)?;
    let mut adjust = |change: &dyn Fn(&[f32]) -> Result<Buffer<f32>>| {
        let more = change(&vectors[..words * dim])?;
        add(&mut vectors, &more, dim, job)
    };
    job.begin("comparing spellings", 0);
    adjust(&|vectors| endings::shared(names.words(), vectors, dim, job))?;
    adjust(&|vectors| borrowed(&parts[0], vectors, dim, job))?;
    let stream =
        Stream { of_type, gap: words as u32, bounds: bounds.all()?, pad: 2, subsample: None };
    adjust(&|vectors| {
        partners::repulsion(stream.write(corpus, job)?.all()?, vectors, dim, repulsion, job)
    })?;

    let mut settings = json!({"terms": terms, "within": within, "embed": recipe});
    if words < names.len() {
        settings["phrases"] = (names.len() - words).into();
    }
    let embedding = Embedding::new(names.clone(), vectors.into(), dim, settings)?;
    embedding.with_induction(corpus, of_type, within, job)
}

/// What each word takes from the words that are spelt like it.
fn borrowed(like: &Embedding, vectors: &[f32], dim: usize, job: &Job) -> Result<Buffer<f32>> {
    let (names, frequencies) = (like.words.words(), like.words.frequencies().all()?);
    let spellings = Spellings::new(names, like.word_count(), job)?;
    let mut borrowed = job.zeros(Access::Sequential, vectors.len())?;
    let work = |scratch: &mut _, (first, rows): (usize, &mut [f32])| {
        for (word, row) in (first..).zip(rows.chunks_mut(dim)) {
            let mut alike = spellings.alike(names.get(word), scratch);
            alike.retain(|&(other, _)| other != word);
            let evidence: f32 = alike.iter().map(|(_, weight)| weight).sum();
            let share = (RARE / frequencies[word] as f32).sqrt() / (evidence + DOUBT);
            for (other, weight) in alike {
                add_scaled(row, share * weight, &vectors[other * dim..]);
            }
        }
        Ok(())
    };
    let runs = (0..).step_by(256).zip(borrowed.chunks_mut(256 * dim));
    job.ordered_with(runs, Default::default, work, Ok)?;
    Ok(borrowed)
}

/// Adds `more` to the first rows of `vectors`, and brings them back to unit length.
fn add(vectors: &mut [f32], more: &[f32], dim: usize, job: &Job) -> Result<()> {
    job.each(vectors.chunks_mut(dim << 10).zip(more.chunks(dim << 10)), |(rows, more)| {
        for (row, more) in rows.chunks_mut(dim).zip(more.chunks(dim)) {
            add_scaled(row, 1.0, more);
            normalize(row);
        }
        Ok(())
    })
}
