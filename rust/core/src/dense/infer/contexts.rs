//! A vector from the words around an occurrence: "à la carte" (Khodak et al. 2018).
//!
//! The sum of those words' vectors is too broad and leans to common words. A linear map corrects
//! that, and is learnt from the words that have both contexts and a vector.

use std::ops::Range;

use faer::{Mat, MatRef};

use crate::Result;
use crate::corpus::{Corpus, NO_SLOT, Unit, type_of};
use crate::dense::Embedding;
use crate::dense::eigen::Eigen;
use crate::dense::embedding::{Centre, TYPICAL};
use crate::dense::table::{convert, multiply};
use crate::dense::vector::{add_scaled, normalize};
use crate::runtime::{Job, chunks, cpu};
use crate::storage::Array;

/// Words on each side, weighted from 1 down in a straight line.
const REACH: usize = 10;
/// A word that is this share of the text counts half.
const COMMON: f64 = 1e-3;
/// Occurrences of each word that the map is learnt from: about as many as it will be given.
const EXAMPLES: u64 = 16;

/// A text, and the embedding that knows its words.
pub struct Surroundings<'a> {
    embedding: &'a Embedding,
    centre: &'a Centre,
    lengths: &'a [f64],
    tokens: &'a [u32],
    bounds: Array<u64>,
    /// Each type's row, [`NO_SLOT`] for punctuation, or another number past the rows.
    of_type: &'a [u32],
    total: f64,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        embedding: &'a Embedding,
        corpus: &'a Corpus,
        of_type: &'a [u32],
        within: Unit,
        job: &Job,
    ) -> Result<Self> {
        let frequencies = &embedding.words.frequencies().all()?[..embedding.word_count()];
        Ok(Self {
            embedding,
            centre: embedding.centre(job)?,
            lengths: &embedding.lengths(job)?[..frequencies.len()],
            tokens: corpus.tokens.load(job)?,
            bounds: corpus.bounds(within, job)?,
            of_type,
            total: frequencies.iter().sum::<u64>() as f64,
        })
    }

    /// The weighted sum of the centred vectors around `spans`, at unit length or all zeros.
    pub fn sum(&self, spans: impl Iterator<Item = Range<usize>>, sum: &mut [f32]) -> Result<()> {
        let (bounds, mut weights) = (self.bounds.all()?, 0.0);
        let word = |&token: &u32| Some(self.of_type[type_of(token)]).filter(|&id| id != NO_SLOT);
        for span in spans {
            let unit = bounds.partition_point(|&bound| bound as usize <= span.start);
            let (start, end) = (bounds[unit - 1] as usize, bounds[unit] as usize);
            let before = self.tokens[start..span.start].iter().rev().filter_map(word);
            let after = self.tokens[span.end.min(end)..end].iter().filter_map(word);
            let nearness = || (1..=REACH).rev();
            for (near, id) in nearness().zip(before).chain(nearness().zip(after)) {
                let id = id as usize;
                let Some(&length) = self.lengths.get(id).filter(|&&length| length > 0.0) else {
                    continue;
                };
                let weight = near as f64 * COMMON / (COMMON + self.share(id));
                let row = self.embedding.row(id)?;
                cpu::vectorized(
                    #[inline(always)]
                    || add_scaled(sum, (weight / length) as f32, row),
                );
                weights += weight;
            }
        }
        add_scaled(sum, -weights as f32, &self.centre.mean);
        normalize(sum);
        Ok(())
    }

    /// A word's share of the text. Other tools' files give none, but list the commonest first.
    fn share(&self, word: usize) -> f64 {
        match self.total {
            0.0 => 0.1 / (word + 2) as f64,
            total => self.embedding.words.frequencies().verified()[word] as f64 / total,
        }
    }

    /// The matrix that best maps a word's [`sum`](Self::sum) to its centred vector, row by row.
    pub fn induction(&self, job: &Job) -> Result<Vec<f32>> {
        let (dim, words) = (self.embedding.dim, self.lengths.len().min(TYPICAL));
        let frequencies = self.embedding.words.frequencies().verified();
        // Examples are spread evenly over a word's occurrences.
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

        job.begin("learning to infer", words as u64);
        let products = |rows: Range<usize>| {
            let mut cells = vec![0.0; rows.len() * 2 * dim];
            for (word, row) in rows.clone().zip(cells.chunks_mut(2 * dim)) {
                let (sum, own) = row.split_at_mut(dim);
                self.sum(examples[word].iter().map(|&at| at..at + 1), sum)?;
                own.copy_from_slice(self.embedding.row(word)?);
                self.centre.remove_from(own);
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
