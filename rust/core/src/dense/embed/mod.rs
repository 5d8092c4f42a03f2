//! One set of vectors from all that a text shows: counts, prediction and spelling.
//!
//! An SVD and skip-gram err in different ways, so their vectors are joined and reduced again. Each
//! word then borrows from its inflections, and a rare word from the words that are spelt like it.
//! Last, each is set off from its semantic field and from the words that it is contrasted with.

mod endings;
mod fields;
mod join;
mod partners;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Embedding;
use super::table::check_room;
use super::vector::{add_scaled, normalize};
use crate::corpus::{Corpus, Terms, Unit};
use crate::count::{Selection, Stream};
use crate::runtime::{Access, Buffer, Job};
use crate::{Result, ensure};

/// The most of a vector's squared length that its rarity can take.
const MOST_RARITY: f32 = 0.35;

#[derive(Deserialize)]
pub struct Options {
    pub dim: usize,
    pub within: Unit,
    pub terms: Terms,
    /// The length of each part's rows when they are joined.
    pub weights: Vec<f32>,
    pub strengths: Strengths,
    /// How the parts were made, for people to read.
    pub recipe: Value,
}

/// How far each step after joining goes. At 0 it does nothing.
#[derive(Clone, Copy, Deserialize)]
pub struct Strengths {
    pub endings: f32,
    /// A word that occurs this often trusts its spelling as much as its contexts.
    pub spelling: f32,
    /// The share of its field's mean that a word loses.
    pub centring: f32,
    pub contrast: f32,
    /// Words that occur about this often or less are marked as rare, in the last dimension.
    pub rarity: f32,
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
    let Options { dim, within, terms, weights, strengths, recipe } = options;
    ensure!(weights.len() == parts.len(), Internal, "each part needs a weight");
    // The draft, its fields and the result are held at once, beside the parts.
    let width = 3 * dim + parts.iter().map(|part| part.dim).sum::<usize>();
    check_room(names.len() * width * size_of::<f32>(), names.len(), dim)?;
    let table = corpus.term_table(&terms, job)?;
    let own = names.words().iter().take(words).collect();
    let selection = Selection::new(corpus, &table, &terms.target_pos, 1, None, Some(&own), job)?;
    let (of_type, bounds) = (selection.of_type.all()?, corpus.bounds(within, job)?);
    let mut settings = json!({"terms": terms, "within": within, "embed": recipe});
    if words < names.len() {
        settings["phrases"] = (names.len() - words).into();
    }
    let named =
        |vectors: Buffer<f32>| Embedding::new(names.clone(), vectors.into(), dim, settings.clone());

    let marks_rarity = strengths.rarity > 0.0 && dim > 1;
    let mut vectors = join::joined(parts, &weights, dim - usize::from(marks_rarity), dim, job)?;
    job.begin("comparing endings", 0);
    let forms = endings::shared(names, &vectors[..words * dim], dim, job)?;
    add(&mut vectors, strengths.endings, &forms, dim, job)?;
    drop(forms);

    let draft = named(vectors)?;
    let fields = fields::means(&draft, job)?;
    let mut vectors = job.buffer(Access::Random).expecting(fields.len());
    vectors.extend(draft.vectors.all()?)?;
    let stream =
        Stream { of_type, gap: words as u32, bounds: bounds.all()?, pad: 2, subsample: None };
    let pairs = partners::pairs(stream.write(corpus, job)?.all()?, words as u32, job)?;
    partners::repel(&mut vectors, &pairs, &draft, &fields, strengths.contrast)?;
    fields::lend(&mut vectors, &draft, &fields, strengths.spelling, job)?;
    add(&mut vectors, -strengths.centring, &fields, dim, job)?;
    drop((draft, fields));
    if marks_rarity {
        mark_rarity(&mut vectors, names.frequencies().all()?, strengths.rarity, dim);
    }

    named(vectors)?.taught(corpus, of_type, bounds.all()?, job)
}

/// Adds `more`, times `weight`, to the first rows of `vectors`, and brings them to unit length.
fn add(vectors: &mut [f32], weight: f32, more: &[f32], dim: usize, job: &Job) -> Result<()> {
    job.each(vectors.chunks_mut(dim << 10).zip(more.chunks(dim << 10)), |(rows, more)| {
        for (row, more) in rows.chunks_mut(dim).zip(more.chunks(dim)) {
            add_scaled(row, weight, more);
            normalize(row);
        }
        Ok(())
    })
}

/// Moves part of each rare word's length to the last dimension, which is still empty. A word that
/// was seen in only a few lines would otherwise crowd out the true neighbours of their topic.
fn mark_rarity(vectors: &mut [f32], frequencies: &[u64], rarity: f32, dim: usize) {
    for (row, &frequency) in vectors.chunks_mut(dim).zip(frequencies) {
        if row.iter().any(|&cell| cell != 0.0) {
            let share = (1.0 + (frequency as f32 / rarity).powf(1.5)).recip().min(MOST_RARITY);
            row.iter_mut().for_each(|cell| *cell *= (1.0 - share).sqrt());
            row[dim - 1] = share.sqrt();
        }
    }
}
