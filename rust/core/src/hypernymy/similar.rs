//! For each word, the words used most like it among those that patterns say something about.
//!
//! This is a cosine search that gives up exactness to take linear time: it sees only each word's
//! strongest contexts, and each context's strongest words.

use super::matrix::{Cell, build};
use super::usage::Usage;
use crate::Result;
use crate::runtime::Job;
use crate::runtime::cpu::{bit_mask, prefetch, set_bits, vectorized};
use crate::storage::{Row, Sparse, keep_largest};

/// The most words whose statements others inherit: the commonest of those that have any.
pub const MODELS: usize = 40_000;
/// A sum for each model. With room for any `u16`, the inner loop needs no bounds check.
type Sums = [f32; 1 << 16];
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
    let index = index(contexts, models, job)?;
    job.begin("finding similar words", words as u64);
    let (state, width) = (|| Box::new([0.0; 1 << 16]), models.last().map_or(0, |&last| last + 1));
    build((words, width as usize), job, state, |sums, word, cells| {
        if !usages[word].noun {
            return Ok(());
        }
        cells.extend(contexts.row(word)?.cells());
        keep_largest(cells, COMPARED);
        for (place, &(context, weight)) in cells.iter().enumerate() {
            // The index is larger than the caches, and a row is too short for the CPU to run ahead.
            if let Some(&(next, _)) = cells.get(place + 1) {
                let row = index.row(next as usize)?;
                for cell in (0..row.columns.len()).step_by(16) {
                    prefetch(row.columns, cell);
                    prefetch(row.values, cell);
                }
            }
            add_scaled(sums, index.row(context as usize)?, weight);
        }
        cells.clear();
        if let Ok(own) = models.binary_search(&(word as u32)) {
            sums[own] = 0.0;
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
fn add_scaled(sums: &mut Sums, row: Row<'_, f32>, weight: f32) {
    for (&model, &value) in row.columns.iter().zip(row.values) {
        sums[usize::from(model as u16)] += weight * value;
    }
}

/// For each context, the places in `models` of its strongest words, with rows of unit length.
fn index(contexts: &Sparse<f32>, models: &[u32], job: &Job) -> Result<Sparse<f32>> {
    let width = contexts.pattern.width;
    let unit = |(): &mut (), model: usize, cells: &mut Vec<Cell>| {
        let row = contexts.row(models[model] as usize)?;
        let length = row.values.iter().map(|weight| weight * weight).sum::<f32>().sqrt();
        cells.extend(row.cells().map(|(context, weight)| (context, weight / length)));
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
fn take_largest(sums: &mut [f32], cells: &mut Vec<Cell>) {
    let (blocks, _) = sums.as_chunks_mut::<64>();
    vectorized(
        #[inline(always)]
        || {
            // Each of 64 lanes has a sum as large as its maximum, so few sums pass this bar.
            let mut maxima = [0.0f32; 64];
            for block in blocks.iter() {
                for (most, &sum) in maxima.iter_mut().zip(block) {
                    *most = if sum > *most { sum } else { *most };
                }
            }
            let bar = maxima.select_nth_unstable_by(64 - NEIGHBORS, f32::total_cmp).1.max(1e-9);
            for (index, block) in blocks.iter_mut().enumerate() {
                let large = set_bits(bit_mask(block, |sum| sum >= bar));
                cells.extend(large.map(|bit| ((index * 64 + bit) as u32, block[bit])));
                block.fill(0.0);
            }
        },
    );
    keep_largest(cells, NEIGHBORS);
}
