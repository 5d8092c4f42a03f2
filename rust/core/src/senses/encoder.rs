//! From the words around an occurrence to one vector.
//!
//! A word's feature is its vector with every dimension scaled to the same spread, at unit length,
//! less the mean feature of the text. A context is the sum of its words' features, where a word
//! counts for more the nearer it stands, the rarer it is, and the closer it is to the target.

use super::text::Neighbor;
use crate::Result;
use crate::dense::Embedding;
use crate::dense::vector::{add_scaled, inverse, inverse_length, normalize, rough_dot};
use crate::runtime::{Job, chunks, cpu};
use crate::storage::Array;

/// A word that is this share of the text has half the weight of a very rare one.
const COMMON: f64 = 3e-4;
/// The weight of a word that is unrelated to the target, to which its closeness is added.
const UNRELATED: f32 = 0.1;

pub(super) struct Encoder {
    vectors: Array<f32>,
    pub dim: usize,
    /// One over the length of each column.
    pub scales: Vec<f32>,
    /// One over the length of each scaled row.
    inverse_lengths: Vec<f32>,
    mean: Vec<f32>,
    /// Each word's share of the text.
    pub shares: Vec<f32>,
    /// Each word's weight by its frequency, from 0 to 1.
    pub rarity: Vec<f32>,
}

/// What is worked out once for all the occurrences of a word.
pub(super) struct Target {
    row: u32,
    /// A context word's closeness is `dot(probe, its vector) * its inverse length - offset`.
    probe: Vec<f32>,
    offset: f32,
}

impl Encoder {
    pub fn new(embedding: &Embedding, frequencies: &[u64], job: &Job) -> Result<Self> {
        let (vectors, dim) = (embedding.vectors.load(job)?, embedding.dim);
        let row = |id: usize| &vectors[id * dim..][..dim];
        let total = frequencies.iter().sum::<u64>().max(1) as f64;
        let shares: Vec<_> = frequencies.iter().map(|&uses| (uses as f64 / total) as f32).collect();
        let rarity: Vec<_> =
            shares.iter().map(|&share| (COMMON / (COMMON + f64::from(share))) as f32).collect();

        let squares = column_sums(shares.len(), dim, job, |id, sums| {
            sums.iter_mut()
                .zip(row(id))
                .for_each(|(sum, &weight)| *sum += f64::from(weight).powi(2));
        })?;
        let scales: Vec<_> = squares.iter().map(|sum| inverse(sum.sqrt() as f32)).collect();
        let lengths = |scaled: &mut Vec<f32>, run: std::ops::Range<usize>| {
            let length = |id| {
                scaled.clear();
                scaled.extend(row(id).iter().zip(&scales).map(|(weight, scale)| weight * scale));
                inverse_length(scaled)
            };
            Ok(run.map(length).collect::<Vec<_>>())
        };
        let inverse_lengths =
            job.map_with(chunks(0..shares.len(), 1 << 12), Vec::new, lengths)?.concat();

        let weight = |id: usize| f64::from(shares[id] * rarity[id]);
        let sums = column_sums(shares.len(), dim, job, |id, sums| {
            add_scaled(sums, weight(id) * f64::from(inverse_lengths[id]), row(id));
        })?;
        let weights = (0..shares.len()).map(weight).sum::<f64>().max(f64::MIN_POSITIVE);
        let mean =
            sums.iter().zip(&scales).map(|(sum, scale)| (sum / weights) as f32 * scale).collect();
        let vectors = embedding.vectors.clone();
        Ok(Self { vectors, dim, scales, inverse_lengths, mean, shares, rarity })
    }

    #[inline(always)]
    pub fn row(&self, row: u32) -> &[f32] {
        &self.vectors.verified()[row as usize * self.dim..][..self.dim]
    }

    pub fn target(&self, row: u32) -> Target {
        let length = self.inverse_lengths[row as usize];
        let scaled =
            self.row(row).iter().zip(&self.scales).map(|(weight, scale)| weight * scale * length);
        let mut probe: Vec<_> = scaled.collect();
        let offset = rough_dot(&probe, &self.mean);
        probe.iter_mut().zip(&self.scales).for_each(|(weight, scale)| *weight *= scale);
        Target { row, probe, offset }
    }

    /// Writes the context's vector at unit length. Without a usable word it is 0, and false is
    /// returned. Further occurrences of the target say nothing of its sense, and are passed over.
    pub fn encode(&self, target: &Target, neighbors: &[Neighbor], out: &mut [f32]) -> bool {
        cpu::vectorized(
            #[inline(always)]
            || {
                for &(row, _) in neighbors {
                    (0..self.dim).step_by(16).for_each(|at| cpu::prefetch(self.row(row), at));
                }
                out.fill(0.0);
                let mut total = 0.0;
                for &(row, distance) in neighbors {
                    let (vector, length) = (self.row(row), self.inverse_lengths[row as usize]);
                    if row != target.row && length > 0.0 {
                        let closeness = rough_dot(&target.probe, vector) * length - target.offset;
                        let weight = self.rarity[row as usize] * (UNRELATED + closeness.max(0.0))
                            / distance as f32;
                        add_scaled(out, weight * length, vector);
                        total += weight;
                    }
                }
                for ((sum, scale), mean) in out.iter_mut().zip(&self.scales).zip(&self.mean) {
                    *sum = *sum * scale - total * mean;
                }
                normalize(out)
            },
        )
    }
}

/// The sums that `add_row` makes over all rows, in an order that threads do not change.
fn column_sums(
    rows: usize,
    dim: usize,
    job: &Job,
    add_row: impl Fn(usize, &mut [f64]) + Sync,
) -> Result<Vec<f64>> {
    let work = |run: std::ops::Range<usize>| {
        let mut sums = vec![0.0; dim];
        run.for_each(|id| add_row(id, &mut sums));
        Ok(sums)
    };
    let parts = job.map(chunks(0..rows, 1 << 12), work)?;
    Ok((0..dim).map(|column| parts.iter().map(|part| part[column]).sum()).collect())
}
