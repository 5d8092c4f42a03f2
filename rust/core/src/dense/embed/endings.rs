//! Sharing evidence among the forms of a word, in any language that changes its words' endings.
//!
//! Two words that begin alike differ by a pair of endings, such as `-ed` and `-ing`. Where many
//! such words have similar vectors, the pair is a rule of the language, and their mean difference
//! is what the rule means (after Soricut and Och 2015). `walked` plus that difference is then a
//! second estimate of `walking`. `corn` and `corner` fit a rule too, but their vectors do not.

use hashbrown::HashMap;

use crate::Result;
use crate::dense::vector::{add_scaled, rough_dot};
use crate::runtime::{Access, Buffer, Job};
use crate::storage::Strings;
use crate::words::Vocabulary;

/// In characters.
const SHORTEST_STEM: usize = 3;
const LONGEST_ENDING: usize = 5;
/// Only this many of the commonest words with a stem are paired, which keeps the work linear.
const MOST_FORMS: usize = 40;
/// The fewest pairs that make a rule.
const FEWEST_PAIRS: usize = 6;
/// A rule counts half if this share of the words follow it. Inflections are followed by far more,
/// and most derivations, whose meaning is less sure, by fewer.
const PRODUCTIVE: f32 = 5e-4;
/// The least mean cosine of a rule's pairs, and the mean at which it counts in full.
const RULE_COSINE: f32 = 0.08;
const SURE_COSINE: f32 = 0.3;
/// A pair follows a rule if its cosine reaches the first, and with the rule's mean the second.
const PAIR_COSINE: f32 = 0.08;
const JOINT_COSINE: f32 = 0.35;
/// A rule's difference is overstated, so that forms which share evidence still stay apart.
const STRETCH: f32 = 2.5;

/// Two words, by id.
type Pair = [usize; 2];

/// For each of the first rows of `names`, the mean of its estimates from its other forms.
/// Each mean here counts a few zeros besides, so that little evidence has little effect.
/// `vectors` have unit length.
pub fn shared(names: &Vocabulary, vectors: &[f32], dim: usize, job: &Job) -> Result<Buffer<f32>> {
    let (words, row) = (vectors.len() / dim, |word: usize| &vectors[word * dim..][..dim]);
    let frequencies = names.frequencies().all()?;
    let mut sums = job.zeros(Access::Random, vectors.len())?;
    let mut estimates = vec![1.0; words];
    let judge = |mut pairs: Vec<Pair>| {
        let cosines = Vec::from_iter(pairs.iter().map(|&[a, b]| rough_dot(row(a), row(b))));
        let mean = cosines.iter().sum::<f32>() / (pairs.len() + 3) as f32;
        let (mut cosines, least) = (cosines.into_iter(), PAIR_COSINE.max(JOINT_COSINE - mean));
        pairs.retain(|_| cosines.next().is_some_and(|cosine| mean > RULE_COSINE && cosine > least));
        let count = pairs.len() as f32;
        let (mut difference, share) = (vec![0.0; dim], STRETCH / (count + 2.0));
        for &[from, to] in &pairs {
            add_scaled(&mut difference, share, row(to));
            add_scaled(&mut difference, -share, row(from));
        }
        let trust = (mean / SURE_COSINE).sqrt() * count / (count + PRODUCTIVE * words as f32);
        Ok((pairs, difference, trust))
    };
    let rules = pairs_by_endings(names.words(), words, job)?;
    job.ordered(rules, judge, |(pairs, difference, trust)| {
        for (word, other, sign) in pairs.iter().flat_map(|&[a, b]| [(b, a, 1.0), (a, b, -1.0)]) {
            // The commoner form has more to give.
            let [own, others] = [word, other].map(|form| frequencies[form] as f32);
            let weight = trust * (2.0 * others / (own + others)).powf(0.25);
            add_scaled(&mut sums[word * dim..][..dim], weight, row(other));
            add_scaled(&mut sums[word * dim..][..dim], weight * sign, &difference);
            estimates[word] += weight;
        }
        Ok(())
    })?;
    for (sum, count) in sums.chunks_mut(dim).zip(estimates) {
        sum.iter_mut().for_each(|cell| *cell /= count);
    }
    Ok(sums)
}

/// The pairs among the first `words` that begin alike, grouped by the endings that they differ in.
fn pairs_by_endings(names: &Strings, words: usize, job: &Job) -> Result<Vec<Vec<Pair>>> {
    let mut splits = Vec::new();
    for (word, name) in names.iter().enumerate().take(words) {
        if !name.contains(char::is_numeric) {
            let cuts = Vec::from_iter(name.char_indices().map(|(at, _)| at).chain([name.len()]));
            let first = SHORTEST_STEM.max(cuts.len().saturating_sub(LONGEST_ENDING + 1));
            splits.extend(cuts.iter().skip(first).map(|&at| (&name[..at], word, &name[at..])));
        }
    }
    splits.sort_unstable();
    let mut numbers = HashMap::new();
    let mut pairs = Vec::new();
    for forms in splits.chunk_by(|a, b| a.0 == b.0).filter(|forms| forms.len() > 1) {
        job.check()?;
        let mut seen: Vec<(u32, u32, Option<char>)> = Vec::new();
        for &(_, word, ending) in forms.iter().take(MOST_FORMS) {
            let next = numbers.len() as u32;
            let own = (*numbers.entry(ending).or_insert(next), word as u32, ending.chars().next());
            // Endings that begin alike belong to a longer stem.
            for &other in seen.iter().filter(|other| other.2 != own.2) {
                let (first, second) = (own.min(other), own.max(other));
                pairs.push(([first.0, second.0], [first.1, second.1]));
            }
            seen.push(own);
        }
    }
    pairs.sort_unstable();
    let rules = pairs.chunk_by(|a, b| a.0 == b.0).filter(|rule| rule.len() >= FEWEST_PAIRS);
    Ok(rules
        .map(|rule| rule.iter().map(|(_, pair)| pair.map(|id| id as usize)).collect())
        .collect())
}
