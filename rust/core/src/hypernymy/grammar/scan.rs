//! Putting one question to every token of a line, with vector instructions.

use std::ops::Range;

use super::line::{Line, Place};
use super::word::Word;
use crate::corpus::type_of;
use crate::runtime::cpu::{bit_mask, set_bits, vectorized};

const BLOCK: usize = 64;

/// A word, with the two before it and the two after.
pub type Around = [Word; 5];

impl Line<'_> {
    /// Passes on each place for which `signs` is not 0, in order, with those signs.
    ///
    /// `signs` and all that it calls must be marked `#[inline(always)]`.
    #[inline(always)]
    pub fn scan(&self, signs: impl Fn(Around) -> u16, mut each: impl FnMut(Place, u16)) {
        self.in_blocks(0..self.tokens.len(), signs, [u16::MAX], |first, found, [any]| {
            set_bits(any).for_each(|at| each((first + at) as Place, found[at]));
        });
    }

    /// Sets `places[i]` to the places in `among` that pass test `i`.
    ///
    /// `tests` must be marked as for [`scan`](Self::scan).
    #[inline(always)]
    pub fn list<const N: usize>(
        &self,
        among: Range<usize>,
        tests: impl Fn(Around) -> [bool; N],
        places: &mut [Vec<Place>; N],
    ) {
        places.iter_mut().for_each(Vec::clear);
        self.in_blocks(
            among,
            #[inline(always)]
            |around| {
                let passed = tests(around);
                (0..N).fold(0, |signs, test| signs | u16::from(passed[test]) << test)
            },
            std::array::from_fn(|test| 1 << test),
            |first, _, passing: [u64; N]| {
                for (places, bits) in places.iter_mut().zip(passing) {
                    places.extend(set_bits(bits).map(|at| (first + at) as Place));
                }
            },
        );
    }

    /// Passes on each block's first place, its tokens' signs, and which have any of each of `wanted`.
    #[inline(always)]
    fn in_blocks<const N: usize>(
        &self,
        among: Range<usize>,
        signs: impl Fn(Around) -> u16,
        wanted: [u16; N],
        mut each: impl FnMut(usize, &[u16; BLOCK], [u64; N]),
    ) {
        for first in among.clone().step_by(BLOCK) {
            let mut words = [Word::EDGE; BLOCK + 4];
            let (start, end) = (first.saturating_sub(2), self.tokens.len().min(first + BLOCK + 2));
            for (word, &token) in
                words[start + 2 - first..].iter_mut().zip(&self.tokens[start..end])
            {
                *word = self.words[type_of(token)];
            }
            let inside = u64::MAX >> (BLOCK - BLOCK.min(among.end - first));
            let (found, masks) = vectorized(
                #[inline(always)]
                || {
                    // The loop vectorises only if its results are plainly apart from what it reads.
                    let (mut found, mut masks) = ([0; BLOCK], [0; N]);
                    for at in 0..BLOCK {
                        let word = |step: usize| words[at + step];
                        found[at] = signs([word(0), word(1), word(2), word(3), word(4)]);
                    }
                    for index in 0..N {
                        masks[index] = inside & bit_mask(&found, |own| own & wanted[index] != 0);
                    }
                    (found, masks)
                },
            );
            each(first, &found, masks);
        }
    }
}
