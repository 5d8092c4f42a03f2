//! Sampling and sorting hits.

use hashbrown::HashMap;
use icu_normalizer::DecomposingNormalizerBorrowed;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Deserialize;

use super::Hits;
use crate::Result;
use crate::corpus::{NO_SLOT, type_of};
use crate::runtime::{Access, Job};
use crate::words::Spelling;

/// How many words of a context decide its place.
const DEPTH: usize = 8;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SortKey {
    /// The words before the hit, from the nearest outward.
    Left,
    Word,
    Right,
    /// Each document's rank.
    #[serde(skip)]
    Documents(Vec<u32>),
}

impl Hits {
    /// Up to `size` of the hits, each as likely as any other, in their present order.
    #[must_use]
    pub fn sample(&self, size: usize, seed: u64) -> Self {
        self.take(sample(self.len(), size, seed))
    }

    /// In the order of the first key, then of the next. Ties keep their present order.
    pub fn sorted(&self, keys: &[SortKey], job: &Job) -> Result<Self> {
        let mut order: Vec<usize> = (0..self.len()).collect();
        for key in keys.iter().rev() {
            let mut rows = job.zeros::<[u32; DEPTH]>(Access::Random, self.len())?;
            self.fill_ranks(key, &mut rows, job)?;
            let rows = &*rows;
            order.sort_by(|&a, &b| rows[a].cmp(&rows[b]));
            job.check()?;
        }
        Ok(self.take(order))
    }

    /// Gives each hit the ranks that it is sorted by. A context that has ended has rank 0.
    fn fill_ranks(&self, key: &SortKey, rows: &mut [[u32; DEPTH]], job: &Job) -> Result<()> {
        let (mut units, mut documents) = (self.units(), self.documents());
        let (of_type, mut seen) = (self.table.of_type.verified(), HashMap::new());
        for (hit, row) in rows.iter_mut().enumerate() {
            if hit % (1 << 16) == 0 {
                job.check()?;
            }
            let span = self.span(hit);
            let (before, after) = self.corpus.sides(&span, &units.seek(span.start).1)?;
            let tokens: &mut dyn Iterator<Item = &u32> = match key {
                SortKey::Left => &mut before.iter().rev(),
                SortKey::Word => &mut self.corpus.tokens.get(span)?.iter(),
                SortKey::Right => &mut after.iter(),
                SortKey::Documents(ranks) => {
                    row[0] = ranks[documents.seek(span.start).0];
                    continue;
                }
            };
            let words = tokens.map(|&token| type_of(token)).filter(|&id| of_type[id] != NO_SLOT);
            for (place, id) in row.iter_mut().zip(words) {
                let next = seen.len() as u32 + 1;
                *place = *seen.entry(id).or_insert(next);
            }
        }
        if seen.is_empty() {
            return Ok(());
        }
        let spelled = |(&id, &number)| (alphabetical(self.corpus.token(id).form), number);
        let mut words: Vec<_> = seen.iter().map(spelled).collect();
        words.sort_unstable();
        let mut ranks = vec![0; words.len() + 1];
        for (rank, alike) in (1..).zip(words.chunk_by(|a, b| a.0 == b.0)) {
            alike.iter().for_each(|&(_, number)| ranks[number as usize] = rank);
        }
        rows.as_flattened_mut().iter_mut().for_each(|number| *number = ranks[*number as usize]);
        Ok(())
    }
}

/// Up to `size` of the numbers below `count`, ascending.
pub fn sample(count: usize, size: usize, seed: u64) -> Vec<usize> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut chosen = rand::seq::index::sample(&mut random, count, size.min(count)).into_vec();
    chosen.sort_unstable();
    chosen
}

/// As in a dictionary, case does not count, and accents only break ties.
fn alphabetical(word: &str) -> (String, String) {
    let word = Spelling::PLAIN.fold(word);
    let letters = DecomposingNormalizerBorrowed::new_nfd().normalize(&word);
    (letters.chars().filter(|c| !('\u{300}'..='\u{36F}').contains(c)).collect(), word.to_string())
}
