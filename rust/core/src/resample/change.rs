//! Each word's change in use, beside what shuffling its documents gives.
//!
//! A shuffle deals out only the documents that have the word, and each side keeps its number of
//! them. So a word that has merely become commoner or rarer looks like its own shuffles.

use std::ops::Range;

use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::background::backgrounds;
use super::contrast::{Meaning, Vectors, plus};
use super::design::Design;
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

/// How one group uses a word. With n its count in a unit of length l: the sum of n, the units that
/// have it, and the sums of n² and n l.
pub type Usage = [f64; 4];

/// What was found for one word.
pub struct Change {
    /// For each group.
    pub usage: Vec<Usage>,
    /// For each division: the contrast less the shuffles' mean, and its noise.
    /// NaN where the word is too rare.
    pub effects: Vec<[f32; 2]>,
    /// The division with the highest score.
    pub cut: Option<u32>,
    /// That score, and then each shuffle's. Empty if there is no such division.
    pub scores: Vec<f32>,
}

#[derive(Default)]
struct Workspace {
    by_unit: Occurrences,
    sample: Occurrences,
    splitter: Splitter,
    vectors: Vectors,
}

impl Index {
    /// The change of each of `words`, which must be in increasing order, and each unit's length.
    ///
    /// `meanings` has a vector of length 1 for each context.
    pub fn changes(
        &self,
        design: &Design,
        words: &[u32],
        meanings: &[Meaning],
        job: &Job,
    ) -> Result<(Vec<Change>, Vec<f64>)> {
        design.check()?;
        ensure!(meanings.len() == self.contexts.len(), Input, "give a vector for each context");
        let (background, lengths) = backgrounds(self, design, job)?;
        job.begin("shuffling documents", words.len() as u64);

        let work = |space: &mut Workspace, word: u32, found: &Occurrences| {
            join_units(found, &self.units, &mut space.by_unit);
            let found = &space.by_unit;
            let groups = design.groups(&found.documents, |(unit, _)| *unit);
            let add = |sums: Usage, (unit, places): &(u32, Range<usize>)| {
                let n = places.len() as f64;
                plus(sums, [n, 1.0, n * n, n * lengths[*unit as usize]])
            };
            let usage_in =
                |own: &Range<usize>| found.documents[own.clone()].iter().fold([0.0; 4], add);
            let usage = Vec::from_iter(groups.iter().map(usage_in));
            let effects = vec![[f32::NAN; 2]; design.divisions().count()];
            let mut cuts = Vec::from_iter(design.divisions().enumerate());
            let all = usage.iter().copied().fold([0.0; 4], plus);
            cuts.retain(|(_, side)| design.allows(&usage[side.clone()], all));
            let mut change = Change { usage, effects, cut: None, scores: Vec::new() };
            if !cuts.is_empty() {
                let bounds = sample(found, &groups, &mut space.sample);
                space.splitter.split(self, &space.sample, job)?;
                let name = self.words.words().get(word as usize);
                let own = self.contexts.words().position(name);
                space.vectors.fill(&space.splitter.row, own, &background, meanings);
                let sides = Vec::from_iter(
                    cuts.iter().map(|(_, side)| bounds[side.start]..bounds[side.end]),
                );
                let contrasts = design.contrasts(space, name, &sides, job)?;
                for (at, ((cut, _), side)) in cuts.iter().zip(&sides).enumerate() {
                    let own = Vec::from_iter(contrasts[at..].iter().step_by(sides.len()).copied());
                    change.add(*cut, [side.len(), space.sample.documents.len() - side.len()], &own);
                }
                change.center();
            }
            Ok(change)
        };
        Ok((self.map_words(words, Workspace::default, work, job)?, lengths))
    }
}

impl Design {
    /// Whether a word is common enough both in the groups of one side and in the rest of `all`.
    fn allows(&self, side: &[Usage], all: Usage) -> bool {
        let own = side.iter().copied().fold([0.0; 4], plus);
        let least = |at: usize| own[at].min(all[at] - own[at]);
        least(0) >= self.min_count as f64 && least(1) >= self.min_documents as f64
    }

    /// The contrast of each of `sides`: for the documents in order, and then for each shuffle.
    fn contrasts(
        &self,
        space: &Workspace,
        word: &str,
        sides: &[Range<usize>],
        job: &Job,
    ) -> Result<Vec<f32>> {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(word.as_bytes(), self.seed);
        let (mut random, mut contrasts) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
        let mut order = Vec::from_iter(0..space.sample.documents.len() as u32);
        for shuffle in 0..=self.shuffles {
            if shuffle % 64 == 63 {
                job.check()?;
            }
            space.vectors.contrasts(&order, sides, &mut contrasts);
            deal(&mut order, sides[sides.len() - 1].end, &mut random);
        }
        Ok(contrasts)
    }
}

