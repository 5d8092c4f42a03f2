//! Exact top-k search over dense rows.
//!
//! Single-precision matrix products give every cosine to within a known margin. They serve only
//! as a filter: a row that could beat the current k-th best is scored in double precision, as a
//! pair would be. So neither scores nor ties depend on how the work was batched.

use faer::{MatMut, MatRef};
use hashbrown::HashMap;

use super::Embedding;
use super::query::{Pending, Probe, Query, TILE};
use super::similarity::zeros;
use super::table::multiply;
use super::vector::length;
use crate::measure::Hit;
use crate::runtime::{Job, cpu};
use crate::{Result, ensure};

/// The most queries that share one pass over the candidates.
const GROUP: usize = 512;
/// The fewest numbers that are worth a thread of their own.
const LEAST_SHARE: usize = 1 << 19;

pub struct Search<'a> {
    /// Vectors to ask about, row after row. By default they are the embedding's own rows, and
    /// then no query is answered with a row that it names.
    pub probes: Option<&'a [f32]>,
    /// Ascending rows to choose from. By default, all.
    pub candidates: Option<&'a [u32]>,
    pub k: usize,
}

/// `k` places for each query in turn, best first. Where fewer rows were found, -1 and NaN.
pub struct Found {
    pub rows: Vec<i64>,
    pub scores: Vec<f64>,
}

impl Embedding {
    /// The best rows for each query. Empty rows neither have answers nor are answers.
    pub fn search(&self, queries: &[Query], search: &Search<'_>, job: &Job) -> Result<Found> {
        ensure!(search.k > 0, Input, "k must be at least 1");
        let places = queries.len().saturating_mul(search.k);
        let mut found = Found { rows: zeros(places)?, scores: zeros(places)? };
        let (vectors, lengths) = (self.vectors.load(job)?, self.lengths(job)?);
        let mut candidates =
            search.candidates.map_or_else(|| (0..lengths.len() as u32).collect(), <[u32]>::to_vec);
        candidates.retain(|&row| lengths[row as usize] > 0.0);
        let scan = Scan { vectors, lengths, dim: self.dim, search };
        let groups = queries.chunks(queries.len().div_ceil(job.threads()).clamp(32, GROUP));
        // With too few queries to go round, threads share out the candidates instead.
        let parts = job.threads() / groups.len().max(1);
        let parts = parts.min(candidates.len() * self.dim / LEAST_SHARE).max(1);
        let bound = |part: usize| part * candidates.len() / parts;
        job.begin("searching", (parts * queries.len()) as u64);

        let shares = groups.flat_map(|group| (0..parts).map(move |part| (group, part)));
        let work = |(group, part): (&[Query], usize)| {
            Ok((part, scan.answer(group, &candidates[bound(part)..bound(part + 1)], job)?))
        };
        let (mut places, mut group) = (found.rows.iter_mut().zip(&mut found.scores), Vec::new());
        let commit = |(part, share): (usize, Vec<Option<_>>)| {
            if part == 0 {
                group = share;
            } else {
                let pairs = group.iter_mut().flatten().zip(share.into_iter().flatten());
                pairs.for_each(|(query, other): (&mut Pending, Pending)| {
                    query.best.merge(other.best)
                });
            }
            if part + 1 < parts {
                return Ok(());
            }
            for query in group.drain(..) {
                job.check()?;
                let mut hits = query.map_or_else(Vec::new, Pending::finish).into_iter();
                for (row, score) in places.by_ref().take(search.k) {
                    (*row, *score) =
                        hits.next().map_or((-1, f64::NAN), |hit| (hit.id.into(), hit.score));
                }
            }
            Ok(())
        };
        job.ordered(shares, work, commit)?;
        Ok(found)
    }
}

struct Scan<'a> {
    vectors: &'a [f32],
    lengths: &'a [f64],
    dim: usize,
    search: &'a Search<'a>,
}

