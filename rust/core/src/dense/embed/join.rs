//! Several embeddings side by side, reduced to their principal components.

use faer::{Mat, MatMut, MatRef};

use crate::dense::Embedding;
use crate::dense::eigen::Eigen;
use crate::dense::embedding::{Centre, TYPICAL};
use crate::dense::table::{convert, multiply};
use crate::dense::vector::normalize;
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::{Result, ensure};

/// Rows in one piece of work.
const BAND: usize = 512;
/// A component with less than this share of the first one's variance is rounding error.
const NOISE: f64 = 1e-5;
/// What is left of the first hundredth of the components, which tell more of a word's frequency
/// and register than of its meaning (Mu and Viswanath 2018).
const DAMPED: f32 = 0.3;

/// The joined rows at unit length. Columns past their rank are zeros.
pub fn joined(parts: &[Embedding], weights: &[f32], dim: usize, job: &Job) -> Result<Buffer<f32>> {
    let centres = parts.iter().map(|part| part.centre(job)).collect::<Result<Vec<&Centre>>>()?;
    let (height, width) = (parts[0].words.len(), parts.iter().map(|part| part.dim).sum());
    let side_by_side = |rows: std::ops::Range<usize>| {
        let mut cells = Vec::with_capacity(rows.len() * width);
        for row in rows {
            for ((part, centre), weight) in parts.iter().zip(&centres).zip(weights) {
                let start = cells.len();
                cells.extend(part.row(row)?);
                centre.remove_from(&mut cells[start..]);
                cells[start..].iter_mut().for_each(|cell| *cell *= weight);
            }
        }
        Result::Ok(cells)
    };

    job.begin("joining", height as u64);
    let mut scatter = Mat::zeros(width, width);
    let products = |rows: std::ops::Range<usize>| {
        let (cells, mut sums) = (side_by_side(rows.clone())?, Mat::zeros(width, width));
        let band = MatRef::from_row_major_slice(&cells, rows.len(), width);
        multiply(sums.as_mut(), band.transpose(), band);
        Ok(sums)
    };
    job.ordered(chunks(0..parts[0].word_count().min(TYPICAL), BAND), products, |sums| {
        scatter += convert::<f32, f64>(sums.as_ref());
        Ok(())
    })?;
    let Eigen { values, vectors } = Eigen::of(scatter.as_ref(), job)?;
    let rank = values.iter().take(dim).take_while(|&&value| value > NOISE * values[0]).count();
    ensure!(rank > 0, Input, "the words' contexts are all alike: give more text");
    let axes = Mat::from_fn(width, dim, |i, j| match j {
        _ if j < rank / 100 => DAMPED * vectors[(i, j)] as f32,
        _ if j < rank => vectors[(i, j)] as f32,
        _ => 0.0,
    });

    let mut reduced = job.zeros(Access::Random, height * dim)?;
    job.each(chunks(0..height, BAND).zip(reduced.chunks_mut(BAND * dim)), |(rows, out)| {
        let (count, cells) = (rows.len(), side_by_side(rows)?);
        let band = MatRef::from_row_major_slice(&cells, count, width);
        multiply(MatMut::from_row_major_slice_mut(out, count, dim), band, axes.as_ref());
        out.chunks_mut(dim).for_each(|row| _ = normalize(row));
        job.advance(count as u64);
        Ok(())
    })?;
    Ok(reduced)
}
