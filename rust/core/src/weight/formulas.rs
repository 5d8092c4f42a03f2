//! Every weight, as a function of one cell.

use serde::{Deserialize, Serialize};

use super::log::{ln_1p_ratio, ln_ratio};
use crate::{Result, ensure};

/// The smoothing that models use, which keeps rare contexts from dominating. See docs/weights.md.
pub const CONTEXT_POWER: f64 = 0.75;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Weight {
    Binary,
    Frequency,
    Log,
    Ratio,
    Pmi,
    Ppmi,
    Npmi,
    LocalMi,
    TScore,
    ZScore,
    LogLikelihood,
    ChiSquare,
    LogDice,
    TfIdf,
    LogEntropy,
}

/// A weight with its options, which belong to `pmi` and `ppmi`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weighting {
    pub name: Weight,
    pub context_power: f64,
    pub shift: f64,
    pub discount: bool,
}

impl Weighting {
    /// PPMI as models use it.
    pub const SMOOTHED_PPMI: Self =
        Self { context_power: CONTEXT_POWER, ..Self::plain(Weight::Ppmi) };

    /// The textbook formula.
    pub const fn plain(name: Weight) -> Self {
        Self { name, context_power: 1.0, shift: 1.0, discount: false }
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_pmi = matches!(self.name, Weight::Pmi | Weight::Ppmi);
        ensure!(
            is_pmi || *self == Self::plain(self.name),
            Input,
            "context_power, shift and discount belong to pmi and ppmi only"
        );
        ensure!(
            (0.0..=4.0).contains(&self.context_power),
            Input,
            "context_power must be from 0 to 4, for example 0.75"
        );
        ensure!(
            (1e-30..=1e30).contains(&self.shift),
            Input,
            "shift must be a positive number: its logarithm is subtracted"
        );
        Ok(())
    }

    pub(super) fn needs_marginals(&self) -> bool {
        !matches!(self.name, Weight::Binary | Weight::Frequency | Weight::Log | Weight::TfIdf)
    }

    /// Sets each of `out` from the cell at the same place in `row`.
    #[inline(always)]
    pub(super) fn apply(&self, row: &mut super::Row, out: &mut [f32]) {
        // Each formula gets a loop of its own, which vectorises.
        macro_rules! each {
            (|$cell:ident| $formula:expr) => {
                for (out, $cell) in out.iter_mut().zip(row.cells()) {
                    *out = $formula as f32;
                }
            };
        }
        let (width, stored) = (row.width as f64, row.observed.len() as f64);
        let floor = if self.name == Weight::Ppmi { 0.0 } else { f64::NEG_INFINITY };
        match self.name {
            Weight::Binary => out.fill(1.0),
            Weight::Frequency => each!(|cell| cell.count()),
            Weight::Log => each!(|cell| ln_1p_ratio(cell.count(), 1.0)),
            Weight::Ratio => each!(|cell| cell.ratio()),
            Weight::Pmi | Weight::Ppmi if self.discount => {
                each!(|cell| (cell.pmi(self.shift) * cell.discount()).max(floor))
            }
            Weight::Pmi | Weight::Ppmi => each!(|cell| cell.pmi(self.shift).max(floor)),
            Weight::Npmi => each!(|cell| if cell.o == cell.n {
                1.0
            } else {
                cell.pmi(1.0) / ln_ratio(cell.n, cell.o)
            }),
            Weight::LocalMi => each!(|cell| cell.count() * cell.pmi(1.0)),
            Weight::TScore => each!(|cell| cell.excess() * (cell.unit / cell.o).sqrt()),
            Weight::ZScore => {
                each!(|cell| cell.excess() * (cell.unit * cell.n / (cell.r * cell.c)).sqrt())
            }
            Weight::LogLikelihood => each!(|cell| cell.log_likelihood()),
            Weight::ChiSquare => each!(|cell| cell.chi_square()),
            Weight::LogDice => {
                each!(|cell| 14.0
                    + ln_ratio(2.0 * cell.o, cell.r + cell.c) * std::f64::consts::LOG2_E)
            }
            Weight::TfIdf => {
                let idf = ln_ratio(width, stored);
                each!(|cell| cell.count() * idf);
            }
            Weight::LogEntropy => {
                let global = if row.width == 1 {
                    1.0
                } else {
                    row.divergence_from_even() / ln_ratio(width, 1.0)
                };
                each!(|cell| ln_1p_ratio(cell.count(), 1.0) * global);
            }
        }
    }
}

/// A cell O with its row, column and grand totals R, C and N.
///
/// These are the exact numerators, in multiples of `unit`. Equal products of them round alike, so
/// where O * N = R * C the excess and the PMI are exactly 0.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub o: f64,
    pub r: f64,
    pub c: f64,
    pub n: f64,
    pub unit: f64,
    /// C and N after context distribution smoothing.
    pub smooth_c: f64,
    pub smooth_n: f64,
}

impl Cell {
    #[inline(always)]
    fn count(&self) -> f64 {
        self.o * self.unit
    }

    /// O/E
    #[inline(always)]
    fn ratio(&self) -> f64 {
        self.o * self.n / (self.r * self.c)
    }

    /// O - E
    #[inline(always)]
    fn excess(&self) -> f64 {
        (self.o * self.n - self.r * self.c) * (1.0 / self.n)
    }

    #[inline(always)]
    fn pmi(&self, shift: f64) -> f64 {
        ln_ratio(self.o * self.smooth_n, self.r * shift * self.smooth_c)
    }

    #[inline(always)]
    fn discount(&self) -> f64 {
        let (o, m) = (self.count(), self.r.min(self.c) * self.unit);
        o * m / ((o + 1.0) * (m + 1.0))
    }

    /// Every cell of the 2x2 table differs from its expectation by the excess, up or down.
    #[inline(always)]
    fn log_likelihood(&self) -> f64 {
        #[inline(always)]
        fn term(observed: f64, excess: f64) -> f64 {
            if observed > 0.0 { -observed * ln_1p_ratio(-excess, observed) } else { 0.0 }
        }
        let (Self { o, r, c, n, .. }, excess) = (*self, self.excess());
        let sum = o * self.pmi(1.0)
            + term(r - o, -excess)
            + term(c - o, -excess)
            + term(n - r - c + o, excess);
        (2.0 * self.unit * sum).copysign(excess)
    }

    /// Since ad - bc = N * (O - E).
    #[inline(always)]
    fn chi_square(&self) -> f64 {
        let (Self { r, c, n, .. }, excess) = (*self, self.excess());
        let margins = (r / n * (n - r)) * (c * (n - c));
        if margins > 0.0 { self.unit * n * n * excess * excess.abs() / margins } else { 0.0 }
    }
}
