//! How much a context says about an entry.

use super::{NEAR, NEAR_WIDTH, PLACES};
use crate::weight::CONTEXT_POWER;

/// Counts below this have their part of the formula in a table.
const TABLED: usize = 256;
/// What each of the places counts for.
const SCALES: [f32; PLACES.len()] = [0.78, 1.0, 1.0, 0.78, 1.0];

/// A word in a place.
#[derive(Clone, Copy)]
pub struct Context {
    term: f32,
    scale: f32,
}

/// Discounted PPMI, as its terms: `ln(count / (entry's frequency * context's share))`.
pub struct Weights {
    pub of_entry: Vec<f32>,
    of_word: Vec<f32>,
    of_count: [(f32, f32); TABLED],
}

impl Weights {
    /// The first `words` of the entries are the contexts.
    pub fn new(frequencies: &[u64], words: usize) -> Self {
        let smoothed = |&frequency: &u64| (frequency as f64).powf(CONTEXT_POWER);
        let total: f64 = frequencies[..words].iter().map(smoothed).sum();
        let of_word = frequencies[..words].iter().map(|f| (total / smoothed(f)).ln() as f32);
        Self {
            of_entry: frequencies.iter().copied().map(of_entry).collect(),
            of_word: of_word.collect(),
            of_count: std::array::from_fn(|count| of_count(count as u64)),
        }
    }

    #[inline(always)]
    pub fn context(&self, place: usize, word: usize) -> Context {
        // A word has more chances to be near an entry than to be beside it.
        let chances = if place == NEAR { NEAR_WIDTH as f32 } else { 1.0 };
        Context { term: self.of_word[word] - chances.ln(), scale: SCALES[place] }
    }

    /// The weight of `count`, given the entry's term.
    ///
    /// The power 3/4 lets many weak contexts outweigh a few strong ones, which mark set phrases.
    #[inline(always)]
    pub fn of(&self, count: u64, entry: f32, context: Context) -> f32 {
        let tabled = self.of_count.get(count as usize).copied();
        let (log, discount) = tabled.unwrap_or_else(|| of_count(count));
        let ppmi = (log + (entry + context.term)).max(0.0) * discount;
        context.scale * (ppmi * ppmi.sqrt()).sqrt()
    }
}

pub fn of_entry(frequency: u64) -> f32 {
    -(frequency as f32).ln()
}

#[cold]
fn of_count(count: u64) -> (f32, f32) {
    let count = count as f32;
    (count.ln(), count / (count + 1.0))
}
