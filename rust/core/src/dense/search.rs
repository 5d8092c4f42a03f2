//! Exact top-k search over dense rows.
//!
//! Single-precision matrix products give every cosine to within a known margin. They serve only
//! as a filter: a row that could beat the current k-th best is scored in double precision, as a
//! pair would be. So neither scores nor ties depend on how the work was batched.

use faer::{MatMut, MatRef};
use hashbrown::HashMap;

use super::similarity::{cosine, distance, dot};
use super::table::multiply;
use super::{Embedding, Metric};
use crate::runtime::{Job, cpu};
use crate::{Result, ensure};

/// Candidates and queries that are multiplied at once.
const TILE: usize = 512;
const GROUP: usize = 512;
/// Keeps 3CosMul's divisor above zero (Levy and Goldberg 2014).
const EPSILON: f64 = 0.001;

/// What to look for. The numbers are rows of the search's `probes`.
#[derive(Clone, Copy)]
pub enum Query {
    Near(Metric, u32),
    /// a is to b as c is to what? The cosine with `b - a + c`, each at unit length.
    CosAdd([u32; 3]),
    CosMul([u32; 3]),
}

pub struct Search<'a> {
    /// Vectors to ask about, row after row. By default they are the embedding's own rows, and
    /// then no query is answered with a row that it names.
    pub probes: Option<&'a [f32]>,
    /// Ascending rows to choose from. By default, all.
    pub candidates: Option<&'a [u32]>,
    pub k: usize,
}

/// Rows and their scores, best first.
pub type Found = Vec<(u32, f64)>;

impl Query {
    fn probes(&self) -> &[u32] {
        match self {
            Self::Near(_, probe) => std::slice::from_ref(probe),
            Self::CosAdd(probes) | Self::CosMul(probes) => probes,
        }
    }
}

impl Embedding {
    /// The best rows for each query. Empty rows neither have answers nor are answers.
    pub fn search(&self, queries: &[Query], search: &Search<'_>, job: &Job) -> Result<Vec<Found>> {
        ensure!(search.k > 0, Input, "k must be at least 1");
        let (vectors, lengths) = (self.vectors.load(job)?, self.lengths(job)?);
        let mut candidates =
            search.candidates.map_or_else(|| (0..lengths.len() as u32).collect(), <[u32]>::to_vec);
        candidates.retain(|&row| lengths[row as usize] > 0.0);
        let scan = Scan { vectors, lengths, dim: self.dim, candidates, search };
        job.begin("searching", queries.len() as u64);
        let group = queries.len().div_ceil(job.threads()).clamp(32, GROUP);
        let found = job.map(queries.chunks(group), || (), |(), group| scan.answer(group, job))?;
        Ok(found.into_iter().flatten().collect())
    }
}

struct Scan<'a> {
    vectors: &'a [f32],
    lengths: &'a [f64],
    dim: usize,
    candidates: Vec<u32>,
    search: &'a Search<'a>,
}

#[derive(Clone, Copy, Default)]
struct Probe<'a> {
    vector: &'a [f32],
    length: f64,
    /// Its row in the matrix of rough cosines.
    slot: usize,
}

/// One query on its way through the candidates. Larger merits are better.
struct Pending<'a> {
    query: Query,
    probes: [Probe<'a>; 3],
    /// For 3CosAdd, the length of `b - a + c`.
    length: f64,
    best: Best,
}

impl<'a> Scan<'a> {
    fn row(&self, row: u32) -> &'a [f32] {
        &self.vectors[row as usize * self.dim..][..self.dim]
    }

    fn answer(&self, queries: &[Query], job: &Job) -> Result<Vec<Found>> {
        let (mut pending, units) = self.prepare(queries);
        let units = MatRef::from_row_major_slice(&units, units.len() / self.dim, self.dim);
        let (mut gathered, mut cosines) = (Vec::new(), vec![[0.0; TILE]; units.nrows()]);
        for tile in self.candidates.chunks(TILE) {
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
        Ok(pending.into_iter().map(|it| it.map_or_else(Vec::new, Pending::finish)).collect())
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
                    let (length, slot) = (dot(vector, vector).sqrt(), units.len() / self.dim);
                    let divisor = length.max(f64::MIN_POSITIVE);
                    units.extend(vector.iter().map(|&it| (f64::from(it) / divisor) as f32));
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
                        query.best.offer(row, merit);
                    }
                }
            }
        }
    }
}

