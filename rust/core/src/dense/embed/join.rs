//! Several embeddings side by side, reduced to their principal components.

use faer::{Mat, MatMut, MatRef};

use crate::dense::Embedding;
use crate::dense::eigen::Eigen;
use crate::dense::embedding::{Centre, TYPICAL};
use crate::dense::table::{convert, multiply};
use crate::dense::vector::{add_scaled, normalize};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::{Result, ensure};

/// Rows in one piece of work.
const BAND: usize = 512;
/// A component with less than this share of the first one's variance is rounding error.
const NOISE: f64 = 1e-5;
/// What is left of the first hundredth of the components, which tell more of a word's frequency
/// and register than of its meaning (Mu and Viswanath 2018).
const DAMPED: f32 = 0.3;
/// As if each octave of frequency had this many more words, whose mean is that of all.
const DOUBT: f32 = 50.0;

/// A part's rows, less what they share with all words and with those of their frequency.
struct Centred<'a> {
    part: &'a Embedding,
    centre: &'a Centre,
    frequencies: &'a [u64],
    /// The mean of the centred words in each octave of frequency.
    octaves: Vec<Vec<f32>>,
}

fn octave(frequency: u64) -> usize {
    frequency.max(1).ilog2() as usize
}

impl<'a> Centred<'a> {
    fn new(part: &'a Embedding, job: &Job) -> Result<Self> {
        let (centre, frequencies) = (part.centre(job)?, part.words.frequencies().all()?);
        let (mut octaves, mut sizes) = (vec![vec![0.0; part.dim]; 64], [DOUBT; 64]);
        for (row, &frequency) in frequencies.iter().enumerate().take(part.word_count()) {
            job.check()?;
            let mut vector = part.row(row)?.to_vec();
            centre.remove_from(&mut vector);
            add_scaled(&mut octaves[octave(frequency)], 1.0, &vector);
            sizes[octave(frequency)] += 1.0;
        }
        for (sum, size) in octaves.iter_mut().zip(sizes) {
            sum.iter_mut().for_each(|cell| *cell /= size);
        }
        Ok(Self { part, centre, frequencies, octaves })
    }

    /// At unit length. An empty row stays empty.
    fn row(&self, row: usize) -> Result<Vec<f32>> {
        let mut vector = self.part.row(row)?.to_vec();
        self.centre.remove_from(&mut vector);
        if vector.iter().any(|&cell| cell != 0.0) {
            add_scaled(&mut vector, -1.0, &self.octaves[octave(self.frequencies[row])]);
            normalize(&mut vector);
        }
        Ok(vector)
    }
}

/// The joined rows at unit length: at most `components`, and then zeros up to `dim`.
pub fn joined(
    parts: &[Embedding],
    weights: &[f32],
    components: usize,
    dim: usize,
    job: &Job,
) -> Result<Buffer<f32>> {
    let centred = job.map(parts, |part| Centred::new(part, job))?;
    let (height, width) = (parts[0].words.len(), parts.iter().map(|part| part.dim).sum());
    let side_by_side = |rows: std::ops::Range<usize>| {
        let mut cells = Vec::with_capacity(rows.len() * width);
        for row in rows {
            for (part, weight) in centred.iter().zip(weights) {
                cells.extend(part.row(row)?.into_iter().map(|cell| cell * weight));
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
    let rank =
        values.iter().take(components).take_while(|&&value| value > NOISE * values[0]).count();
    ensure!(rank > 0, Input, "the words' contexts are all alike: give more text");
    let axes = Mat::from_fn(width, dim, |i, j| match j {
        _ if j < (rank + 1) / 100 => DAMPED * vectors[(i, j)] as f32,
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
