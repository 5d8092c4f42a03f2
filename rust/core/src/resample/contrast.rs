//! How differently two sets of documents use a word, for many ways of dividing them at once.
//!
//! Each document is a vector of the word's contexts in it. With W the mean dot product of two
//! different documents on the same side and X that of two on different sides, the contrast is
//! (W - X) / (W + X). No document is paired with itself, so sparse or bursty counts do not push it
//! up from 0; it is 1 when the sides share no context.

use std::array::from_fn;

use super::background::Background;
use super::row::SplitRow;
use crate::Result;
use crate::runtime::Job;
use crate::runtime::cpu::vectorized;

/// Divisions that are worked out side by side.
pub(super) const LANES: usize = 64;
/// Columns that are summed in `f32` before the sums move to `f64`.
const RUN: usize = 64;

/// For each division, 1 if a document is on the first side and else 0.
pub(super) type Sides = [u8; LANES];

/// The documents' vectors, by column. Columns that only one document has add nothing, and go.
#[derive(Default)]
pub(super) struct Vectors {
    /// For each document: the sum of its counts, and its dot product with itself.
    documents: Vec<[f64; 2]>,
    scales: Vec<f32>,
    /// For each column: its number of cells, and their sum.
    columns: Vec<(usize, f32)>,
    cells: Vec<(u32, f32)>,
}

/// How much a context counts, given how many documents in effect have it beside the word, and its
/// observed over its expected count there. The same for every division, so shuffles stay fair.
#[inline(always)]
fn importance(documents: f32, ratio: f32, background: Background) -> f32 {
    let is_attested = documents / (documents + 5.0);
    let is_one_of_many = 30.0 / (documents + 30.0);
    let is_typical = ratio / (ratio + 2.0);
    let is_steady = 1.0 / (1.0 + 4.0 * documents * background.drift);
    is_attested * is_one_of_many * is_typical * is_steady
}

impl Vectors {
    /// The context `own` is left out, since how often a word is near itself follows its frequency.
    pub fn fill(&mut self, row: &SplitRow, own: Option<u32>, backgrounds: &[Background]) {
        let Self { documents, scales, columns, cells } = self;
        // A document that uses the word n times weighs as much as sqrt(n) that use it once.
        scales.clear();
        scales.extend(row.documents.iter().map(|&[_, uses]| (uses as f32).sqrt().recip()));
        let value = |&[place, count]: &[u32; 2]| count as f32 * scales[place as usize];
        documents.clear();
        documents.resize(scales.len(), [0.0; 2]);
        row.shares.iter().for_each(|it| documents[it[0] as usize][0] += f64::from(value(it)));
        let total = documents.iter().map(|it| it[0]).sum::<f64>() as f32;

        columns.clear();
        cells.clear();
        for (column, shares) in row.cells().filter(|it| it.1.len() > 1 && Some(it.0) != own) {
            let (sum, squares) =
                shares.iter().map(value).fold((0.0, 0.0), |(a, b), it| (a + it, b + it * it));
            let background = backgrounds[column as usize];
            let ratio = sum / (total * background.share);
            let weight = (importance(sum * sum / squares, ratio, background) / squares).sqrt();
            cells.extend(shares.iter().map(|share| {
                let cell = weight * value(share);
                documents[share[0] as usize][1] += f64::from(cell * cell);
                (share[0], cell)
            }));
            columns.push((shares.len(), weight * sum));
        }
    }

    /// The contrast of each division.
    pub fn contrasts(&self, sides: &[Sides], job: &Job) -> Result<[f32; LANES]> {
        vectorized(
            #[inline(always)]
            || {
                let [first_squares, second_squares, across] = self.products(sides, job)?;
                let ([mut mass, mut squares, mut own], mut all) = ([[0.0; LANES]; 3], [0.0; 3]);
                for (&[size, length], sides) in self.documents.iter().zip(sides) {
                    all = [all[0] + size, all[1] + size * size, all[2] + length];
                    for lane in 0..LANES {
                        let first = f64::from(sides[lane]);
                        mass[lane] += first * size;
                        squares[lane] += first * (size * size);
                        own[lane] += first * length;
                    }
                }
                Ok(from_fn(|lane| {
                    let (a, b) = (mass[lane], all[0] - mass[lane]);
                    let first = mean(first_squares[lane] - own[lane], a * a - squares[lane]);
                    let second = mean(
                        second_squares[lane] - (all[2] - own[lane]),
                        b * b - (all[1] - squares[lane]),
                    );
                    let (within, between) = ((first + second) / 2.0, mean(across[lane], a * b));
                    let both = within + between;
                    if both > 0.0 { ((within - between) / both) as f32 } else { 0.0 }
                }))
            },
        )
    }

    /// With A and B the sums of each side's vectors: A·A, B·B and A·B.
    #[inline(always)]
    fn products(&self, sides: &[Sides], job: &Job) -> Result<[[f64; LANES]; 3]> {
        let (mut products, mut cells) = ([[0.0; LANES]; 3], &self.cells[..]);
        for (index, run) in self.columns.chunks(RUN).enumerate() {
            if index % 64 == 63 {
                job.check()?;
            }
            let mut sums = [[0.0_f32; LANES]; 3];
            for &(count, total) in run {
                let mut first = [0.0_f32; LANES];
                for &(place, value) in cells.split_off(..count).expect("counted") {
                    for (sum, &side) in first.iter_mut().zip(&sides[place as usize]) {
                        *sum += f32::from(side) * value;
                    }
                }
                for (lane, a) in first.into_iter().enumerate() {
                    let b = total - a;
                    sums[0][lane] += a * a;
                    sums[1][lane] += b * b;
                    sums[2][lane] += a * b;
                }
            }
            let pairs = products.as_flattened_mut().iter_mut().zip(sums.as_flattened());
            pairs.for_each(|(product, &sum)| *product += f64::from(sum));
        }
        Ok(products)
    }
}

/// A sum of products over the number of pairs of contexts behind it. Without any pair, as where a
/// word stands alone on its lines, that number is 0 but for rounding.
#[inline(always)]
fn mean(products: f64, pairs: f64) -> f64 {
    if pairs > 1e-3 { products.max(0.0) / pairs } else { 0.0 }
}
