//! How differently two sets of documents use a word, for many ways of dividing them at once.
//!
//! Each context has a short vector for its meaning, and a document is the sum of the word's
//! contexts in it. The contrast is half the squared distance between the two sides' means, worked
//! out from pairs of different documents only, so sparse or bursty counts do not push it up from 0.

use std::array::from_fn;

use super::background::Background;
use super::row::SplitRow;
use crate::runtime::cpu::{prefetch, vectorized};

/// The length of a context's vector.
pub const DIMENSIONS: usize = 32;
/// Divisions that are worked out side by side.
pub(super) const LANES: usize = 64;

pub type Meaning = [f32; DIMENSIONS];
/// For each division, 1 if a document is on the first side and else 0.
pub(super) type Sides = [u8; LANES];

/// A word's documents.
#[derive(Default)]
pub(super) struct Vectors {
    /// Each one's weighted sum of its contexts' distances from the word's mean.
    sums: Vec<Meaning>,
    /// Each one's total weight, and its sum's dot product with itself.
    sizes: Vec<[f32; 2]>,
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
        let Self { sums, sizes, scales } = self;
        // A document that uses the word n times weighs as much as sqrt(n) that use it once.
        scales.clear();
        scales.extend(row.documents.iter().map(|&[_, uses]| (uses as f32).sqrt().recip()));
        sums.clear();
        sums.resize(scales.len(), [0.0; DIMENSIONS]);
        sizes.clear();
        sizes.resize(scales.len(), [0.0; 2]);
        vectorized(
            #[inline(always)]
            || {
                for (at, (column, shares)) in row.cells().enumerate() {
                    let later = *row.columns.get(at + 8).unwrap_or(&0) as usize;
                    (0..DIMENSIONS).step_by(16).for_each(|it| {
                        prefetch(meanings.as_flattened(), later * DIMENSIONS + it);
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
                        sizes[place as usize][0] += amount;
                        add(&mut sums[place as usize], amount, &meaning);
                    }
                }
                let total = sizes.iter().map(|it| it[0]).sum::<f32>().max(f32::MIN_POSITIVE);
                let mut all = [0.0; DIMENSIONS];
                sums.iter().for_each(|sum| add(&mut all, 1.0, sum));
                for (sum, [size, own]) in sums.iter_mut().zip(sizes) {
                    add(sum, -*size / total, &all);
                    *own = sum.iter().map(|it| it * it).sum();
                }
            },
        );
    }

    /// The contrast of each division.
    pub fn contrasts(&self, sides: &[Sides]) -> [f32; LANES] {
        vectorized(
            #[inline(always)]
            || {
                let lengths = self.lengths(sides);
                let ([mut mass, mut squares, mut own], mut all) = ([[0.0; LANES]; 3], [0.0; 3]);
                for (sizes, sides) in self.sizes.iter().zip(sides) {
                    let [size, length] = sizes.map(f64::from);
                    all = [all[0] + size, all[1] + size * size, all[2] + length];
                    for lane in 0..LANES {
                        let first = f64::from(sides[lane]);
                        mass[lane] += first * size;
                        squares[lane] += first * (size * size);
                        own[lane] += first * length;
                    }
                }
                // Distances from the mean add up to 0, so one side's sum is minus the other's.
                from_fn(|lane| {
                    let (a, b, length) =
                        (mass[lane], all[0] - mass[lane], f64::from(lengths[lane]));
                    let pairs = [a * a - squares[lane], b * b - (all[1] - squares[lane])];
                    let within = (length - own[lane]) / pairs[0]
                        + (length - (all[2] - own[lane])) / pairs[1];
                    // A side may lack two documents with any context, and then tells nothing.
                    let is_known = pairs[0].min(pairs[1]) > 1e-12 * all[1];
                    if is_known { (within / 2.0 + length / (a * b)) as f32 } else { 0.0 }
                })
            },
        )
    }

    /// The squared length of the first side's sum.
    #[inline(always)]
    fn lengths(&self, sides: &[Sides]) -> [f32; LANES] {
        let mut lengths = [0.0; LANES];
        for dimension in 0..DIMENSIONS {
            let mut totals = [0.0_f32; LANES];
            for (sum, sides) in self.sums.iter().zip(sides) {
                let value = sum[dimension];
                for lane in 0..LANES {
                    totals[lane] += f32::from(sides[lane]) * value;
                }
            }
            for lane in 0..LANES {
                lengths[lane] += totals[lane] * totals[lane];
            }
        }
        lengths
    }
}

#[inline(always)]
fn add(sums: &mut Meaning, amount: f32, values: &Meaning) {
    for dimension in 0..DIMENSIONS {
        sums[dimension] += amount * values[dimension];
    }
}
