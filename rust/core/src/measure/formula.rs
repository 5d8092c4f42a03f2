//! The definition of every measure. Scoring, search and explanations all evaluate these.

use serde::{Deserialize, Serialize};

use Name::*;

macro_rules! names {
    ($($name:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Name { $($name),* }

        impl Name {
            pub const ALL: &[Self] = &[$($name),*];

            /// Calls `work(self)`, compiled once for each name, so that no loop in it need branch.
            #[inline(always)]
            pub(super) fn specialize(self, mut work: impl FnMut(Self)) {
                match self { $($name => work($name)),* }
            }
        }
    };
}
names! {
    WeedsPrec, WeedsRec, ClarkeDe, Invcl, Lin, BalPrec, CosWeeds, Apinc, ApincPotts, Balapinc,
    BalapincPotts, Slqs, Apsyn, Cosine, Euclidean, Jaccard, Dice, JensenShannon, Skew
}

#[derive(Clone, Copy, Deserialize)]
pub struct Measure {
    pub name: Name,
    /// How many of a word's strongest features `slqs` and `apsyn` look at.
    pub top: Option<u32>,
}

/// The side of a pair that a row stands on.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Narrower,
    Broader,
}

impl Role {
    /// `(u, v)`, given what belongs to the row in this role and to the other.
    #[inline(always)]
    pub(super) fn arrange<T>(self, own: T, other: T) -> (T, T) {
        if self == Self::Narrower { (own, other) } else { (other, own) }
    }
}

/// What a formula knows of a whole row. It covers the cells that the measure sees.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub count: f64,
    pub total: f64,
    pub squares: f64,
    /// The median entropy of the strongest features' columns. Worked out for `slqs` only.
    pub generality: f64,
}

/// One context of one row.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub weight: f64,
    pub row_total: f64,
}

impl Cell {
    pub fn share(self) -> f64 {
        self.weight / self.row_total
    }
}

/// Two rows, as a formula sees them.
///
/// An implementation may work a sum out for many pairs at once. So a term captures nothing, and
/// a formula asks for the same sums in the same order whatever their values.
pub(super) trait Pair {
    /// The sum of `term(u, v)` over the shared contexts.
    fn sum(&self, term: impl Fn(Cell, Cell) -> f64) -> f64;

    /// The sum over the shared features of [`precision`] in `u` times [`relevance`] in `v`.
    fn precision_sum(&self) -> f64;

    /// The sum of `term(rank in u, rank in v)` over the features in both rows' `top`.
    fn rank_sum(&self, top: u32, term: impl Fn(f64, f64) -> f64) -> f64;

    /// The sum of `term(p, q)` over all contexts, with both rows scaled to sum to 1.
    ///
    /// The term must scale with its arguments: then a row's unshared contexts count as one.
    #[inline(always)]
    fn divergence(&self, u: &Summary, v: &Summary, term: impl Fn(f64, f64) -> f64 + Copy) -> f64 {
        let shared = self.sum(move |u, v| term(u.share(), v.share()));
        let only_u = 1.0 - self.sum(|u, _| u.weight) / u.total;
        let only_v = 1.0 - self.sum(|_, v| v.weight) / v.total;
        (shared + (term(only_u, 0.0) + term(0.0, only_v))).max(0.0)
    }
}

/// The share of `u`'s features, down to this rank, that `v` has too.
#[inline(always)]
pub(super) fn precision(shared_so_far: f64, rank: f64) -> f64 {
    shared_so_far / rank
}

/// Near 1 for `v`'s strongest feature and near 0 for its weakest.
#[inline(always)]
pub(super) fn relevance(rank: f64, v: &Summary) -> f64 {
    1.0 - rank * (1.0 / (v.count + 1.0))
}

