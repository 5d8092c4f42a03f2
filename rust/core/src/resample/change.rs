//! Each word's change in use, beside what shuffling its documents gives.
//!
//! A shuffle deals out only the documents that have the word, and each side keeps its number of
//! them. So a word that has merely become commoner or rarer looks like its own shuffles.

use std::ops::Range;

use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Deserialize;

use super::background::backgrounds;
use super::contrast::{Meaning, Vectors};
use super::index::{Index, Occurrences};
use super::row::Splitter;
use crate::runtime::Job;
use crate::{Result, ensure};

/// The most documents of one group that are looked at for a word.
const MOST_DOCUMENTS: usize = 2000;
/// About the most occurrences that are looked at, though a document always gets [`LEAST_EACH`].
const MOST_OCCURRENCES: usize = 40_000;
const LEAST_EACH: usize = 16;
/// The least noise, so that a frequent word's trifling change does not count.
const FLOOR: f32 = 1e-4;

/// A series of groups of documents. Each cut between two groups divides them into two sides.
#[derive(Deserialize)]
pub struct Design {
    /// The first document of each group but the first.
    pub cuts: Vec<u32>,
    /// What a word needs on both sides of a cut.
    pub min_count: u64,
    pub min_documents: usize,
    pub shuffles: usize,
    pub seed: u64,
}

/// What was found for one word.
pub struct Change {
    /// For each group: the word's occurrences, and the documents that have it.
    pub sizes: Vec<[u64; 2]>,
    /// For each cut: the contrast less the shuffles' mean, and its noise.
    /// NaN where the word is too rare.
    pub effects: Vec<[f32; 2]>,
    /// The cut with the highest score.
    pub cut: Option<u32>,
    /// That score, and then each shuffle's. Empty if there is no such cut.
    pub scores: Vec<f32>,
}

#[derive(Default)]
struct Workspace {
    sample: Occurrences,
    splitter: Splitter,
    vectors: Vectors,
}

impl Index {
    /// The change of every word. `meanings` has a vector of length 1 for each context.
    pub fn changes(&self, design: &Design, meanings: &[Meaning], job: &Job) -> Result<Vec<Change>> {
        ensure!(design.min_documents >= 2, Input, "min_documents must be at least 2");
        ensure!(meanings.len() == self.contexts.len(), Input, "give a vector for each context");
        ensure!(design.cuts.is_sorted(), Input, "cuts must be in order");
        ensure!(
            (19..10_000).contains(&design.shuffles),
            Input,
            "shuffles must be from 19 to 9,999"
        );
        let background = backgrounds(self, &design.cuts, job)?;
        let words: Vec<_> = (0..self.words.len() as u32).collect();
        job.begin("shuffling documents", words.len() as u64);

        let work = |space: &mut Workspace, word: u32, found: &Occurrences| {
            let groups = design.groups(found);
            let size = |group: &Range<usize>| {
                let counts = found.documents[group.clone()].iter().map(|it| it.1.len() as u64);
                [counts.sum(), group.len() as u64]
            };
            let sizes: Vec<_> = groups.iter().map(size).collect();
            let effects = vec![[f32::NAN; 2]; design.cuts.len()];
            let cuts: Vec<_> = (0..effects.len()).filter(|&it| design.allows(&sizes, it)).collect();
            let mut change = Change { sizes, effects, cut: None, scores: Vec::new() };
            if !cuts.is_empty() {
                let ends = sample(found, &groups, &mut space.sample);
                space.splitter.split(self, &space.sample, job)?;
                let own = self.contexts.words().position(self.words.words().get(word as usize));
                space.vectors.fill(&space.splitter.row, own, &background, meanings);
                let ends: Vec<_> = cuts.iter().map(|&cut| ends[cut]).collect();
                let contrasts = design.contrasts(space, word, &ends, job)?;
                for (at, (cut, end)) in cuts.into_iter().zip(&ends).enumerate() {
                    let own: Vec<_> = contrasts[at..].iter().step_by(ends.len()).copied().collect();
                    change.add(cut, [*end, space.sample.documents.len() - end], &own);
                }
                change.center();
            }
            Ok(change)
        };
        self.map_words(&words, Workspace::default, work, job)
    }
}

impl Design {
    /// Which of a word's documents each group has.
    fn groups(&self, found: &Occurrences) -> Vec<Range<usize>> {
        let place = |&cut: &u32| found.documents.partition_point(|it| it.0 < cut);
        let (ends, mut start) = (self.cuts.iter().map(place).chain([found.documents.len()]), 0);
        ends.map(|end| std::mem::replace(&mut start, end)..end).collect()
    }

    fn allows(&self, sizes: &[[u64; 2]], cut: usize) -> bool {
        [&sizes[..=cut], &sizes[cut + 1..]].iter().all(|side| {
            let sum = |index: usize| side.iter().map(|size| size[index]).sum::<u64>();
            sum(0) >= self.min_count && sum(1) >= self.min_documents as u64
        })
    }

    /// The contrast at each of `ends`: for the documents in order, and then for each shuffle.
    fn contrasts(
        &self,
        space: &Workspace,
        word: u32,
        ends: &[usize],
        job: &Job,
    ) -> Result<Vec<f32>> {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&word.to_le_bytes(), self.seed);
        let (mut random, mut contrasts) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
        let mut order = Vec::from_iter(0..space.sample.documents.len() as u32);
        for shuffle in 0..=self.shuffles {
            if shuffle % 64 == 63 {
                job.check()?;
            }
            space.vectors.contrasts(&order, ends, &mut contrasts);
            deal(&mut order, ends[ends.len() - 1], &mut random);
        }
        Ok(contrasts)
    }
}

