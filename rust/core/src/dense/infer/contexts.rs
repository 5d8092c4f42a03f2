//! A vector from the words around an occurrence: "à la carte" (Khodak et al. 2018).
//!
//! The sum of those words' vectors is too broad and leans to common words. A linear map corrects
//! that, and is learnt from the words that have both contexts and a vector.

use std::ops::Range;

use faer::{Mat, MatRef};

use crate::Result;
use crate::corpus::{Corpus, NO_SLOT, type_of};
use crate::dense::Embedding;
use crate::dense::eigen::Eigen;
use crate::dense::embedding::TYPICAL;
use crate::dense::sides::sides;
use crate::dense::table::{convert, multiply};
use crate::dense::vector::{add_scaled, normalize};
use crate::runtime::{Job, chunks, cpu};

/// Words on each side, weighted from 1 down in a straight line.
const REACH: usize = 10;
/// They are sought among this many tokens, however many of those are punctuation.
const MOST_TOKENS: usize = 100;
/// A word that is this share of the text counts half.
const COMMON: f64 = 1e-3;
/// Occurrences of each word that the map is learnt from: about as many as it will be given.
const EXAMPLES: u64 = 16;

/// The weight of a context that is this `share` of the text.
fn informativeness(share: f64) -> f64 {
    COMMON / (COMMON + share)
}

/// The weighted sum of the `contexts`' centred vectors, at unit length or all zeros.
pub fn sum(
    contexts: impl Iterator<Item = (usize, f64)>,
    embedding: &Embedding,
    job: &Job,
) -> Result<Vec<f32>> {
    let (lengths, mut sum, mut weights) = (embedding.lengths(job)?, vec![0.0; embedding.dim], 0.0);
    for (done, (row, weight)) in (1_u64..).zip(contexts.filter(|&(row, _)| lengths[row] > 0.0)) {
        if done.is_multiple_of(1 << 16) {
            job.check()?;
        }
        let vector = embedding.row(row)?;
        cpu::vectorized(
            #[inline(always)]
            || add_scaled(&mut sum, (weight / lengths[row]) as f32, vector),
        );
        weights += weight;
    }
    add_scaled(&mut sum, -weights as f32, &embedding.centre(job)?.mean);
    normalize(&mut sum);
    Ok(sum)
}

/// A text, and the embedding that knows its words.
pub struct Surroundings<'a> {
    embedding: &'a Embedding,
    /// Each type's row, [`NO_SLOT`] for punctuation, or another number past the words.
    of_type: &'a [u32],
    tokens: &'a [u32],
    bounds: &'a [u64],
    /// Each word's [`informativeness`].
    weights: Vec<f64>,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        embedding: &'a Embedding,
        corpus: &'a Corpus,
        of_type: &'a [u32],
        bounds: &'a [u64],
        job: &Job,
    ) -> Result<Self> {
        let shares = (0..embedding.word_count()).map(embedding.shares()?);
        let weights = shares.map(informativeness).collect();
        Ok(Self { embedding, of_type, tokens: corpus.tokens.load(job)?, bounds, weights })
    }

    /// The rows of the words around `span`, with their weights.
    pub fn contexts(&self, span: Range<usize>) -> impl Iterator<Item = (usize, f64)> {
        sides(self.tokens, self.bounds, span).into_iter().flat_map(|side| {
            let ids = side.take(MOST_TOKENS).map(|token| self.of_type[type_of(token)]);
            let words = ids.filter(|&id| id != NO_SLOT);
            (1..=REACH).rev().zip(words).filter_map(|(nearness, id)| {
                Some((id as usize, nearness as f64 * self.weights.get(id as usize)?))
            })
        })
    }

    /// Positions of each of the first `words`, spread evenly over its uses.
    fn examples(&self, words: usize, job: &Job) -> Result<Vec<Vec<usize>>> {
        let frequencies = self.embedding.words.frequencies().get(0..words)?;
        let (mut examples, mut waits) = (vec![Vec::new(); words], vec![0; words]);
        for (first, run) in (0..).step_by(1 << 20).zip(self.tokens.chunks(1 << 20)) {
            job.check()?;
            for (position, &token) in (first..).zip(run) {
                let word = self.of_type[type_of(token)] as usize;
                let Some(wait) = waits.get_mut(word) else { continue };
                if *wait == 0 {
                    examples[word].push(position);
                    *wait = frequencies[word].div_ceil(EXAMPLES).max(1);
                }
                *wait -= 1;
            }
        }
        Ok(examples)
    }

    /// The matrix that best maps a word's [`sum`] to its centred vector, row by row.
    pub fn induction(&self, job: &Job) -> Result<Vec<f32>> {
        let (dim, words) = (self.embedding.dim, self.weights.len().min(TYPICAL));
        let examples = self.examples(words, job)?;
        let centre = self.embedding.centre(job)?;

        job.begin("learning to infer", words as u64);
        let products = |rows: Range<usize>| {
            let mut cells = vec![0.0; rows.len() * 2 * dim];
            for (word, row) in rows.clone().zip(cells.chunks_mut(2 * dim)) {
                let (given, own) = row.split_at_mut(dim);
                let contexts = examples[word].iter().flat_map(|&at| self.contexts(at..at + 1));
                given.copy_from_slice(&sum(contexts, self.embedding, job)?);
                own.copy_from_slice(self.embedding.row(word)?);
                centre.remove_from(own);
            }
            job.advance(rows.len() as u64);
            let (band, mut sums) = (
                MatRef::from_row_major_slice(&cells, rows.len(), 2 * dim),
                Mat::zeros(dim, 2 * dim),
            );
            multiply(sums.as_mut(), band.subcols(0, dim).transpose(), band);
            Ok(sums)
        };
        // Ridge regression that leans to the identity, for texts with too few words to say more.
        let mut sums = Mat::from_fn(dim, 2 * dim, |i, j| f64::from(i == j % dim));
        job.ordered(chunks(0..words, 512), products, |more| {
            sums += convert::<f32, f64>(more.as_ref());
            Ok(())
        })?;
        let Eigen { values, vectors } = Eigen::of(sums.subcols(0, dim), job)?;
        let scaled = Mat::from_fn(dim, dim, |i, j| vectors[(i, j)] / values[j]);
        let band = |rows: Range<usize>| {
            let inverse = scaled.subrows(rows.start, rows.len()) * vectors.transpose();
            let map = inverse * sums.subcols(dim, dim);
            let cells = (0..rows.len() * dim).map(|cell| map[(cell / dim, cell % dim)] as f32);
            job.check().map(|()| Vec::from_iter(cells))
        };
        Ok(job.map(chunks(0..dim, 64), band)?.concat())
    }
}
