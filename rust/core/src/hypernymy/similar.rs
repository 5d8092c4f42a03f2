//! For each word, the words used most like it among those that patterns say something about.
//!
//! This is a cosine search that gives up exactness to take linear time: it sees only each word's
//! strongest contexts, and each context's strongest words.

use super::matrix::{Cell, build};
use super::usage::Usage;
use crate::Result;
use crate::runtime::cpu::{bit_mask, prefetch, set_bits, vectorized};
use crate::runtime::{Access, Job};
use crate::storage::{Sparse, keep_largest};

/// The most words whose statements others inherit: the commonest of those that have any.
pub const MODELS: usize = 40_000;
/// Weights and cosines count in steps of one over this, so that most sums are in the fastest cache.
const ONE: f32 = 65_000.0;
/// A sum for each model. With room for any `u16`, the inner loop needs no bounds check.
type Sums = [u16; 1 << 16];
/// A model's place and its weight.
type Posting = [u16; 2];
/// How many similar words are kept.
const NEIGHBORS: usize = 40;
/// How many of a word's contexts are looked up.
const COMPARED: usize = 80;
/// How many words are kept for each context.
const POSTINGS: usize = 320;
/// How much a name counts as the neighbour of a common noun, and the reverse.
const UNLIKE: f32 = 0.25;

/// Each word's weights for its neighbours among `models`, which ascend. Only nouns get any.
pub fn similar_words(
    contexts: &Sparse<f32>,
    models: &[u32],
    usages: &[Usage],
    job: &Job,
) -> Result<Sparse<f32>> {
    let words = contexts.pattern.height();
    job.begin("finding similar words", 0);
    let Sparse { pattern: index, values: all } = index(contexts, models, job)?;
    let mut cells = job.zeros::<Posting>(Access::Random, all.len())?;
    for ((cell, &model), &weight) in cells.iter_mut().zip(index.columns.all()?).zip(all.all()?) {
        *cell = [model as u16, (weight * ONE) as u16];
    }
    let cells = &*cells;
    let postings = |context: u32| &cells[index.span(context as usize..context as usize + 1)];
    job.begin("finding similar words", words as u64);
    let (state, width) = (|| Box::new([0; 1 << 16]), models.last().map_or(0, |&last| last + 1));
    build((words, width as usize), job, state, |sums, word, cells| {
        if !usages[word].noun {
            return Ok(());
        }
        cells.extend(contexts.row(word)?.cells());
        keep_largest(cells, COMPARED);
        normalize(cells);
        let mut products = [[0; 2]; POSTINGS];
        for (place, &(context, weight)) in cells.iter().enumerate() {
            // The index is larger than the caches, and a row is too short for the CPU to run ahead.
            if let Some(&(next, _)) = cells.get(place + 1) {
                let row = postings(next);
                (0..row.len()).step_by(16).for_each(|cell| prefetch(row, cell));
            }
            add_scaled(sums, postings(context), (weight * ONE) as u16, &mut products);
        }
        cells.clear();
        if let Ok(own) = models.binary_search(&(word as u32)) {
            sums[own] = 0;
        }
        take_largest(&mut sums[..models.len().next_multiple_of(64)], cells);
        for (other, weight) in cells.iter_mut() {
            *other = models[*other as usize];
            let alike = usages[*other as usize].is_name() == usages[word].is_name();
            *weight = weight.powi(2) * if alike { 1.0 } else { UNLIKE };
        }
        let total: f32 = cells.iter().map(|cell| cell.1).sum();
        cells.iter_mut().for_each(|cell| cell.1 /= total);
        Ok(())
    })
}

/// Most of the search's time is spent here.
#[inline(never)]
fn add_scaled(sums: &mut Sums, postings: &[Posting], weight: u16, products: &mut [Posting]) {
    // Multiplying the places too lets this loop use vector instructions.
    for (product, &value) in products.as_flattened_mut().iter_mut().zip(postings.as_flattened()) {
        *product = ((u32::from(weight) * u32::from(value)) >> 16) as u16;
    }
    for (&[model, _], &[_, product]) in postings.iter().zip(&*products) {
        sums[usize::from(model)] = sums[usize::from(model)].wrapping_add(product);
    }
}

/// Gives a row unit length.
fn normalize(cells: &mut [Cell]) {
    let length = cells.iter().map(|cell| cell.1 * cell.1).sum::<f32>().sqrt();
    cells.iter_mut().for_each(|cell| cell.1 /= length);
}

/// For each context, the places in `models` of its strongest words, with rows of unit length.
fn index(contexts: &Sparse<f32>, models: &[u32], job: &Job) -> Result<Sparse<f32>> {
    let width = contexts.pattern.width;
    let unit = |(): &mut (), model: usize, cells: &mut Vec<Cell>| {
        cells.extend(contexts.row(models[model] as usize)?.cells());
        normalize(cells);
        Ok(())
    };
    let all = build((models.len(), width), job, || (), unit)?.transposed(job)?;
    let strongest = |(): &mut (), context: usize, cells: &mut Vec<Cell>| {
        cells.extend(all.row(context)?.cells());
        keep_largest(cells, POSTINGS);
        Ok(())
    };
    build((width, models.len()), job, || (), strongest)
}

/// Moves the largest positive sums to `cells`, and clears them all.
fn take_largest(sums: &mut [u16], cells: &mut Vec<Cell>) {
    let (blocks, _) = sums.as_chunks_mut::<64>();
    vectorized(
        #[inline(always)]
        || {
            // Each of 64 lanes has a sum as large as its maximum, so few sums pass this bar.
            let mut maxima = [0; 64];
            for block in blocks.iter() {
                for lane in 0..64 {
                    maxima[lane] = block[lane].max(maxima[lane]);
                }
            }
            // Selecting in a copy lets the maxima stay in registers.
            let mut copy = maxima;
            let bar = (*copy.select_nth_unstable(64 - NEIGHBORS).1).max(1);
            for (index, block) in blocks.iter_mut().enumerate() {
                let large = set_bits(bit_mask(block, |sum| sum >= bar));
                cells.extend(large.map(|bit| ((index * 64 + bit) as u32, block[bit].into())));
                block.fill(0);
            }
        },
    );
    keep_largest(cells, NEIGHBORS);
}
