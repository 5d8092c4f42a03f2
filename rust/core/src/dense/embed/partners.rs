//! The words that a word is paired with, as in "hot and cold" and "cold and hot".
//!
//! Such words share nearly all their contexts, although a writer names both just because they
//! differ. They are found by symmetric patterns (Davidov and Rappoport 2006): two words that stand
//! on either side of the same common word, in both orders. No list of conjunctions is needed.

use crate::Result;
use crate::dense::vector::add_scaled;
use crate::runtime::{Access, Buffer, Job, chunks};

/// So many of the commonest words can stand in the middle, and so can any dropped word.
const LINKS: u32 = 50;
/// Words are paired only if their ids fit in this many bits. Rarer ones seldom come in both orders.
const BITS: u32 = 15;
/// Tokens whose patterns are sorted together. A pair must come in both orders within so many.
const STRETCH: usize = 1 << 26;
/// As if each word also had this much weight of partners that are nowhere.
const DOUBT: f32 = 2.0;

/// What moves each of the first rows of `vectors` away from its partners: it loses this
/// `share` of their mean.
///
/// In `stream`, the number of rows stands for a dropped word, and higher ids for a line's end.
pub fn repulsion(
    stream: &[u32],
    vectors: &[f32],
    dim: usize,
    share: f32,
    job: &Job,
) -> Result<Buffer<f32>> {
    let words = vectors.len() / dim;
    let mut pairs = Vec::new();
    for stretch in chunks(0..stream.len(), STRETCH) {
        pairs.extend(symmetric(&stream[stretch], words as u32, job)?);
    }
    pairs.sort_unstable();
    let paired = words.min(1 << BITS);
    let (mut sums, mut weights) = (job.zeros(Access::Random, paired * dim)?, vec![DOUBT; paired]);
    for pair in pairs.chunk_by(|a, b| a.0 == b.0) {
        let weight = (pair.iter().map(|(_, count)| count).sum::<usize>() as f32).sqrt();
        let [first, second] = [pair[0].0 >> BITS, pair[0].0 % (1 << BITS)].map(|id| id as usize);
        for (word, other) in [(first, second), (second, first)] {
            add_scaled(&mut sums[word * dim..][..dim], weight, &vectors[other * dim..]);
            weights[word] += weight;
        }
    }
    for (sum, weight) in sums.chunks_mut(dim).zip(weights) {
        sum.iter_mut().for_each(|cell| *cell *= -share / weight);
    }
    Ok(sums)
}

/// For each link, the pairs around it with their count in the rarer of their two orders.
fn symmetric(stream: &[u32], gap: u32, job: &Job) -> Result<Vec<(u32, usize)>> {
    let mut around = Vec::from_iter((0..=LINKS).map(|_| job.buffer::<u32>(Access::Random)));
    let paired = LINKS..gap.min(1 << BITS);
    for run in chunks(2..stream.len(), 1 << 20) {
        job.check()?;
        for three in stream[run.start - 2..run.end].windows(3) {
            let (left, link, right) = (three[0], three[1], three[2]);
            if (link < LINKS || link == gap) && paired.contains(&left) && paired.contains(&right) {
                let pair = left.min(right) << BITS | left.max(right);
                around[link.min(LINKS) as usize].push(pair << 1 | u32::from(left < right))?;
            }
        }
    }
    let both_ways = |mut seen: Buffer<u32>| {
        seen.sort_unstable();
        let count = |uses: &[u32]| {
            let backward = uses.partition_point(|found| found % 2 == 0);
            (uses[0] >> 1, backward.min(uses.len() - backward))
        };
        let pairs = seen.chunk_by(|a, b| a >> 1 == b >> 1).map(count);
        Ok(Vec::from_iter(pairs.filter(|&(_, count)| count > 0)))
    };
    Ok(job.map(around, both_ways)?.concat())
}
