//! How differently two sets of documents use a word.
//!
//! Each context has a short vector for its meaning, and a document is the sum of the word's
//! contexts in it. The contrast is half the squared distance between the two sides' means, worked
//! out from pairs of different documents only, so sparse or bursty counts do not push it up from 0.

use std::ops::{AddAssign, Range};

use super::background::Background;
use super::row::SplitRow;
use crate::dense::vector::{add_scaled, rough_dot};
use crate::runtime::cpu::{prefetch, vectorized};

/// The length of a context's vector.
pub const DIMENSIONS: usize = 32;

pub type Meaning = [f32; DIMENSIONS];
/// Summed over documents: each one's weight, that squared, and its vector's squared length.
type Moments = [f64; 3];

/// A word's documents.
#[derive(Default)]
pub(super) struct Vectors {
    /// Each one's weighted sum of its contexts' distances from the word's mean.
    sums: Vec<Meaning>,
    moments: Vec<Moments>,
    /// Those of all documents together.
    all: Moments,
    scales: Vec<f32>,
}

/// The weight of a context that `documents` of `all` the word's documents have.
///
/// It is the same for every division, so shuffles stay fair.
#[inline(always)]
fn weight(documents: f32, all: f32, background: Background) -> f32 {
    let is_one_of_many = 1.0 / (1.0 + documents / (5.0 + 0.02 * all));
    let is_steady = 1.0 / (1.0 + (documents - 1.0) * background.drift);
    background.rarity * is_one_of_many * is_steady
}

impl Vectors {
    /// The context `own` is left out, since how often a word is near itself follows its frequency.
    pub fn fill(
        &mut self,
        row: &SplitRow,
        own: Option<u32>,
        backgrounds: &[Background],
        meanings: &[Meaning],
    ) {
        let Self { sums, moments, all, scales } = self;
        // A document that uses the word n times weighs as much as sqrt(n) that use it once.
        scales.clear();
        scales.extend(row.documents.iter().map(|&[_, uses]| (uses as f32).sqrt().recip()));
        sums.clear();
        sums.resize(scales.len(), [0.0; DIMENSIONS]);
        moments.clear();
        moments.resize(scales.len(), [0.0; 3]);
        vectorized(
            #[inline(always)]
            || {
                for (at, (column, shares)) in row.cells().enumerate() {
                    let later = *row.columns.get(at + 8).unwrap_or(&0) as usize;
                    (0..DIMENSIONS).step_by(16).for_each(|offset| {
                        prefetch(meanings.as_flattened(), later * DIMENSIONS + offset);
                    });
                    if Some(column) == own {
                        continue;
                    }
                    let weight = weight(
                        shares.len() as f32,
                        scales.len() as f32,
                        backgrounds[column as usize],
                    );
                    let meaning = meanings[column as usize];
                    for &[place, count] in shares {
                        let amount = weight * count as f32 * scales[place as usize];
                        moments[place as usize][0] += f64::from(amount);
                        add_scaled(&mut sums[place as usize], amount, &meaning);
                    }
                }
                let total = moments.iter().map(|own| own[0]).sum::<f64>().max(f64::MIN_POSITIVE);
                let whole = sums.iter().copied().fold([0.0; DIMENSIONS], plus);
                *all = [0.0; 3];
                for (sum, own) in sums.iter_mut().zip(moments) {
                    add_scaled(sum, (-own[0] / total) as f32, &whole);
                    *own = [own[0], own[0] * own[0], rough_dot(sum, sum).into()];
                    *all = plus(*all, *own);
                }
            },
        );
    }

    /// Appends, for each of `sides`, the contrast between those documents of `order` and the rest.
    ///
    /// A side that starts where the last did only adds to it, so a long series costs little more
    /// than one cut.
    pub fn contrasts(&self, order: &[u32], sides: &[Range<usize>], contrasts: &mut Vec<f32>) {
        vectorized(
            #[inline(always)]
            || {
                let (mut sum, mut first) = ([0.0; DIMENSIONS], [0.0; 3]);
                let (mut summed, mut contrast) = (0..0, 0.0);
                for side in sides {
                    if side.start != summed.start {
                        (sum, first) = ([0.0; DIMENSIONS], [0.0; 3]);
                        summed = side.start..side.start;
                    }
                    // Most words are missing from most groups of a long series.
                    if side.end > summed.end {
                        for &document in &order[summed.end..side.end] {
                            sum = plus(sum, self.sums[document as usize]);
                            first = plus(first, self.moments[document as usize]);
                        }
                        (summed.end, contrast) = (side.end, self.contrast(sum, first));
                    }
                    contrasts.push(contrast);
                }
            },
        );
    }

    /// `sum` is the first side's. Distances from the mean add up to 0, so the other's is minus it.
    #[inline(always)]
    fn contrast(&self, sum: Meaning, first: Moments) -> f32 {
        let length = f64::from(rough_dot(&sum, &sum));
        let (a, b) = (first[0], self.all[0] - first[0]);
        let pairs = [a * a - first[1], b * b - (self.all[1] - first[1])];
        let within =
            (length - first[2]) / pairs[0] + (length - (self.all[2] - first[2])) / pairs[1];
        // A side may lack two documents with any context, and then tells nothing.
        let is_known = pairs[0].min(pairs[1]) > 1e-12 * self.all[1];
        if is_known { (within / 2.0 + length / (a * b)) as f32 } else { 0.0 }
    }
}

/// By value, so that a running sum stays in registers.
#[inline(always)]
pub(super) fn plus<T: AddAssign + Copy, const N: usize>(mut a: [T; N], b: [T; N]) -> [T; N] {
    for place in 0..N {
        a[place] += b[place];
    }
    a
}
