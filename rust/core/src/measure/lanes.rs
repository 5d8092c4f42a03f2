//! A row's rough cosines with hundreds of queries at once, in one pass over the row.
//!
//! A column that many of the queries have is a run of vector lanes, one for each query. Any other
//! column lists the few queries that have it. The pass is as fast as these weights can be read, so
//! they are rounded, and each cosine comes with a bound on its error.

use bytemuck::{Pod, Zeroable};

use super::profile::Profile;
use crate::Result;
use crate::runtime::cpu::{bit_mask, prefetch, set_bits, vectorized};
use crate::runtime::{Access, Buffer, Job};
use crate::storage::Row;

/// The most queries in a table.
pub(super) const LANES: usize = 512;
/// How many lanes are summed at a time, in registers.
const LINE: usize = 128;
/// The most queries that a column lists. Beyond that, lanes are quicker.
const FEW: usize = 32;
/// How many of a row's cells are sifted at a time.
pub(super) const STRETCH: usize = 256;
/// The relative error of a weight that is rounded to 16 bits.
const ROUNDING: f32 = 1.0 / 256.0;

/// One column's weight in each of `LINE` queries: the upper 16 bits of an `f32`, two to a word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u32; LINE / 2]);

/// An `f32` whose lowest bits have given way to the number of a lane.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Posting(u32);

impl Posting {
    #[inline(always)]
    fn new(lane: usize, weight: f32) -> Self {
        Self(weight.to_bits() & !(LANES as u32 - 1) | lane as u32)
    }

    #[inline(always)]
    fn lane(self) -> usize {
        self.0 as usize % LANES
    }

    #[inline(always)]
    fn weight(self) -> f32 {
        f32::from_bits(self.0)
    }
}

/// Where a column's weights are. A negative slot is the complement of the column's first line.
/// Any other is `start * SPAN + length` of its postings, and 0 if no query has the column.
type Slot = i32;
const SPAN: usize = 2 * FEW;

/// The queries, scaled to length 1, by column.
pub(super) struct Table {
    slots: Vec<Slot>,
    lines_per_column: usize,
    lines: Buffer<Line>,
    postings: Buffer<Posting>,
    has_negative: bool,
}

/// One thread's working memory, for a stretch of a row.
pub(super) struct Sifted {
    in_lines: [(Slot, f32); STRETCH],
    listed: [(Slot, f32); STRETCH],
    products: Vec<Posting>,
}

impl Sifted {
    pub fn new() -> Self {
        let (cells, products) = ([(0, 0.0); STRETCH], vec![Posting(0); (STRETCH + 1) * FEW]);
        Self { in_lines: cells, listed: cells, products }
    }
}