impl Measure {
    #[inline(always)]
    pub(super) fn score(self, pair: &impl Pair, u: &Summary, v: &Summary) -> f64 {
        if (u.count == 0.0 || v.count == 0.0) && self.name != Euclidean {
            return if matches!(self.name, JensenShannon | Skew | Slqs) { f64::NAN } else { 0.0 };
        }
        let least = || pair.sum(|u, v| if u.weight < v.weight { u.weight } else { v.weight });
        let weeds_prec = || pair.sum(|u, _| u.weight) / u.total;
        let lin = || pair.sum(|u, v| u.weight + v.weight) / (u.total + v.total);
        let cosine = || pair.sum(|u, v| u.weight * v.weight) / (u.squares * v.squares).sqrt();
        let score = match self.name {
            WeedsPrec => weeds_prec(),
            WeedsRec => pair.sum(|_, v| v.weight) / v.total,
            ClarkeDe => least() / u.total,
            Invcl => {
                let least = least();
                (least / u.total * (1.0 - least / v.total)).sqrt()
            }
            Lin => lin(),
            BalPrec => (lin() * weeds_prec()).sqrt(),
            CosWeeds => (cosine() * weeds_prec()).sqrt(),
            Apinc => pair.precision_sum() / u.count,
            ApincPotts => pair.precision_sum() / v.count,
            Balapinc => (lin() * pair.precision_sum() / u.count).sqrt(),
            BalapincPotts => (lin() * pair.precision_sum() / v.count).sqrt(),
            Slqs if v.generality == 0.0 => f64::NAN,
            Slqs => 1.0 - u.generality / v.generality,
            Apsyn => pair.rank_sum(self.top(), |u, v| 2.0 / (u + v)),
            Cosine => cosine().clamp(-1.0, 1.0),
            Euclidean => {
                let only_u = u.squares - pair.sum(|u, _| u.weight * u.weight);
                let only_v = v.squares - pair.sum(|_, v| v.weight * v.weight);
                (pair.sum(|u, v| (u.weight - v.weight).powi(2)) + (only_u + only_v)).sqrt()
            }
            Jaccard => {
                let least = least();
                least / (u.total + v.total - least)
            }
            Dice => 2.0 * least() / (u.total + v.total),
            JensenShannon => pair.divergence(u, v, |p, q| {
                let mean = (p + q) / 2.0;
                (relative_entropy(p, mean) + relative_entropy(q, mean)) / 2.0
            }),
            Skew => pair.divergence(u, v, |p, q| relative_entropy(p, q + 0.01 * (p - q))),
        };
        // An empty sum is -0.
        score + 0.0
    }

    pub(super) fn top(self) -> u32 {
        self.top.unwrap_or(if self.name == Slqs { 50 } else { 100 })
    }
}

fn relative_entropy(p: f64, q: f64) -> f64 {
    if p > 0.0 { p * (p / q).ln() } else { 0.0 }
}

impl Name {
    /// Whether smaller is closer.
    pub fn is_distance(self) -> bool {
        matches!(self, Euclidean | JensenShannon | Skew)
    }

    /// Whether the measure sees a cell. Most see only features: the weights above 0.
    #[inline(always)]
    pub(super) fn sees(self, weight: f32) -> bool {
        weight > 0.0 || self.is_signed()
    }

    #[inline(always)]
    pub(super) fn is_signed(self) -> bool {
        matches!(self, Cosine | Euclidean)
    }

    /// Whether the formula looks at the weights or the ranks of the row in this role. If it does
    /// not, that row is quicker to hold. `true` is always safe.
    pub(super) fn reads_cells(self, role: Role) -> bool {
        self != if role == Role::Narrower { WeedsRec } else { WeedsPrec }
    }

    pub(super) fn uses_ranks(self) -> bool {
        self.uses_precision() || self == Apsyn
    }

    pub(super) fn uses_precision(self) -> bool {
        matches!(self, Apinc | ApincPotts | Balapinc | BalapincPotts)
    }

    /// Whether sums of terms give the score, and tell if the rows share a context.
    pub(super) fn is_settled_by_sums(self) -> bool {
        !self.uses_ranks() && self != Slqs
    }

    /// The measures that explain this one context by context: itself, if it is a sum.
    pub fn parts(self) -> Vec<Self> {
        match self {
            Invcl => vec![ClarkeDe],
            BalPrec => vec![WeedsPrec, Lin],
            CosWeeds => vec![WeedsPrec],
            Balapinc => vec![Apinc, Lin],
            BalapincPotts => vec![ApincPotts, Lin],
            Jaccard => vec![Dice],
            Slqs | Euclidean => vec![],
            sum => vec![sum],
        }
    }
}
