//! One query of a dense search: its exact score for a row, and a cheap upper bound on that.

use super::Metric;
use super::vector::{cosine, distance};
use crate::measure::analogy::{EPSILON, cos_add, cos_mul};
use crate::measure::{Best, Hit};

/// Candidates whose bounds are worked out at once.
pub(super) const TILE: usize = 512;

/// What to look for. The numbers are rows of the search's `probes`.
#[derive(Clone, Copy)]
pub enum Query {
    Near(Metric, u32),
    /// a is to b as c is to what? The cosine with `b - a + c`, each at unit length.
    CosAdd([u32; 3]),
    CosMul([u32; 3]),
}

impl Query {
    pub(super) fn probes(&self) -> &[u32] {
        match self {
            Self::Near(_, probe) => std::slice::from_ref(probe),
            Self::CosAdd(probes) | Self::CosMul(probes) => probes,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Probe<'a> {
    pub vector: &'a [f32],
    pub length: f64,
    /// Its row in the matrix of rough cosines.
    pub slot: usize,
}

/// One query on its way through the candidates. Larger merits are better.
pub(super) struct Pending<'a> {
    pub query: Query,
    probes: [Probe<'a>; 3],
    /// For 3CosAdd, the length of `b - a + c`.
    length: f64,
    pub best: Best,
}

impl<'a> Pending<'a> {
    pub fn new(query: Query, probes: [Probe<'a>; 3], k: usize) -> Option<Self> {
        let [a, b, c] = probes;
        let length = if let Query::CosAdd(_) = query {
            let between = |u: Probe, v: Probe| cosine(u.vector, v.vector, u.length * v.length);
            (3.0 + 2.0 * (between(b, c) - between(a, b) - between(a, c))).max(1e-12).sqrt()
        } else {
            1.0
        };
        let filled = probes[..query.probes().len()].iter().all(|probe| probe.length > 0.0);
        filled.then(|| Self { query, probes, length, best: Best::new(k, false) })
    }

    #[inline(always)]
    pub fn merit(&self, row: &[f32], length: f64) -> f64 {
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
            Query::CosAdd(_) => cos_add([a, b, c]),
            _ => cos_mul([a, b, c], true),
        }
    }

    /// Upper bounds on the merits, given cosines that are right to within `margin`.
    #[inline(always)]
    pub fn bound(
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
    pub fn bar(&self) -> f32 {
        self.best.bar() as f32
    }

    pub fn finish(self) -> Vec<Hit> {
        let distance = matches!(self.query, Query::Near(Metric::Euclidean, _));
        let factor = if distance { -1.0 } else { self.length.recip() };
        self.best.finish().into_iter().map(|hit| Hit { score: hit.score * factor, ..hit }).collect()
    }
}

#[inline(always)]
fn fill(out: &mut [f32; TILE], value: impl Fn(usize) -> f32) {
    for (place, cell) in out.iter_mut().enumerate() {
        *cell = value(place);
    }
}
