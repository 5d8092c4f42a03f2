//! What each context does in the corpus as a whole, which is no change in any one word.

use super::index::Index;
use super::totals::by_document;
use crate::Result;
use crate::runtime::Job;

/// A difference in frequency within this many standard errors is taken for chance.
const CHANCE: f64 = 3.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Background {
    /// Near 1 for an ordinary context, and near 0 for one that is far commoner than most.
    pub rarity: f32,
    /// With a and b its shares of two sides, ((a - b) / (a + b))², less what chance explains.
    /// The largest over the cuts.
    pub drift: f32,
}

pub(super) fn backgrounds(index: &Index, cuts: &[u32], job: &Job) -> Result<Vec<Background>> {
    let (totals, width) = (by_document(index, job)?, index.contexts.len());
    // For each context, with n its count in a document of length l: the sums of n, n² and n l.
    let (mut sums, mut size, mut squares) = (vec![[0.0; 3]; width], 0.0, 0.0);
    let mut before_cuts: Vec<(f64, Vec<f64>)> = Vec::new();
    for document in 0..index.document_count() {
        if document % 64 == 0 {
            job.check()?;
        }
        if cuts.binary_search(&(document as u32)).is_ok() {
            before_cuts.push((size, sums.iter().map(|it| it[0]).collect()));
        }
        let row = totals.row(document)?;
        let length = row.values.iter().sum::<u64>() as f64;
        (size, squares) = (size + length, squares + length * length);
        for (column, count) in row.cells() {
            let (sum, n) = (&mut sums[column as usize], count as f64);
            *sum = [sum[0] + n, sum[1] + n * n, sum[2] + n * length];
        }
    }
    let common = 1e-4 + 2.0 / width as f64;
    let background = |(column, &[total, own, cross]): (usize, &[f64; 3])| {
        let share = total / size;
        let straying = own - 2.0 * share * cross + share * share * squares;
        let drift = |(first, counts): &(f64, Vec<f64>)| {
            let (a, b) = (counts[column] / first, (total - counts[column]) / (size - first));
            let variance = straying / (first * (size - first));
            ((a - b).powi(2) - CHANCE * CHANCE * variance) / (a + b).powi(2)
        };
        // `max` passes over the NaN that an empty side gives.
        let drift = before_cuts.iter().map(drift).fold(0.0, f64::max);
        Background { rarity: (common / (common + share)) as f32, drift: drift as f32 }
    };
    Ok(sums.iter().enumerate().map(background).collect())
}
