//! MinHash: two sketches agree in a place as often as a shingle of either text is in both.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::LEFT_OUT;
use super::text::{SHINGLE, Texts};
use crate::Result;
use crate::runtime::cpu::vectorized;
use crate::runtime::{Access, Buffer, Job};

const HASHES: usize = 32;
/// One for the whole text, and one for each two hashes.
pub(super) const BANDS: usize = 1 + HASHES / 2;
/// Texts that share half of all their shingles agree in fewer places once in 1,000 times.
const LEAST_AGREEING: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sketch {
    /// The low half of each least hash. The high half is nearly 0.
    least: [u16; HASHES],
    whole: u32,
    /// In words.
    pub length: u32,
    /// The words of a marked repost up to the end of `RT @name`. Its `length` includes them.
    pub preamble: u32,
}

impl Sketch {
    /// Each group has hashes of its own, so that a copy in another group hides none in this.
    #[inline(always)]
    fn new(words: &[u32], preamble: usize, group: u32, factors: &[u32; HASHES]) -> Self {
        let mut least = [u32::MAX; HASHES];
        for shingle in words.windows(SHINGLE) {
            let mix = |hash: u64, &word: &u32| {
                (hash.rotate_left(29) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            };
            let hash = (shingle.iter().fold(u64::from(group) + 1, mix) >> 32) as u32;
            for lane in 0..HASHES {
                least[lane] = least[lane].min(hash.wrapping_mul(factors[lane]));
            }
        }
        Self {
            least: least.map(|hash| hash as u16),
            whole: xxh3_64_with_seed(bytemuck::cast_slice(words), group.into()) as u32,
            length: (preamble + words.len()).try_into().unwrap_or(u32::MAX),
            preamble: preamble as u32,
        }
    }

    /// The words of the text itself.
    pub fn quoted(&self) -> u32 {
        self.length - self.preamble
    }

    pub fn key(&self, band: usize) -> u32 {
        let pairs: [u32; HASHES / 2] = bytemuck::cast(self.least);
        if band == 0 { self.whole } else { pairs[band - 1] }
    }

    pub fn resembles(&self, other: &Self) -> bool {
        self.least.iter().zip(&other.least).filter(|(a, b)| a == b).count() >= LEAST_AGREEING
    }
}

/// Each document's sketch. One that is left out has no words.
pub(super) fn sketches(texts: &Texts, groups: &[u32], job: &Job) -> Result<Buffer<Sketch>> {
    job.begin("sketching documents", groups.len() as u64);
    let factors = std::array::from_fn(|lane| xxh3_64_with_seed(b"", lane as u64) as u32 | 1);
    let block = |words: &mut Vec<u32>, documents: Range<usize>| {
        job.advance(documents.len() as u64);
        let mut found = Vec::with_capacity(documents.len());
        vectorized(
            #[inline(always)]
            || {
                for document in documents {
                    words.clear();
                    let counts = groups[document] != LEFT_OUT;
                    let preamble = if counts { texts.read_quoted(document, words) } else { 0 };
                    found.push(Sketch::new(words, preamble, groups[document], &factors));
                }
            },
        );
        Ok(found)
    };
    let mut all = job.buffer(Access::Random).expecting(groups.len());
    job.ordered_with(texts.blocks(), Vec::new, block, |found| all.extend(&found))?;
    Ok(all)
}
