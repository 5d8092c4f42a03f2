//! Sorting on a job's threads.

use crate::Result;
use crate::runtime::Job;

/// A slice this short is sorted whole.
const SHORT: usize = 1 << 16;

/// Sorts in place. The order of items with equal keys may depend on the number of threads.
pub fn sort_by_key<T: Send, K: Ord>(
    items: &mut [T],
    key: impl Fn(&T) -> K + Sync,
    job: &Job,
) -> Result<()> {
    let mut pieces = vec![items];
    while pieces.len() < job.threads() && pieces[0].len() > SHORT {
        let halves = job.map(pieces, |piece| {
            let middle = piece.len() / 2;
            piece.select_nth_unstable_by_key(middle, &key);
            Ok(<[_; 2]>::from(piece.split_at_mut(middle)))
        })?;
        pieces = halves.into_iter().flatten().collect();
    }
    job.each(pieces, |piece| {
        piece.sort_unstable_by_key(&key);
        Ok(())
    })
}
