//! The score of two dense vectors, summed in double precision and in a fixed order.

use serde::Deserialize;

use super::Embedding;
use crate::Result;
use crate::runtime::{Job, chunks, cpu};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Cosine,
    Euclidean,
}

impl Metric {
    #[inline(always)]
    pub(super) fn score(self, u: &[f32], v: &[f32]) -> f64 {
        match self {
            Self::Cosine => cosine(u, v, dot(u, u).sqrt() * dot(v, v).sqrt()),
            Self::Euclidean => distance(u, v),
        }
    }
}

/// `lengths` is the product of the two vectors' lengths.
#[inline(always)]
pub(super) fn cosine(u: &[f32], v: &[f32], lengths: f64) -> f64 {
    if lengths > 0.0 { (dot(u, v) / lengths).clamp(-1.0, 1.0) } else { 0.0 }
}

#[inline(always)]
pub(super) fn distance(u: &[f32], v: &[f32]) -> f64 {
    sum_of(u, v, |a, b| (a - b) * (a - b)).sqrt()
}

#[inline(always)]
pub(super) fn dot(u: &[f32], v: &[f32]) -> f64 {
    sum_of(u, v, |a, b| a * b)
}

#[inline(always)]
fn sum_of(u: &[f32], v: &[f32], term: impl Fn(f64, f64) -> f64) -> f64 {
    const LANES: usize = 16;
    let ((u_runs, u_rest), (v_runs, v_rest)) = (u.as_chunks::<LANES>(), v.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in u_runs.iter().zip(v_runs) {
        for lane in 0..LANES {
            sums[lane] += term(a[lane].into(), b[lane].into());
        }
    }
    let mut total = sums.iter().sum();
    for (&a, &b) in u_rest.iter().zip(v_rest) {
        total += term(a.into(), b.into());
    }
    total
}

impl Embedding {
    /// The scores of `count` pairs of rows, given by `pair(place)`. NaN where that is `None`.
    pub fn score(
        &self,
        metric: Metric,
        count: usize,
        pair: impl Fn(usize) -> Option<(usize, usize)> + Sync,
        job: &Job,
    ) -> Result<Vec<f64>> {
        const SHARE: usize = 1 << 12;
        let mut scores = zeros(count)?;
        job.each(chunks(0..count, SHARE).zip(scores.chunks_mut(SHARE)), |(places, scores)| {
            cpu::vectorized(
                #[inline(always)]
                || {
                    for (place, score) in places.zip(scores) {
                        *score = match pair(place) {
                            Some((u, v)) => metric.score(self.row(u)?, self.row(v)?),
                            None => f64::NAN,
                        };
                    }
                    Ok(())
                },
            )
        })?;
        Ok(scores)
    }
}

fn zeros(count: usize) -> Result<Vec<f64>> {
    bytemuck::try_zeroed_vec(count)
        .map_err(|()| crate::Error::Limit(format!("{count} scores do not fit in memory")))
}
