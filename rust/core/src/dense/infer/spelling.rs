//! Finding the words that are spelt like a given one, by the runs of letters that they share.

use hashbrown::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::Result;
use crate::runtime::{Job, chunks};
use crate::storage::Strings;

/// The lengths of a run, in characters. Each end of the word counts as one.
const LENGTHS: std::ops::RangeInclusive<usize> = 3..=6;
/// Only the start of a longer word is looked at.
const LONGEST_WORD: usize = 40;
/// A run that more words have says too little to be worth following up.
const MOST_HOLDERS: usize = 500;
/// How many words are found.
const ALIKE: usize = 40;
/// As if each word were also spelt this much like a word that is nowhere.
const DOUBT: f32 = 0.3;

/// An index of runs. Each is weighted by its rarity, as in TF-IDF.
pub struct Spellings {
    /// Where each run's words are in `holders`.
    runs: HashMap<u64, (u32, u32)>,
    holders: Vec<u32>,
    /// One over the length of each word's vector of runs.
    scales: Vec<f32>,
}

/// The hashes of a word's distinct runs, whatever its case.
fn runs_of(word: &str) -> Vec<u64> {
    let word = format!("<{:.LONGEST_WORD$}>", word.to_lowercase());
    let cuts = Vec::from_iter(word.char_indices().map(|(at, _)| at).chain([word.len()]));
    let spans = LENGTHS.flat_map(|length| cuts.iter().zip(cuts.iter().skip(length)));
    let mut runs =
        Vec::from_iter(spans.map(|(&start, &end)| xxh3_64(&word.as_bytes()[start..end])));
    runs.sort_unstable();
    runs.dedup();
    runs
}

impl Spellings {
    /// Of the first `words` of `names`.
    pub fn new(names: &Strings, words: usize, job: &Job) -> Result<Self> {
        let mut cells = Vec::new();
        let list = |few: std::ops::Range<usize>| {
            let own =
                |word| runs_of(names.get(word)).into_iter().map(move |run| (run, word as u32));
            Ok(Vec::from_iter(few.flat_map(own)))
        };
        job.ordered(chunks(0..words, 1 << 12), list, |found| {
            cells.extend(found);
            Ok(())
        })?;
        cells.sort_unstable();
        let mut index =
            Self { runs: HashMap::new(), holders: Vec::new(), scales: vec![0.0; words] };
        for run in cells.chunk_by(|a, b| a.0 == b.0) {
            let (start, square) = (index.holders.len() as u32, index.square(run.len()));
            index.runs.insert(run[0].0, (start, run.len() as u32));
            index.holders.extend(run.iter().map(|(_, word)| word));
            run.iter().for_each(|&(_, word)| index.scales[word as usize] += square);
        }
        index.scales.iter_mut().for_each(|sum| *sum = sum.sqrt().recip());
        job.check().map(|()| index)
    }

    /// The squared weight of a run that so many words have.
    fn square(&self, holders: usize) -> f32 {
        (self.scales.len() as f32 / holders.max(1) as f32).ln_1p().powi(2)
    }

    /// The words most like `word`, other than `itself`, in order of id. Their shares follow the
    /// squared cosines of their runs, and add up to less than 1. `sums` is space to work in.
    pub fn alike(
        &self,
        word: &str,
        itself: Option<usize>,
        sums: &mut Vec<f32>,
    ) -> Vec<(usize, f32)> {
        sums.resize(self.scales.len(), 0.0);
        let (mut touched, mut own) = (Vec::new(), 0.0);
        for run in runs_of(word) {
            let (start, count) = self.runs.get(&run).copied().unwrap_or_default();
            let (holders, square) =
                (&self.holders[start as usize..][..count as usize], self.square(count as usize));
            own += square;
            if holders.len() <= MOST_HOLDERS {
                touched.extend_from_slice(holders);
                holders.iter().for_each(|&other| sums[other as usize] += square);
            }
        }
        // A word's later turns find its sum gone.
        let mut found = vec![(0, 0.0); touched.len()];
        let mut count = 0;
        for other in touched.into_iter().map(|other| other as usize) {
            let sum = std::mem::take(&mut sums[other]);
            found[count] = (other, (sum * self.scales[other]).powi(2) / own);
            count += usize::from(sum > 0.0 && Some(other) != itself);
        }
        found.truncate(count);
        if count > ALIKE {
            let order = |&(other, weight): &(usize, f32)| (!weight.to_bits(), other);
            found.select_nth_unstable_by_key(ALIKE, order);
            found.truncate(ALIKE);
        }
        found.sort_unstable_by_key(|&(other, _)| other);
        let evidence = DOUBT + found.iter().map(|(_, weight)| weight).sum::<f32>();
        found.iter_mut().for_each(|(_, weight)| *weight /= evidence);
        found
    }
}
