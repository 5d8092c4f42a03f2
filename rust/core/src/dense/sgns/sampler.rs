//! Drawing words at random: negative samples, and which occurrences to train on.

use rand::RngCore;

use crate::count::Subsample;

/// Negative samples follow the frequencies to this power (Mikolov et al. 2013).
const POWER: f64 = 0.75;

pub struct Sampler {
    /// Walker's alias table: the chance of a slot's own word, out of 2^32, and its other word.
    slots: Vec<(u32, u32)>,
    /// The chance that an occurrence of each word is kept, out of 2^32.
    keep: Vec<u32>,
}

impl Sampler {
    /// A `subsample` of 0 keeps every word.
    pub fn new(frequencies: &[u64], subsample: f64) -> Self {
        let total = frequencies.iter().sum::<u64>() as f64;
        let keep = |&frequency: &u64| match subsample {
            0.0 => u32::MAX,
            _ => chance(Subsample::chance(frequency as f64 / total, subsample).into()),
        };
        let weights = frequencies.iter().map(|&frequency| (frequency as f64).powf(POWER));
        Self { slots: alias_table(weights.collect()), keep: frequencies.iter().map(keep).collect() }
    }

    /// Whether to train on this occurrence. Never, if it is not in the vocabulary.
    #[inline(always)]
    pub fn keeps(&self, word: u32, random: &mut impl RngCore) -> bool {
        self.keep.get(word as usize).is_some_and(|&chance| random.next_u32() <= chance)
    }

    #[inline(always)]
    pub fn negative(&self, random: &mut impl RngCore) -> u32 {
        // The high half of the product picks a slot, and the low half is still uniform.
        let product = u128::from(random.next_u64()) * self.slots.len() as u128;
        let (slot, coin) = ((product >> 64) as u32, (product >> 32) as u32);
        let (chance, other) = self.slots[slot as usize];
        std::hint::select_unpredictable(coin <= chance, slot, other)
    }
}

/// The cast saturates at a probability of 1.
fn chance(probability: f64) -> u32 {
    (probability * 2_f64.powi(32)) as u32
}

fn alias_table(mut weights: Vec<f64>) -> Vec<(u32, u32)> {
    let mean = weights.iter().sum::<f64>() / weights.len() as f64;
    let mut slots: Vec<_> = (0..weights.len() as u32).map(|word| (u32::MAX, word)).collect();
    let (mut light, mut heavy): (Vec<_>, Vec<_>) =
        (0..weights.len()).partition(|&word| weights[word] < mean);
    while let (Some(word), Some(&donor)) = (light.pop(), heavy.last()) {
        slots[word] = (chance(weights[word] / mean), donor as u32);
        weights[donor] -= mean - weights[word];
        if weights[donor] < mean {
            light.extend(heavy.pop());
        }
    }
    slots
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    const DRAWS: usize = 200_000;

    #[test]
    fn negatives_follow_the_smoothed_frequencies() {
        let sampler = Sampler::new(&[10_000, 625, 81, 16, 1], 0.0);
        let (mut random, mut drawn) = (Xoshiro256PlusPlus::seed_from_u64(0), [0.0; 5]);
        (0..DRAWS).for_each(|_| drawn[sampler.negative(&mut random) as usize] += 1.0);
        for (drawn, weight) in drawn.into_iter().zip([1000.0, 125.0, 27.0, 8.0, 1.0]) {
            let expected: f64 = DRAWS as f64 * weight / 1161.0;
            assert!((drawn - expected).abs() < 4.0 * expected.sqrt());
        }
    }

    #[test]
    fn only_frequent_words_are_thinned() {
        let sampler = Sampler::new(&[9_999, 1], 0.01);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let [common, rare, unknown] = [0, 1, u32::MAX]
            .map(|word| (0..DRAWS).filter(|_| sampler.keeps(word, &mut random)).count());
        assert!((common as f64 / DRAWS as f64 - 0.11).abs() < 0.003);
        assert_eq!((rare, unknown), (DRAWS, 0));
    }
}
