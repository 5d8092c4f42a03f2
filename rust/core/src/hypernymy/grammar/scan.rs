//! Putting one question to every token of a line, with vector instructions.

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
        for first in (0..self.tokens.len()).step_by(BLOCK) {
            let mut words = [Word::EDGE; BLOCK + 4];
            let (start, end) = (first.saturating_sub(2), self.tokens.len().min(first + BLOCK + 2));
            for (word, &token) in
                words[start + 2 - first..].iter_mut().zip(&self.tokens[start..end])
            {
                *word = self.words[type_of(token)];
            }
            let mut found = [0; BLOCK];
            let any = vectorized(
                #[inline(always)]
                || {
                    for at in 0..BLOCK {
                        let word = |step: usize| words[at + step];
                        found[at] = signs([word(0), word(1), word(2), word(3), word(4)]);
                    }
                    bit_mask(&found, |signs| signs != 0)
                },
            );
            let inside = u64::MAX >> (BLOCK - BLOCK.min(self.tokens.len() - first));
            set_bits(any & inside).for_each(|at| each((first + at) as Place, found[at]));
        }
    }

    /// Sets `places` to those that pass a `test`, which is marked as for [`scan`](Self::scan).
    #[inline(always)]
    pub fn list(&self, test: impl Fn(Around) -> bool, places: &mut Vec<Place>) {
        places.clear();
        self.scan(
            #[inline(always)]
            |around| test(around).into(),
            |place, _| places.push(place),
        );
    }
}
