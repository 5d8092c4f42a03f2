//! Vectors for phrases, learnt against the finished context vectors.
//!
//! Nothing else moves, so the words' vectors are what they would be without phrases, and each
//! phrase is a small logistic regression of its own.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::sampler::Sampler;
use super::{Options, Text};
use crate::Result;
use crate::corpus::type_of;
use crate::dense::sides::sides;
use crate::dense::table::Table;
use crate::dense::vector::{add_scaled, rough_dot};
use crate::phrases::Located;
use crate::runtime::{Access, Buffer, Job, cpu};

/// A commoner phrase is trained on a sample of this many occurrences.
const MOST_USES: usize = 2000;

/// A row of `options.dim` numbers for each phrase.
pub fn fit(
    text: &Text<'_>,
    found: &Located,
    outputs: &Table<f32>,
    options: &Options,
    job: &Job,
) -> Result<Buffer<f32>> {
    let (dim, sampler) = (options.dim, Sampler::new(text.frequencies, options.subsample));
    let mut uses = vec![Vec::new(); found.names.len()];
    found.occurrences.iter().for_each(|own| uses[own.phrase as usize].push(own.span()));
    let mut vectors = job.zeros(Access::Sequential, uses.len() * dim)?;
    job.begin("training phrases", uses.len() as u64);
    job.each(vectors.chunks_mut(dim).zip(uses), |(vector, mut uses)| {
        // Seeded by the phrase's place in the text, so that other phrases make no difference.
        let mut random = Xoshiro256PlusPlus::seed_from_u64(options.seed ^ uses[0].start as u64);
        let (each, mut done) = (uses.len().min(MOST_USES), 0);
        let (mut contexts, mut negatives) = (Vec::new(), Vec::new());
        for _ in 0..options.epochs {
            for span in uses.partial_shuffle(&mut random, each).0.iter() {
                job.check()?;
                let reach = random.random_range(1..=options.window);
                contexts.clear();
                for side in sides(text.tokens, text.bounds, span.clone()) {
                    let words = side.map(|token| text.of_type[type_of(token)]);
                    contexts
                        .extend(words.filter(|&word| sampler.keeps(word, &mut random)).take(reach));
                }
                negatives.clear();
                negatives.resize_with(options.negatives, || sampler.negative(&mut random));
                let rate = options.rate(done, each * options.epochs) as f32;
                descend(vector, [&contexts, &negatives], outputs, rate, options.negative_weight());
                done += 1;
            }
        }
        job.advance(1);
        Ok(())
    })?;
    Ok(vectors)
}

/// One step for each context, and then one for each of the negative samples that they all share.
pub fn descend(
    vector: &mut [f32],
    [contexts, negatives]: [&[u32]; 2],
    outputs: &Table<f32>,
    rate: f32,
    negative_weight: f32,
) {
    let row = |word: u32| &outputs.cells()[word as usize * outputs.width..][..outputs.width];
    for &word in contexts.iter().chain(negatives) {
        (0..outputs.width).step_by(super::LINE).for_each(|cell| cpu::prefetch(row(word), cell));
    }
    cpu::vectorized(
        #[inline(always)]
        || {
            let shared = negative_weight * contexts.len() as f32;
            for (words, label, weight) in [(contexts, 1.0, 1.0), (negatives, 0.0, shared)] {
                for &word in words {
                    let output = &row(word)[..vector.len()];
                    let chance = 1.0 / (1.0 + (-rough_dot(vector, output)).exp());
                    add_scaled(vector, rate * weight * (label - chance), output);
                }
            }
        },
    );
}