impl<'a> Scan<'a> {
    fn row(&self, row: u32) -> &'a [f32] {
        &self.vectors[row as usize * self.dim..][..self.dim]
    }

    fn answer(
        &self,
        queries: &[Query],
        candidates: &[u32],
        job: &Job,
    ) -> Result<Vec<Option<Pending<'a>>>> {
        let (mut pending, units) = self.prepare(queries);
        let units = MatRef::from_row_major_slice(&units, units.len() / self.dim, self.dim);
        let (mut gathered, mut cosines) = (Vec::new(), vec![[0.0; TILE]; units.nrows()]);
        for tile in candidates.chunks(TILE) {
            job.check()?;
            let (first, last) = (tile[0] as usize, tile[tile.len() - 1] as usize);
            let rows = if last - first < tile.len() {
                &self.vectors[first * self.dim..(last + 1) * self.dim]
            } else {
                gathered.clear();
                tile.iter().for_each(|&row| gathered.extend_from_slice(self.row(row)));
                &gathered
            };
            let rows = MatRef::from_row_major_slice(rows, tile.len(), self.dim);
            let out =
                MatMut::from_row_major_slice_mut(cosines.as_flattened_mut(), units.nrows(), TILE);
            multiply(out.subcols_mut(0, tile.len()), units, rows.transpose());
            cpu::vectorized(
                #[inline(always)]
                || self.sift(tile, &mut cosines, &mut pending),
            );
        }
        job.advance(queries.len() as u64);
        Ok(pending)
    }

    /// The queries that can be answered, and their distinct probes at unit length.
    fn prepare(&self, queries: &[Query]) -> (Vec<Option<Pending<'a>>>, Vec<f32>) {
        let (mut known, mut units) = (HashMap::new(), Vec::new());
        let source = self.search.probes.unwrap_or(self.vectors);
        let prepare = |&query: &Query| {
            let mut probes = [Probe::default(); 3];
            for (probe, &row) in probes.iter_mut().zip(query.probes()) {
                *probe = *known.entry(row).or_insert_with(|| {
                    let vector = &source[row as usize * self.dim..][..self.dim];
                    let (length, slot) = (length(vector), units.len() / self.dim);
                    let divisor = length.max(f64::MIN_POSITIVE);
                    units.extend(vector.iter().map(|&cell| (f64::from(cell) / divisor) as f32));
                    Probe { vector, length, slot }
                });
            }
            Pending::new(query, probes, self.search.k)
        };
        (queries.iter().map(prepare).collect(), units)
    }

    /// Turns dot products into cosines, and offers each query the rows that may interest it.
    #[inline(always)]
    fn sift(&self, tile: &[u32], cosines: &mut [[f32; TILE]], pending: &mut [Option<Pending>]) {
        let (mut lengths, mut inverses) = ([0.0; TILE], [0.0; TILE]);
        for (place, &row) in tile.iter().enumerate() {
            let length = self.lengths[row as usize];
            // NaN passes the filter: single precision cannot be trusted with such a row.
            let usual = (1e-15..1e15).contains(&length);
            lengths[place] = length as f32;
            inverses[place] = if usual { length.recip() as f32 } else { f32::NAN };
        }
        for row in cosines.iter_mut() {
            (0..TILE).for_each(|place| row[place] *= inverses[place]);
        }
        let (margin, mut bounds) = ((self.dim + 8) as f32 * f32::EPSILON, [0.0; TILE]);
        for query in pending.iter_mut().flatten() {
            query.bound(cosines, &lengths, margin, &mut bounds);
            for (rows, bounds) in tile.chunks(64).zip(bounds.as_chunks::<64>().0) {
                let bar = query.bar();
                let hopeless = cpu::bit_mask(bounds, |bound| bound < bar);
                for place in cpu::set_bits(!hopeless) {
                    let Some(&row) = rows.get(place) else { break };
                    let named = self.search.probes.is_none() && query.query.probes().contains(&row);
                    if !named && !bounds[place].lt(&query.bar()) {
                        let merit = query.merit(self.row(row), self.lengths[row as usize]);
                        query.best.offer(Hit { id: row, score: merit });
                    }
                }
            }
        }
    }
}
