//! The training step on a caller's own vectors, so that tests can compare it with the gradient.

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

    let (rows, width) = (Vec::from_iter(0..INPUTS as u32), dim.next_multiple_of(LINE));
    let (ins, outs) = (inputs.len() / dim, outputs.len() / dim);
    ensure!(ins <= INPUTS && outs <= OUTPUTS, Limit, "too many vectors for one step");
    let padded = |vectors: &[f32]| {
        let mut table = Table::zeros(vectors.len() / dim, width, job)?;
        let pairs = table.cells_mut().chunks_mut(width).zip(vectors.chunks(dim));
        pairs.for_each(|(row, vector)| row[..dim].copy_from_slice(vector));
        Result::Ok(table)
    };
    let (mut first, mut second) = (padded(inputs)?, padded(outputs)?);
    let step = Step {
        inputs: &rows[..ins],
        outputs: &rows[..outs],
        positive: true,
        rate,
        measure_loss: true,
        upcoming: (0, &[]),
    };
    let loss = pulp::Arch::new().dispatch(Once(Weights::new(&mut first, &mut second), step));
    for (vectors, table) in [(inputs, first), (outputs, second)] {
        let pairs = vectors.chunks_mut(dim).zip(table.cells().chunks(width));
        pairs.for_each(|(vector, row)| vector.copy_from_slice(&row[..dim]));
    }
    Ok(loss)
}
