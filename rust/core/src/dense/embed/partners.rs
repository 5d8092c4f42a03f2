//! The words that a word is paired with, as in "hot and cold" and "cold and hot".
//!
//! Such words share nearly all their contexts, although a writer names both just because they
//! differ. They are found by symmetric patterns (Davidov and Rappoport 2006): two words that stand
//! on either side of the same common word, in both orders. No list of conjunctions is needed.

use crate::Result;
use crate::dense::Embedding;
use crate::dense::vector::{add_scaled, rough_dot};
use crate::runtime::{Access, Buffer, Job, chunks};

/// So many of the commonest words can stand in the middle, and so can any dropped word.
const LINKS: u32 = 50;
/// Words are paired only if their ids fit in this many bits. Rarer ones seldom come in both orders.
const BITS: u32 = 15;
/// Tokens whose patterns are sorted together. A pair must come in both orders within so many.
const STRETCH: usize = 1 << 26;
/// As if each word also had this much weight of partners that are nowhere.
const DOUBT: f32 = 2.0;

/// Two words that come in both orders.
pub struct Pair {
    words: [usize; 2],
    /// Their uses in the rarer order, and in the commoner one.
    fewer: usize,
    more: usize,
}

/// In `stream`, `gap` stands for a dropped word, and higher ids for a line's end.
pub fn pairs(stream: &[u32], gap: u32, job: &Job) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    for stretch in chunks(0..stream.len(), STRETCH) {
        pairs.extend(symmetric(&stream[stretch], gap, job)?);
    }
    pairs.sort_unstable();
    let total = |links: &[(u32, usize, usize)]| Pair {
        words: [links[0].0 >> BITS, links[0].0 % (1 << BITS)].map(|id| id as usize),
        fewer: links.iter().map(|link| link.1).sum(),
        more: links.iter().map(|link| link.2).sum(),
    };
    Ok(pairs.chunk_by(|a, b| a.0 == b.0).map(total).collect())
}

/// Moves each word away from its partners in `draft`, in so far as they are nearer than its field.
/// A pair that nearly always has one order, such as "bread and butter", is a set phrase and no
/// contrast, and counts for little.
pub fn repel(
    vectors: &mut [f32],
    pairs: &[Pair],
    draft: &Embedding,
    fields: &[f32],
    strength: f32,
) -> Result<()> {
    let (dim, mut evidence) = (draft.dim, vec![DOUBT; 1 << BITS]);
    for pair in pairs {
        pair.words.iter().for_each(|&word| evidence[word] += (pair.fewer as f32).sqrt());
    }
    for &Pair { words: [first, second], fewer, more } in pairs {
        let weight = strength * (fewer as f32).sqrt() * fewer as f32 / more as f32;
        for (word, partner) in [(first, draft.row(second)?), (second, draft.row(first)?)] {
            let (own, cells) = (draft.row(word)?, word * dim..(word + 1) * dim);
            let excess = rough_dot(own, partner) - rough_dot(own, &fields[cells.clone()]);
            add_scaled(&mut vectors[cells], -weight * excess.max(0.0) / evidence[word], partner);
        }
    }
    Ok(())
}

/// For each link, the pairs around it with their counts in the rarer order and in the commoner.
fn symmetric(stream: &[u32], gap: u32, job: &Job) -> Result<Vec<(u32, usize, usize)>> {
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
            let forward = uses.len() - backward;
            (uses[0] >> 1, backward.min(forward), backward.max(forward))
        };
        let pairs = seen.chunk_by(|a, b| a >> 1 == b >> 1).map(count);
        Ok(Vec::from_iter(pairs.filter(|&(_, fewer, _)| fewer > 0)))
    };
    Ok(job.map(around, both_ways)?.concat())
}
