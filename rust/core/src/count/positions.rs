//! Where each word occurs: a counting sort of a stream's positions.
//!
//! The stream is cut into parts that are sorted on their own. That lets threads work apart, and
//! keeps a position within 32 bits however long the stream is.

use std::ops::Range;

use crate::Result;
use crate::runtime::cpu::{self, LANES};
use crate::runtime::{Access, Buffer, Job, chunks};

/// How many positions ahead the stream is prefetched. A position takes a few nanoseconds and a cache
/// miss hundreds, so a short distance doubles the time. Lists of positions have this much slack.
pub const AHEAD: usize = 128;
/// Tokens between checks for interruption.
const PIECE: usize = 1 << 22;

/// A part of the stream, and how often each word occurs in it.
pub struct Part {
    span: Range<usize>,
    /// How many of the part's tokens have a lower id than each word, and than the number of words.
    before: Buffer<u32>,
}

impl Part {
    /// Cuts the stream into parts of at most `longest` tokens. Ids from `words` up are passed over.
    pub fn split(stream: &[u32], words: usize, longest: usize, job: &Job) -> Result<Vec<Self>> {
        // Every row visits every part, so parts must be long for the number of words.
        let length = stream.len().div_ceil(job.threads()).max(16 * words).max(1 << 17).min(longest);
        job.map(chunks(0..stream.len(), length), |span| {
            let mut before =
                job.zeros::<u32>(Access::Random, words + 2 + super::stream::MAX_PAD)?;
            let counts = &mut before[1..];
            for piece in stream[span.clone()].chunks(PIECE) {
                job.check()?;
                piece.iter().for_each(|&id| counts[id as usize] += 1);
            }
            let mut sum = 0;
            for count in counts {
                sum += *count;
                *count = sum;
            }
            Ok(Self { span, before })
        })
    }

    /// How many tokens these words have in the part.
    pub fn frequency(&self, words: Range<usize>) -> u64 {
        (self.before[words.end] - self.before[words.start]).into()
    }

    /// Lists the positions of these words.
    pub fn sort(&self, stream: &[u32], words: Range<usize>, job: &Job) -> Result<Positions<'_>> {
        let first = self.before[words.start];
        let mut offsets =
            job.zeros(Access::Random, self.frequency(words.clone()) as usize + AHEAD)?;
        let mut next = job.zeros(Access::Random, words.len())?;
        next.iter_mut()
            .zip(&self.before[words.clone()])
            .for_each(|(next, before)| *next = before - first);

        const GROUP: usize = 1 << 11;
        let (stream, mut found) = (&stream[self.span.clone()], Vec::new());
        let (lowest, count) = (words.start as u32, words.len() as u32);
        for (index, group) in stream.chunks(GROUP).enumerate() {
            if index % (PIECE / GROUP) == 0 {
                job.check()?;
            }
            // Picking out the words first costs no branch.
            cpu::list_matches(group, |id| id.wrapping_sub(lowest) < count, &mut found);
            let (slots, next) = (&mut *offsets, &mut *next);
            for &place in &found {
                let next = &mut next[(group[place as usize] - lowest) as usize];
                // A word's next cache line is fetched while this one is filled.
                cpu::prefetch(slots, *next as usize + LANES);
                (slots[*next as usize], *next) = ((index * GROUP) as u32 + place, *next + 1);
            }
        }
        Ok(Positions { part: self, first, offsets })
    }
}

/// The positions of a range of words in one part.
pub struct Positions<'a> {
    part: &'a Part,
    first: u32,
    offsets: Buffer<u32>,
}

impl Positions<'_> {
    /// The position in the stream that offsets count from.
    pub fn base(&self) -> usize {
        self.part.span.start
    }

    /// The offsets of this word and then of all later ones, and how many are this word's.
    #[inline]
    pub fn from(&self, word: usize) -> (&[u32], usize) {
        let start = self.part.before[word] - self.first;
        (&self.offsets[start as usize..], self.part.frequency(word..word + 1) as usize)
    }
}
