//! Bands of ranks, which bound APinc for a row without putting its shared features in order.
//!
//! A band's width grows as the root of its ranks, so rows have few bands and yet, on a long row,
//! precision changes little within one.

use super::formula::precision;

/// The band of a rank. Band `b` holds the ranks above `(2b)²`, up to `(2b + 2)²`.
#[inline(always)]
pub(super) fn of(rank: u32) -> usize {
    (f64::from(rank - 1).sqrt() / 2.0) as usize
}

/// How many bands a row with this many cells has.
#[inline(always)]
pub(super) fn count(cells: usize) -> usize {
    of(cells.max(1) as u32) + 1
}

/// At least the sum of precision times relevance, given each band's `[shared, their relevance]`.
///
/// Precision is highest if a band's shared features come first, and then at the last of them.
#[inline(always)]
pub(super) fn bound(bands: &[[f32; 2]]) -> f64 {
    let (mut so_far, mut sum) = (0.0, 0.0);
    for (band, &[shared, relevance]) in (0_u32..).zip(bands) {
        so_far += f64::from(shared);
        let rank = f64::from(4 * band * band) + f64::from(shared.max(1.0));
        // Each addition to `relevance` may have rounded down.
        sum += precision(so_far, rank) * f64::from(relevance * (1.0 + shared * f32::EPSILON));
    }
    sum
}
