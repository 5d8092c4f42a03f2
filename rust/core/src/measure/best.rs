//! The best `k` of many scored rows. Equal scores go to the lower row, and NaN comes last.

/// A row and its score.
#[derive(Clone, Copy)]
pub struct Hit {
    pub id: u32,
    pub score: f64,
}

#[derive(Clone)]
pub(crate) struct Best {
    k: usize,
    /// 1 if larger is better, and otherwise -1.
    sign: f64,
    /// Up to `2 * k` hits, in no order.
    hits: Vec<Hit>,
    /// The merit and the id of a hit that is known to be among `k` at least as good.
    bar: (f64, u32),
}

impl Best {
    pub fn new(k: usize, smallest_first: bool) -> Self {
        let sign = if smallest_first { -1.0 } else { 1.0 };
        Self { k, sign, hits: Vec::new(), bar: (f64::NEG_INFINITY, u32::MAX) }
    }

    /// An empty list that admits only what this one does.
    pub fn fork(&self) -> Self {
        Self { hits: Vec::new(), ..*self }
    }

    /// Larger is better.
    #[inline(always)]
    pub fn merit(&self, hit: Hit) -> f64 {
        let merit = self.sign * hit.score;
        if merit > f64::NEG_INFINITY { merit } else { f64::NEG_INFINITY }
    }

    /// A merit that `k` hits are known to reach.
    pub fn bar(&self) -> f64 {
        self.bar.0
    }

    /// False if none of these scores could be among the best. Compiles to vector comparisons.
    #[inline(always)]
    pub fn may_admit_any(&self, scores: &[f64]) -> bool {
        let (sign, bar) = (self.sign, self.bar.0);
        !scores.iter().fold(true, |all, score| all & (sign * score < bar))
    }

    /// Whether `hit` could be among the best.
    #[inline(always)]
    pub fn admits(&self, hit: Hit) -> bool {
        let merit = self.merit(hit);
        merit >= self.bar.0 && (merit > self.bar.0 || hit.id < self.bar.1)
    }

    #[inline(always)]
    pub fn offer(&mut self, hit: Hit) {
        if self.admits(hit) {
            self.hits.push(hit);
            if self.hits.len() == self.k || self.hits.len() / 2 >= self.k {
                self.trim();
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.hits.into_iter().for_each(|hit| self.offer(hit));
        self.trim();
    }

    /// The best hits, the very best first.
    pub fn finish(mut self) -> Vec<Hit> {
        self.trim();
        let mut hits = std::mem::take(&mut self.hits);
        hits.sort_unstable_by(|&a, &b| self.order(a, b));
        hits
    }

    /// The better hit is the lesser.
    pub fn order(&self, a: Hit, b: Hit) -> std::cmp::Ordering {
        self.merit(b).total_cmp(&self.merit(a)).then(a.id.cmp(&b.id))
    }

    /// Keeps only the best `k`, and raises the bar to the last of them.
    #[inline(never)]
    pub fn trim(&mut self) {
        if self.hits.len() >= self.k {
            let mut hits = std::mem::take(&mut self.hits);
            let last = *hits.select_nth_unstable_by(self.k - 1, |&a, &b| self.order(a, b)).1;
            hits.truncate(self.k);
            (self.bar, self.hits) = ((self.merit(last), last.id), hits);
        }
    }
}