impl Change {
    /// Scores a cut's contrasts, each against the other shuffles, and keeps the highest so far.
    fn add(&mut self, cut: usize, documents: [usize; 2], contrasts: &[f32]) {
        let (shuffled, count) = (&contrasts[1..], contrasts.len() as f32 - 1.0);
        let mean = shuffled.iter().sum::<f32>() / count;
        let squares: f32 = shuffled.iter().map(|it| (it - mean).powi(2)).sum();
        let (effect, variance) = (contrasts[0] - mean, squares / (count - 1.0));
        // Few documents give long tails, which a standard deviation alone understates.
        let caution = 1.0 + documents.iter().map(|&it| 1.0 / it as f32).sum::<f32>().sqrt();
        let noise = |variance: f32| (variance.max(0.0) * caution * caution + FLOOR * FLOOR).sqrt();
        let score = |effect: f32, variance: f32| effect / noise(variance);

        self.effects[cut] = [effect, noise(variance)];
        self.scores.resize(contrasts.len(), f32::NEG_INFINITY);
        if score(effect, variance) > self.scores[0] {
            (self.scores[0], self.cut) = (score(effect, variance), Some(cut as u32));
        }
        for (best, contrast) in self.scores[1..].iter_mut().zip(shuffled) {
            let effect = (contrast - mean) * count / (count - 1.0);
            *best = best.max(score(effect, (squares - effect * (contrast - mean)) / (count - 2.0)));
        }
    }

    /// Makes chance as likely to give a score above 0 as below, although a rare word's contrasts
    /// are skewed and the highest of many cuts is high.
    fn center(&mut self) {
        let mut scores = self.scores.clone();
        scores.sort_unstable_by(f32::total_cmp);
        let median = (scores[(scores.len() - 1) / 2] + scores[scores.len() / 2]) / 2.0;
        self.scores.iter_mut().for_each(|score| *score -= median);
    }
}

/// Thins a frequent word's occurrences evenly, and returns where each group's documents end.
fn sample(found: &Occurrences, groups: &[Range<usize>], sample: &mut Occurrences) -> Vec<usize> {
    fn evenly(range: Range<usize>, most: usize) -> impl Iterator<Item = usize> {
        let (all, kept) = (range.len(), range.len().min(most));
        (0..kept).map(move |at| range.start + if all == kept { at } else { at * all / kept })
    }
    let most = (2 * MOST_DOCUMENTS / groups.len()).max(MOST_DOCUMENTS / 8);
    let documents: usize = groups.iter().map(|group| group.len().min(most)).sum();
    let each = (MOST_OCCURRENCES / documents).max(LEAST_EACH);
    sample.positions.clear();
    sample.documents.clear();
    let take = |group: &Range<usize>| {
        for (document, places) in evenly(group.clone(), most).map(|at| &found.documents[at]) {
            let start = sample.positions.len();
            sample.positions.extend(evenly(places.clone(), each).map(|at| found.positions[at]));
            sample.documents.push((*document, start..sample.positions.len()));
        }
        sample.documents.len()
    };
    groups.iter().map(take).collect()
}

/// Shuffles as far as the `first` places. The order of the others never matters.
fn deal(order: &mut [u32], first: usize, random: &mut impl RngCore) {
    for place in 0..first {
        // Scaling without rejection needs no branch, and is biased by only `order.len()` in 2^32.
        let step = (u64::from(random.next_u32()) * (order.len() - place) as u64) >> 32;
        order.swap(place, place + step as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_contrast_is_scored_against_the_other_shuffles() {
        let contrasts = [0.9, 0.1, -0.3, 0.4, 0.0, 0.25];
        let effects = vec![[0.0; 2]];
        let mut change = Change { sizes: Vec::new(), effects, cut: None, scores: Vec::new() };
        change.add(0, [8, 8], &contrasts);
        for (own, score) in change.scores.iter().enumerate() {
            let others: Vec<_> = (1..6).filter(|&it| it != own).map(|it| contrasts[it]).collect();
            let count = others.len() as f32;
            let mean = others.iter().sum::<f32>() / count;
            let variance = others.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / (count - 1.0);
            assert!((score - (contrasts[own] - mean) / (1.5 * variance.sqrt())).abs() < 1e-4);
        }
        change.scores = vec![7.0, 1.0, 4.0, 2.0];
        change.center();
        assert_eq!(change.scores, [4.0, -2.0, 1.0, -1.0]);
    }

    #[test]
    fn a_frequent_word_is_thinned_evenly() {
        let (mut found, mut kept) = (Occurrences::default(), Occurrences::default());
        found.positions.extend(0..128 * 6500);
        found.documents.extend((0..6500).map(|it| (it as u32, 128 * it..128 * (it + 1))));
        assert_eq!(sample(&found, &[0..6000, 6000..6500], &mut kept), [2000, 2500]);
        assert_eq!([1, 1999, 2001].map(|it| kept.documents[it].0), [3, 5997, 6001]);
        assert_eq!((kept.positions.len(), kept.positions[17]), (40_000, 3 * 128 + 8));
        assert_eq!(sample(&found, &[0..50, 50..100], &mut kept), [50, 100]);
        assert_eq!(kept.positions.len(), 12_800);
    }
}
