//! Scoring given pairs of an embedding's rows. Only those rows are read.

use serde::Deserialize;

use super::Embedding;
use super::vector::{cosine, distance, length};
use crate::runtime::{Job, chunks, cpu};
use crate::{Error, Result};

/// About how many numbers a thread reads at a time.
const SHARE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Cosine,
    Euclidean,
}

impl Embedding {
    /// The score of each of `rows` with the same place of `others`. NaN where either is negative.
    pub fn score_pairs(
        &self,
        metric: Metric,
        rows: &[i64],
        others: &[i64],
        job: &Job,
    ) -> Result<Vec<f64>> {
        self.fill(
            rows.len(),
            job,
            #[inline(always)]
            |place| {
                let (Ok(u), Ok(v)) = (rows[place].try_into(), others[place].try_into()) else {
                    return Ok(f64::NAN);
                };
                let (u, v) = (self.row(u)?, self.row(v)?);
                Ok(match metric {
                    Metric::Cosine => cosine(u, v, length(u) * length(v)),
                    Metric::Euclidean => distance(u, v),
                })
            },
        )
    }

    /// The score of each of `rows` with each of `columns`, row after row.
    pub fn score_matrix(
        &self,
        metric: Metric,
        rows: &[i64],
        columns: &[i64],
        job: &Job,
    ) -> Result<Vec<f64>> {
        let measured = |ids: &[i64]| {
            let row = |&id: &i64| self.row(id as usize);
            let rows = ids.iter().map(row).collect::<Result<Vec<_>>>()?;
            let lengths = self.fill(
                rows.len(),
                job,
                #[inline(always)]
                |place| Ok(length(rows[place])),
            )?;
            Result::Ok(Vec::from_iter(rows.into_iter().zip(lengths)))
        };
        let (rows, columns) = (measured(rows)?, measured(columns)?);
        self.fill(
            rows.len() * columns.len(),
            job,
            #[inline(always)]
            |place| {
                let (u, v) = (rows[place / columns.len()], columns[place % columns.len()]);
                Ok(match metric {
                    Metric::Cosine => cosine(u.0, v.0, u.1 * v.1),
                    Metric::Euclidean => distance(u.0, v.0),
                })
            },
        )
    }

    /// `score(place)` for each of `count` places.
    fn fill(
        &self,
        count: usize,
        job: &Job,
        score: impl Fn(usize) -> Result<f64> + Sync,
    ) -> Result<Vec<f64>> {
        let (mut scores, share) = (zeros(count)?, SHARE.div_ceil(self.dim));
        job.each(chunks(0..count, share).zip(scores.chunks_mut(share)), |(places, scores)| {
            cpu::vectorized(
                #[inline(always)]
                || {
                    for (place, cell) in places.zip(scores) {
                        *cell = score(place)?;
                    }
                    Ok(())
                },
            )
        })?;
        Ok(scores)
    }
}

/// Room for `count` results, or an error before any work is done.
pub(super) fn zeros<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>> {
    let refused = |()| Error::Limit(format!("{count} scores do not fit in memory: ask for fewer"));
    bytemuck::try_zeroed_vec(count).map_err(refused)
}
