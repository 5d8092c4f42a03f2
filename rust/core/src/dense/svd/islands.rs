//! Islands: groups of words that no chain of shared contexts joins to any other word.
//!
//! The spectrum of a matrix is the union of its islands' spectra. An island with no singular value
//! among the kept ones has zeros in `U`, but a solver leaves rounding errors and residuals there,
//! and a cosine would take them for directions. Their size cannot tell them from the short rows
//! of rare words. The factor by which the matrix stretches them can.

use crate::Result;
use crate::dense::vector::add_scaled;
use crate::runtime::Job;
use crate::storage::Sparse;

/// Zeroes the rows of `U` on each island that holds no singular value of at least `least`.
pub fn clear_unreached(
    left: &mut [f32],
    dim: usize,
    transposed: &Sparse<f32>,
    least: f64,
    job: &Job,
) -> Result<()> {
    let islands = islands(transposed, job)?;
    // An island's sum of squares in `U` is the number of singular vectors that lie on it.
    let mut held = vec![0.0; islands.len()];
    for (row, &island) in left.chunks(dim).zip(&islands) {
        held[island] += row.iter().map(|&cell| f64::from(cell).powi(2)).sum::<f64>();
    }
    // Islands that tie for the last value share its vectors, so a small share is only a suspect.
    let suspect = |island: usize| held[island] < 0.5;

    // The sum of squares in `AᵀU`: at most `held` times the island's largest squared value.
    let mut stretched = vec![0.0; islands.len()];
    let mut image = vec![0.0; dim];
    for context in 0..transposed.pattern.height() {
        job.check()?;
        let mut cells = transposed.row(context)?.cells().peekable();
        let island = cells.peek().map(|&(word, _)| islands[word as usize]);
        let Some(island) = island.filter(|&island| suspect(island)) else { continue };
        image.fill(0.0);
        for (word, weight) in cells {
            add_scaled(&mut image, f64::from(weight), &left[word as usize * dim..]);
        }
        stretched[island] += image.iter().map(|cell| cell * cell).sum::<f64>();
    }
    for (row, &island) in left.chunks_mut(dim).zip(&islands) {
        if suspect(island) && stretched[island] < least * least * held[island] {
            row.fill(0.0);
        }
    }
    Ok(())
}

/// For each word, the first word of its island, by union-find.
fn islands(transposed: &Sparse<f32>, job: &Job) -> Result<Vec<usize>> {
    let mut parents = Vec::from_iter(0..transposed.pattern.width);
    for context in 0..transposed.pattern.height() {
        job.check()?;
        let mut words = transposed.row(context)?.cells().map(|(word, _)| word as usize);
        let Some(first) = words.next() else { continue };
        let mut island = root(&mut parents, first);
        for word in words {
            if parents[word] != island {
                let other = root(&mut parents, word);
                parents[island.max(other)] = island.min(other);
                island = island.min(other);
            }
        }
    }
    Ok((0..parents.len()).map(|word| root(&mut parents, word)).collect())
}

fn root(parents: &mut [usize], mut word: usize) -> usize {
    while parents[word] != word {
        parents[word] = parents[parents[word]];
        word = parents[word];
    }
    word
}
