//! Cutting a range into pieces.

use std::ops::{AddAssign, Range};

/// `range` in pieces of `size`.
pub fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let end = range.end;
    range.step_by(size.max(1)).map(move |start| start..end.min(start + size.max(1)))
}

/// `range` in pieces that end as soon as their items' `cost` adds up to `target`.
pub fn chunks_by_cost(
    range: Range<usize>,
    target: u64,
    cost: impl Fn(usize) -> u64,
) -> impl Iterator<Item = Range<usize>> {
    let mut next = range.start;
    std::iter::from_fn(move || {
        let (start, mut spent) = (next, 0);
        while next < range.end && spent < target.max(1) {
            spent += cost(next);
            next += 1;
        }
        (next > start).then_some(start..next)
    })
}

/// Replaces each length with where its piece starts if they lie end to end, and returns their sum.
#[inline]
pub fn lengths_to_starts<T: Copy + Default + AddAssign>(lengths: &mut [T]) -> T {
    let mut end = T::default();
    for length in lengths {
        let start = end;
        end += *length;
        *length = start;
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_cover_the_range() {
        assert_eq!(chunks(1..8, 3).collect::<Vec<_>>(), [1..4, 4..7, 7..8]);
        assert_eq!(chunks_by_cost(0..6, 4, |n| n as u64).collect::<Vec<_>>(), [0..4, 4..5, 5..6]);
    }
}
