//! Training on one piece of the text.

use std::ops::Range;

use pulp::{Simd, WithSimd};
use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Options;
use super::sampler::Sampler;
use super::step::{INPUTS, OUTPUTS, Step, Weights};
use crate::Result;
use crate::corpus::type_of;
use crate::runtime::Job;

/// Logarithms cost more than the step itself, so the loss is measured on one window in this many.
const LOSS_STRIDE: usize = 32;
/// Steps between checks for interruption. One window may take many thousands.
const CHECK_STRIDE: usize = 256;

pub struct Pass<'a> {
    pub weights: Weights<'a>,
    pub sampler: &'a Sampler,
    pub options: &'a Options,
    /// The word of each type of token.
    pub of_type: &'a [u32],
    /// The piece's tokens, a line or part of a line at a time.
    pub lines: Vec<&'a [u32]>,
    /// The learning rate at the start and at the end.
    pub rates: Range<f64>,
    pub random: Xoshiro256PlusPlus,
    pub job: &'a Job,
}

/// The loss of the pairs of a word and a context on which it was measured.
#[derive(Default)]
pub struct Loss {
    pub sum: f64,
    pub pairs: usize,
}

impl Pass<'_> {
    /// The words that survive subsampling, and the places of each one's line.
    fn subsample(&mut self) -> (Vec<u32>, Vec<Range<usize>>) {
        let (mut words, mut lines) = (Vec::new(), Vec::new());
        for line in &self.lines {
            let start = words.len();
            let all = line.iter().map(|&token| self.of_type[type_of(token)]);
            words.extend(all.filter(|&word| self.sampler.keeps(word, &mut self.random)));
            if words.len() - start < 2 {
                words.truncate(start);
            }
            lines.resize(words.len(), start..words.len());
        }
        (words, lines)
    }

    /// `word`, and then its negative samples. A draw of the word itself is skipped.
    #[inline(always)]
    fn draw(&mut self, word: u32, stock: &mut Vec<u32>, outputs: &mut Vec<u32>) {
        let wanted = self.options.negatives;
        // Drawing many at once lets the sampler's cache misses overlap.
        if stock.len() < wanted {
            stock.resize_with(wanted + 512, || self.sampler.negative(&mut self.random));
        }
        outputs.clear();
        outputs.push(word);
        for &negative in &stock[stock.len() - wanted..] {
            if negative != word {
                outputs.push(negative);
            }
        }
        stock.truncate(stock.len() - wanted);
    }
}

impl WithSimd for Pass<'_> {
    type Output = Result<Loss>;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) -> Result<Loss> {
        let (words, lines) = self.subsample();
        let [mut contexts, mut outputs, mut next, mut stock] = [const { Vec::new() }; 4];
        let mut loss = Loss::default();
        let Some(last) = words.len().checked_sub(1) else { return Ok(loss) };
        let slope = (self.rates.end - self.rates.start) / words.len() as f64;
        let (window, mut steps) = (self.options.window, 0_usize);
        self.draw(words[0], &mut stock, &mut next);

        for (place, line) in lines.iter().enumerate() {
            std::mem::swap(&mut outputs, &mut next);
            self.draw(words[last.min(place + 1)], &mut stock, &mut next);
            let reach = self.random.random_range(1..=window);
            contexts.clear();
            contexts.extend_from_slice(&words[line.start.max(place.saturating_sub(reach))..place]);
            contexts.extend_from_slice(&words[place + 1..line.end.min(place + reach + 1)]);
            let measure_loss = place % LOSS_STRIDE == 0;
            loss.pairs += if measure_loss { contexts.len() } else { 0 };
            for inputs in contexts.chunks(INPUTS) {
                for first in (0..outputs.len()).step_by(OUTPUTS) {
                    steps += 1;
                    if steps.is_multiple_of(CHECK_STRIDE) {
                        self.job.check()?;
                    }
                    let later = if first + OUTPUTS < outputs.len() {
                        &outputs[first + OUTPUTS..]
                    } else {
                        &next
                    };
                    let step = Step {
                        inputs,
                        outputs: &outputs[first..],
                        positive: first == 0,
                        rate: (self.rates.start + slope * place as f64) as f32,
                        negative_weight: self.options.negative_weight(),
                        measure_loss,
                        upcoming: (words[last.min(place + window + 1)], later),
                    };
                    loss.sum += self.weights.descend(simd, &step);
                }
            }
        }
        Ok(loss)
    }
}