impl Table {
    pub fn new(queries: &[&Profile<'_>], width: usize, job: &Job) -> Result<Self> {
        let lines_per_column = queries.len().div_ceil(LINE);
        let few = FEW * (lines_per_column - 1) / (LANES / LINE - 1);
        let (mut slots, mut lines, mut postings) = (vec![0; width], 0, 0);
        for &column in queries.iter().flat_map(|query| query.cells.columns) {
            slots[column as usize] += 1;
        }
        for slot in slots.iter_mut().filter(|users| **users > 0) {
            let users = *slot as usize;
            if users <= few && postings < Slot::MAX as usize / SPAN {
                (*slot, postings) = ((postings * SPAN) as Slot, postings + users);
            } else {
                (*slot, lines) = (!(lines as Slot), lines + lines_per_column);
            }
        }
        let mut table = Self {
            slots,
            lines_per_column,
            lines: job.zeros(Access::Random, lines)?,
            postings: job.zeros(Access::Random, postings + FEW)?,
            has_negative: false,
        };
        queries.iter().enumerate().for_each(|(lane, query)| table.fill(lane, query));
        Ok(table)
    }

    fn fill(&mut self, lane: usize, query: &Profile<'_>) {
        let (lines, postings) = (&mut self.lines[..], &mut self.postings[..]);
        let scale = 1.0 / query.summary.squares.sqrt();
        for (column, weight) in query.cells.cells() {
            self.has_negative |= weight < 0.0;
            let (slot, weight) = (&mut self.slots[column as usize], f64::from(weight) * scale);
            if *slot < 0 {
                let rounded = ((weight as f32).to_bits() + 0x8000) >> 16;
                let Line(words) = &mut lines[!*slot as usize + lane / LINE];
                words[lane % (LINE / 2)] |= rounded << (lane % LINE / (LINE / 2) * 16);
            } else {
                let (start, length) = (*slot as usize / SPAN, *slot as usize % SPAN);
                postings[start + length] = Posting::new(lane, weight as f32);
                *slot += 1;
            }
        }
    }

    /// Calls `visit(lane, low, high)` for each query whose cosine with a row, of this Euclidean
    /// length, may reach the lane's bar. The cosine is between `low` and `high`.
    pub fn promising(
        &self,
        (cells, length): (Row<'_, f32>, f64),
        bars: &[f32; LANES],
        sifted: &mut Sifted,
        mut visit: impl FnMut(usize, f32, f32),
    ) {
        vectorized(
            #[inline(always)]
            || {
                // The error is relative to the sum of the terms' sizes. That is the cosine itself
                // if no term is negative, and in any case at most 1. The 1% beyond `ROUNDING` covers
                // its square and the scaling. A posting loses only 2^-13, its lane's bits twice.
                let error = 1.01 * ROUNDING + cells.values.len() as f32 * f32::EPSILON;
                let negative = cells.values.iter().fold(false, |any, &weight| any | (weight < 0.0));
                let (mut products, mut scale) = ([0.0; LANES], 0.0);
                let (relative, absolute) = if (1e-20..1e20).contains(&length) {
                    self.add_products(cells, sifted, &mut products);
                    scale = (1.0 / length) as f32;
                    if negative || self.has_negative { (0.0, error) } else { (error, 1e-9) }
                } else {
                    // Sums in `f32` might overflow or vanish, so nothing is known.
                    (0.0, if length > 0.0 { 2.0 } else { 0.0 })
                };
                let bound = |product: f32, sign: f32| {
                    product * scale * (1.0 + sign * relative) + sign * absolute
                };
                for first in (0..self.lines_per_column * LINE).step_by(64) {
                    let (products, bars) = (&products[first..][..64], &bars[first..][..64]);
                    let mut margins = [0.0; 64];
                    for lane in 0..64 {
                        margins[lane] = bound(products[lane], 1.0) - bars[lane];
                    }
                    for lane in set_bits(bit_mask(&margins, |margin| margin >= 0.0)) {
                        let product = products[lane];
                        visit(first + lane, bound(product, -1.0), bound(product, 1.0));
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn add_products(&self, cells: Row<'_, f32>, sifted: &mut Sifted, sums: &mut [f32; LANES]) {
        let (slots, Sifted { in_lines, listed, products }) = (&self.slots[..], sifted);
        for (columns, weights) in cells.columns.chunks(STRETCH).zip(cells.values.chunks(STRETCH)) {
            expect_more(columns, weights);
            let (mut common, mut rare) = (0, 0);
            for (&column, &weight) in columns.iter().zip(weights) {
                let slot = slots[column as usize];
                in_lines[common % STRETCH] = (slot, weight);
                listed[rare % STRETCH] = (slot, weight);
                common += usize::from(slot < 0);
                rare += usize::from(slot > 0);
            }
            self.add_lines(&in_lines[..common], sums);
            self.add_postings(&listed[..rare], products, sums);
        }
    }

    #[inline(always)]
    fn add_lines(&self, cells: &[(Slot, f32)], sums: &mut [f32; LANES]) {
        let lines = &self.lines[..];
        for (line, sums) in
            sums.as_chunks_mut::<LINE>().0[..self.lines_per_column].iter_mut().enumerate()
        {
            let [mut lower, mut upper]: [[f32; LINE / 2]; 2] = bytemuck::cast(*sums);
            for &(slot, weight) in cells {
                let Line(words) = &lines[!slot as usize + line];
                for lane in 0..LINE / 2 {
                    lower[lane] += weight * f32::from_bits(words[lane] << 16);
                    upper[lane] += weight * f32::from_bits(words[lane] & 0xffff_0000);
                }
            }
            *sums = bytemuck::cast([lower, upper]);
        }
    }

    /// A loop over each column's postings would be mispredicted every time. So `FEW` of them are
    /// always multiplied, the next column's overwrite the excess, and one loop adds them all up.
    #[inline(always)]
    fn add_postings(
        &self,
        cells: &[(Slot, f32)],
        products: &mut [Posting],
        sums: &mut [f32; LANES],
    ) {
        const GROUP: usize = 8;
        let (postings, mut made) = (&self.postings[..], 0);
        for &(slot, weight) in cells {
            let own: [Posting; FEW] =
                *postings[slot as usize / SPAN..].first_chunk().expect("padded");
            let products = &mut products[made..][..FEW];
            for place in 0..FEW {
                products[place] = Posting::new(own[place].lane(), weight * own[place].weight());
            }
            made += slot as usize % SPAN;
        }
        products[made..][..GROUP].fill(Posting(0));
        for group in products[..made + GROUP - 1].as_chunks::<GROUP>().0 {
            for product in group {
                sums[product.lane()] += product.weight();
            }
        }
    }
}

/// Asks for the cells that follow a stretch, in its row or the next.
#[inline(always)]
pub(super) fn expect_more(columns: &[u32], weights: &[f32]) {
    for place in (0..columns.len()).step_by(16) {
        prefetch(columns, place + 2 * STRETCH);
        prefetch(weights, place + 2 * STRETCH);
    }
}