impl<'a> Pending<'a> {
    fn new(query: Query, probes: [Probe<'a>; 3], k: usize) -> Option<Self> {
        let [a, b, c] = probes;
        let length = if let Query::CosAdd(_) = query {
            let between = |u: Probe, v: Probe| cosine(u.vector, v.vector, u.length * v.length);
            (3.0 + 2.0 * (between(b, c) - between(a, b) - between(a, c))).max(1e-12).sqrt()
        } else {
            1.0
        };
        let filled = probes[..query.probes().len()].iter().all(|probe| probe.length > 0.0);
        filled.then(|| Self { query, probes, length, best: Best::new(k) })
    }

    #[inline(always)]
    fn merit(&self, row: &[f32], length: f64) -> f64 {
        let [a, b, c] = self.probes;
        if let Query::Near(metric, _) = self.query {
            return match metric {
                Metric::Cosine => cosine(a.vector, row, a.length * length),
                Metric::Euclidean => -distance(a.vector, row),
            };
        }
        let a = cosine(a.vector, row, a.length * length);
        let b = cosine(b.vector, row, b.length * length);
        let c = cosine(c.vector, row, c.length * length);
        match self.query {
            Query::CosAdd(_) => b - a + c,
            _ => (1.0 + b) / 2.0 * (1.0 + c) / 2.0 / ((1.0 + a) / 2.0 + EPSILON),
        }
    }

    /// Upper bounds on the merits, given cosines that are right to within `margin`.
    #[inline(always)]
    fn bound(
        &self,
        cosines: &[[f32; TILE]],
        lengths: &[f32; TILE],
        margin: f32,
        out: &mut [f32; TILE],
    ) {
        let [a, b, c] = self.probes.map(|probe| &cosines[probe.slot]);
        let (own, high) = (self.probes[0].length as f32, 1.0 + margin);
        let low = 1.0 - margin + 2.0 * EPSILON as f32;
        match self.query {
            Query::Near(Metric::Cosine, _) => fill(out, |i| a[i] + margin),
            Query::Near(Metric::Euclidean, _) => fill(out, |i| {
                let (gap, angle) = ((own - lengths[i]).abs(), 1.0 - a[i] - margin);
                let gap = gap - margin * (own + lengths[i]);
                let (gap, angle) =
                    (if gap < 0.0 { 0.0 } else { gap }, if angle < 0.0 { 0.0 } else { angle });
                -(gap * gap + 2.0 * own * lengths[i] * angle).sqrt()
            }),
            Query::CosAdd(_) => fill(out, |i| b[i] - a[i] + c[i] + 3.0 * margin),
            Query::CosMul(_) => {
                fill(out, |i| (high + b[i]) * (high + c[i]) / 2.0 / (low + a[i]).abs())
            }
        }
    }

    /// Rows whose bounds are below this cannot be among the best.
    #[inline(always)]
    fn bar(&self) -> f32 {
        self.best.bar() as f32
    }

    fn finish(self) -> Found {
        let distance = matches!(self.query, Query::Near(Metric::Euclidean, _));
        let factor = if distance { -1.0 } else { self.length.recip() };
        self.best.finish().into_iter().map(|(row, merit)| (row, merit * factor)).collect()
    }
}

#[inline(always)]
fn fill(out: &mut [f32; TILE], value: impl Fn(usize) -> f32) {
    for (place, it) in out.iter_mut().enumerate() {
        *it = value(place);
    }
}

struct Best {
    k: usize,
    items: Vec<(u32, f64)>,
}
impl Best {
    fn new(k: usize) -> Self {
        Self { k, items: Vec::new() }
    }
    fn bar(&self) -> f64 {
        if self.items.len() == self.k { self.items[self.k - 1].1 } else { f64::NEG_INFINITY }
    }
    fn offer(&mut self, row: u32, merit: f64) {
        let place = self.items.partition_point(|it| it.1 >= merit);
        self.items.insert(place, (row, merit));
        self.items.truncate(self.k);
    }
    fn finish(self) -> Found {
        self.items
    }
}
