//! What each context does in the corpus as a whole, which is no change in any one word.

use std::ops::Range;

use super::design::Design;
use super::index::Index;
use crate::Result;
use crate::copies::LEFT_OUT;
use crate::count::stream::MAX_PAD;
use crate::runtime::{Job, chunks_by_cost};

/// A difference in frequency within this many standard errors is taken for chance.
const CHANCE: f64 = 3.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Background {
    /// Near 1 for an ordinary context, and near 0 for one that is far commoner than most.
    pub rarity: f32,
    /// With a and b its shares of two sides, ((a - b) / (a + b))², less what chance explains.
    /// The largest over the divisions.
    pub drift: f32,
}

/// With n a context's count in a unit of length l: the sums of n, n² and n l.
type Sums = [f64; 3];

/// Each context's background, and each unit's length in words.
pub(super) fn backgrounds(
    index: &Index,
    design: &Design,
    job: &Job,
) -> Result<(Vec<Background>, Vec<f64>)> {
    let (width, unit) = (index.contexts.len(), |&document: &usize| index.units[document]);
    let mut documents = Vec::from_iter((0..index.document_count()).filter(|d| unit(d) != LEFT_OUT));
    documents.sort_by_key(unit);
    let units = Vec::from_iter(documents.chunk_by(|a, b| unit(a) == unit(b)));
    let cost = |at: usize| units[at].iter().map(|&own| index.span(own).len() as u64).sum();
    let groups = design.groups(&units, |documents| unit(&documents[0]));
    // Each piece needs a table of its own, so it must be long for the number of contexts.
    let pieces = groups.into_iter().enumerate().flat_map(|(group, places)| {
        chunks_by_cost(places, (32 * width as u64).max(1 << 18), cost).map(move |own| (group, own))
    });

    let (mut sums, mut lengths) = (vec![[0.0; 3]; width], vec![0.0; index.document_count()]);
    // For each group, its length and then each context's count.
    let mut running = vec![vec![0.0; 1 + width]; design.group_count()];
    let work = |(group, places): (usize, Range<usize>)| {
        Ok((group, places.clone(), sum_units(index, &units[places], job)?))
    };
    job.ordered(pieces, work, |(group, places, (own, own_lengths))| {
        for (place, length) in places.zip(own_lengths) {
            lengths[unit(&units[place][0]) as usize] = length;
            running[group][0] += length;
        }
        for ((sum, count), own) in sums.iter_mut().zip(&mut running[group][1..]).zip(own) {
            (*sum, *count) = (std::array::from_fn(|at| sum[at] + own[at]), *count + own[0]);
        }
        Ok(())
    })?;
    // The first side of a series grows with each cut.
    for group in (1..running.len()).filter(|_| design.ordered) {
        let (earlier, own) = running.split_at_mut(group);
        own[0].iter_mut().zip(&earlier[group - 1]).for_each(|(own, earlier)| *own += earlier);
    }

    let sides = &running[..design.divisions().count()];
    let size: f64 = lengths.iter().sum();
    let squares: f64 = lengths.iter().map(|length| length * length).sum();
    let common = 1e-4 + 2.0 / width as f64;
    let background = |(column, &[total, own, cross]): (usize, &Sums)| {
        let share = total / size;
        let straying = own - 2.0 * share * cross + share * share * squares;
        let drift = |side: &Vec<f64>| {
            let (first, count) = (side[0], side[1 + column]);
            let (a, b) = (count / first, (total - count) / (size - first));
            let variance = straying / (first * (size - first));
            ((a - b).powi(2) - CHANCE * CHANCE * variance) / (a + b).powi(2)
        };
        // `max` passes over the NaN that an empty side gives.
        let drift = sides.iter().map(drift).fold(0.0, f64::max);
        Background { rarity: (common / (common + share)) as f32, drift: drift as f32 }
    };
    Ok((sums.iter().enumerate().map(background).collect(), lengths))
}

/// The contexts' sums over some units, each given as its documents, and those units' lengths.
fn sum_units(index: &Index, units: &[&[usize]], job: &Job) -> Result<(Vec<Sums>, Vec<f64>)> {
    let around = index.contexts_around();
    let width = around.gap as usize + 1 + MAX_PAD;
    let (mut sums, mut lengths) = (vec![[0.0; 3]; width], Vec::new());
    let (mut counts, mut seen) = (vec![0_u64; width], vec![0; width + 1]);
    for documents in units {
        job.check()?;
        let (mut distinct, mut length) = (0, 0);
        for &document in *documents {
            for &id in &around.stream[index.span(document)] {
                seen[distinct] = id;
                distinct += usize::from(counts[id as usize] == 0);
                counts[id as usize] += 1;
                length += i64::from(id <= around.gap);
            }
        }
        let length = length as f64;
        for &id in &seen[..distinct] {
            let n = std::mem::take(&mut counts[id as usize]) as i64 as f64;
            let [total, squares, cross] = sums[id as usize];
            sums[id as usize] = [total + n, squares + n * n, cross + n * length];
        }
        lengths.push(length);
    }
    Ok((sums, lengths))
}