impl Change {
    /// Scores a cut's contrasts, each against the other shuffles, and keeps the highest so far.
    fn add(&mut self, cut: usize, documents: [usize; 2], contrasts: &[f32]) {
        let (shuffled, count) = (&contrasts[1..], contrasts.len() as f32 - 1.0);
        let mean = shuffled.iter().sum::<f32>() / count;
        let squares: f32 = shuffled.iter().map(|value| (value - mean).powi(2)).sum();
        let (effect, variance) = (contrasts[0] - mean, squares / (count - 1.0));
        // Few documents give long tails, which a standard deviation alone understates.
        let caution = 1.0 + documents.iter().map(|&side| 1.0 / side as f32).sum::<f32>().sqrt();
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

/// Lists a word's occurrences unit by unit, instead of document by document.
fn join_units(found: &Occurrences, units: &[u32], joined: &mut Occurrences) {
    let Occurrences { spans, documents } = joined;
    documents.clear();
    documents
        .extend(found.documents.iter().map(|(id, places)| (units[*id as usize], places.clone())));
    documents.sort_by_key(|(unit, _)| *unit);
    spans.clear();
    for (_, places) in documents.iter_mut() {
        spans.extend(&found.spans[places.clone()]);
        *places = spans.len() - places.len()..spans.len();
    }
    documents.dedup_by(|(unit, places), (earlier, all)| {
        all.end = if unit == earlier { places.end } else { all.end };
        unit == earlier
    });
}

/// Thins a frequent word's occurrences evenly, and returns the bounds of the groups' documents.
fn sample(found: &Occurrences, groups: &[Range<usize>], sample: &mut Occurrences) -> Vec<usize> {
    fn evenly(range: Range<usize>, most: usize) -> impl Iterator<Item = usize> {
        let (all, kept) = (range.len(), range.len().min(most));
        (0..kept).map(move |at| range.start + if all == kept { at } else { at * all / kept })
    }
    let most = (2 * MOST_DOCUMENTS / groups.len()).max(MOST_DOCUMENTS / 8);
    let documents: usize = groups.iter().map(|group| group.len().min(most)).sum();
    let each = (MOST_OCCURRENCES / documents).max(LEAST_EACH);
    sample.spans.clear();
    sample.documents.clear();
    let take = |group: &Range<usize>| {
        for (document, places) in evenly(group.clone(), most).map(|at| &found.documents[at]) {
            let start = sample.spans.len();
            sample.spans.extend(evenly(places.clone(), each).map(|at| found.spans[at]));
            sample.documents.push((*document, start..sample.spans.len()));
        }
        sample.documents.len()
    };
    [0].into_iter().chain(groups.iter().map(take)).collect()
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
    use crate::count::Slots;

    #[test]
    fn each_contrast_is_scored_against_the_other_shuffles() {
        let contrasts = [0.9, 0.1, -0.3, 0.4, 0.0, 0.25];
        let effects = vec![[0.0; 2]];
        let mut change = Change { usage: Vec::new(), effects, cut: None, scores: Vec::new() };
        change.add(0, [8, 8], &contrasts);
        for (own, score) in change.scores.iter().enumerate() {
            let others: Vec<_> = (1..6).filter(|&at| at != own).map(|at| contrasts[at]).collect();
            let count = others.len() as f32;
            let mean = others.iter().sum::<f32>() / count;
            let variance =
                others.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / (count - 1.0);
            assert!((score - (contrasts[own] - mean) / (1.5 * variance.sqrt())).abs() < 1e-4);
        }
        change.scores = vec![7.0, 1.0, 4.0, 2.0];
        change.center();
        assert_eq!(change.scores, [4.0, -2.0, 1.0, -1.0]);
    }

    #[test]
    fn a_frequent_word_is_thinned_evenly() {
        let (mut found, mut kept) = (Occurrences::default(), Occurrences::default());
        found.spans.extend((0..128 * 6500).map(|position| Slots::new(position, 1)));
        found.documents.extend((0..6500).map(|at| (at as u32, 128 * at..128 * (at + 1))));
        assert_eq!(sample(&found, &[0..6000, 6000..6500], &mut kept), [0, 2000, 2500]);
        assert_eq!([1, 1999, 2001].map(|at| kept.documents[at].0), [3, 5997, 6001]);
        assert_eq!((kept.spans.len(), kept.spans[17].range().start), (40_000, 3 * 128 + 8));
        assert_eq!(sample(&found, &[0..50, 50..100], &mut kept), [0, 50, 100]);
        assert_eq!(kept.spans.len(), 12_800);
    }
}
