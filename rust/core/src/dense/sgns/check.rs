//! The training step on a caller's own vectors, so that tests can compare it with the gradient.

use super::phrases;
use super::step::{INPUTS, LINE, OUTPUTS, Step, Weights};
use crate::dense::table::Table;
use crate::runtime::Job;
use crate::{Result, ensure};

/// One training step, in place. Returns the loss.
///
/// Every row of `inputs` is to predict the first row of `outputs` and none of the others.
pub fn single_step(
    inputs: &mut [f32],
    outputs: &mut [f32],
    dim: usize,
    rate: f32,
    negative_weight: f32,
    job: &Job,
) -> Result<f64> {
    struct Once<'a>(Weights<'a>, Step<'a>);
    impl pulp::WithSimd for Once<'_> {
        type Output = f64;

        #[inline(always)]
        fn with_simd<S: pulp::Simd>(self, simd: S) -> f64 {
            self.0.descend(simd, &self.1)
        }
    }

    let rows = Vec::from_iter(0..INPUTS as u32);
    let (ins, outs) = (inputs.len() / dim, outputs.len() / dim);
    ensure!(ins <= INPUTS && outs <= OUTPUTS, Limit, "too many vectors for one step");
    let (mut first, mut second) = (padded(inputs, dim, job)?, padded(outputs, dim, job)?);
    let step = Step {
        inputs: &rows[..ins],
        outputs: &rows[..outs],
        positive: true,
        rate,
        negative_weight,
        measure_loss: true,
        upcoming: (0, &[]),
    };
    let loss = pulp::Arch::new().dispatch(Once(Weights::new(&mut first, &mut second), step));
    for (vectors, table) in [(inputs, first), (outputs, second)] {
        let pairs = vectors.chunks_mut(dim).zip(table.cells().chunks(table.width));
        pairs.for_each(|(vector, row)| vector.copy_from_slice(&row[..dim]));
    }
    Ok(loss)
}

/// One step of a phrase's `vector`, in place. The first rows of `outputs` are its `contexts`, and
/// the rest are negative samples.
pub fn phrase_step(
    vector: &mut [f32],
    outputs: &[f32],
    contexts: usize,
    rate: f32,
    negative_weight: f32,
    job: &Job,
) -> Result<()> {
    let outputs = padded(outputs, vector.len(), job)?;
    let rows = Vec::from_iter(0..outputs.height as u32);
    let words = rows.split_at(contexts.min(rows.len())).into();
    phrases::descend(vector, words, &outputs, rate, negative_weight);
    Ok(())
}

fn padded(vectors: &[f32], dim: usize, job: &Job) -> Result<Table<f32>> {
    let width = dim.next_multiple_of(LINE);
    let mut table = Table::zeros(vectors.len() / dim, width, job)?;
    let pairs = table.cells_mut().chunks_mut(width).zip(vectors.chunks(dim));
    pairs.for_each(|(row, vector)| row[..dim].copy_from_slice(vector));
    Ok(table)
}
