//! A set of a corpus's types, and the scan for their tokens.

use crate::corpus::type_of;
use crate::runtime::cpu::{bit_mask, vectorized};

/// Up to this many types, comparing every token with each is quicker than looking it up.
const FEW: usize = 8;

pub enum TypeSet {
    Few(Vec<u32>),
    /// A bit for each type, and then a word of zeros for all later types.
    Many(Vec<u32>),
}

impl TypeSet {
    pub fn new(types: &[u32]) -> Self {
        if types.len() <= FEW {
            return Self::Few(types.to_vec());
        }
        let mut bits = vec![0; types.iter().fold(0, |last, &id| last.max(id)) as usize / 32 + 2];
        types.iter().for_each(|&id| bits[id as usize / 32] |= 1 << (id % 32));
        Self::Many(bits)
    }

    pub fn members(&self) -> Vec<u32> {
        match self {
            Self::Few(types) => types.clone(),
            Self::Many(bits) => (0..32 * bits.len() as u32).filter(|&id| self.has(id)).collect(),
        }
    }

    #[inline(always)]
    pub fn has(&self, token: u32) -> bool {
        match self {
            Self::Few(types) => types.contains(&(type_of(token) as u32)),
            Self::Many(bits) => has_bit(bits, token),
        }
    }

    pub fn is_few(&self) -> bool {
        matches!(self, Self::Few(_))
    }

    /// How many of the tokens are in the set.
    pub fn count(&self, tokens: &[u32]) -> usize {
        let mut masks = vec![u64::MAX; tokens.len().div_ceil(64)];
        self.narrow(tokens, &mut masks);
        masks.iter().map(|mask| mask.count_ones() as usize).sum()
    }

    /// `masks` have a bit for each token, or more. Clears all but those of tokens in the set.
    pub fn narrow(&self, tokens: &[u32], masks: &mut [u64]) {
        let (blocks, rest) = tokens.as_chunks::<64>();
        vectorized(
            #[inline(always)]
            || {
                for (block, mask) in blocks.iter().zip(&mut *masks).filter(|(_, mask)| **mask != 0)
                {
                    let mut members = 0;
                    match self {
                        Self::Few(types) => {
                            for &id in types {
                                members |= bit_mask(block, |token| type_of(token) as u32 == id);
                            }
                        }
                        // Ruling this out takes the bounds check out of the loop.
                        Self::Many(bits) if bits.is_empty() => {}
                        Self::Many(bits) => members = bit_mask(block, |token| has_bit(bits, token)),
                    }
                    *mask &= members;
                }
            },
        );
        let mut last =
            rest.iter().rev().fold(0, |mask, &token| mask << 1 | u64::from(self.has(token)));
        masks.iter_mut().skip(blocks.len()).for_each(|mask| *mask &= std::mem::take(&mut last));
    }
}

/// Clamping, unlike a bounds check, lets the look-ups compile to vector gathers.
#[inline(always)]
fn has_bit(bits: &[u32], token: u32) -> bool {
    bits[(type_of(token) / 32).min(bits.len() - 1)] >> (token % 32) & 1 != 0
}
