//! One gradient step on a few input vectors and a few output vectors.
//!
//! All of a window's words share its negative samples (Ji et al. 2016), so a step is three small
//! matrix products, and a row that is fetched from memory is used many times from registers.

use std::marker::PhantomData;

use pulp::Simd;

use crate::dense::table::Table;
use crate::runtime::cpu;

/// Rows are padded with zeros to a multiple of this: one cache line, and the widest register.
pub const LINE: usize = 16;
/// The most rows in one step.
pub const INPUTS: usize = 16;
pub const OUTPUTS: usize = 6;

/// A table that many threads update at once, without locks ("Hogwild"; Recht et al. 2011).
///
/// Two threads can race on a row, as in every word2vec. That is outside what Rust defines, but
/// atomic and volatile accesses compile to one number at a time. No reference to a row is ever
/// made, any bits are a valid `f32`, and no address depends on one: at worst an update is lost.
#[derive(Clone, Copy)]
struct Shared<'a> {
    cells: *mut f32,
    height: usize,
    width: usize,
    table: PhantomData<&'a mut [f32]>,
}

// SAFETY: see above; the table stays borrowed for as long as any copy lives.
unsafe impl Sync for Shared<'_> {}

/// A row of a [`Shared`] table.
#[derive(Clone, Copy)]
struct Row<'a> {
    cells: *mut f32,
    table: PhantomData<&'a mut [f32]>,
}

impl<'a> Shared<'a> {
    fn new(table: &'a mut Table<f32>) -> Self {
        let (height, width) = (table.height, table.width);
        assert!(width.is_multiple_of(LINE));
        Self { cells: table.cells_mut().as_mut_ptr(), height, width, table: PhantomData }
    }

    #[inline(always)]
    fn row(self, row: u32) -> Row<'a> {
        assert!((row as usize) < self.height);
        Row { cells: self.cells.wrapping_add(row as usize * self.width), table: PhantomData }
    }
}

impl Row<'_> {
    #[inline(always)]
    fn prefetch(self, column: usize) {
        // SAFETY: the pointer is aligned and not null, and an empty slice reads nothing.
        cpu::prefetch(unsafe { std::slice::from_raw_parts(self.cells, 0) }, column);
    }

    /// # Safety
    /// The row must be at least `place + 1` registers wide.
    #[inline(always)]
    unsafe fn get<S: Simd>(self, place: usize) -> S::f32s {
        // SAFETY: in bounds by the above, and aligned because rows start on cache lines.
        unsafe { self.cells.cast::<S::f32s>().add(place).read() }
    }

    /// # Safety
    /// As for [`get`](Self::get).
    #[inline(always)]
    unsafe fn set<S: Simd>(self, place: usize, value: S::f32s) {
        // SAFETY: as for `get`.
        unsafe { self.cells.cast::<S::f32s>().add(place).write(value) }
    }
}

#[derive(Clone, Copy)]
pub struct Weights<'a> {
    inputs: Shared<'a>,
    outputs: Shared<'a>,
}

/// Each of `inputs` should predict the first of `outputs` if `positive`, and none of the others.
pub struct Step<'a> {
    pub inputs: &'a [u32],
    pub outputs: &'a [u32],
    pub positive: bool,
    pub rate: f32,
    pub negative_weight: f32,
    pub measure_loss: bool,
    /// An input row and output rows that will be needed next, to fetch in the meantime.
    pub upcoming: (u32, &'a [u32]),
}

impl<'a> Weights<'a> {
    pub fn new(inputs: &'a mut Table<f32>, outputs: &'a mut Table<f32>) -> Self {
        assert_eq!(inputs.width, outputs.width);
        Self { inputs: Shared::new(inputs), outputs: Shared::new(outputs) }
    }

    /// Takes the step. Returns the loss before it, or 0 if that was not asked for.
    #[inline(always)]
    pub fn descend<S: Simd>(self, simd: S, step: &Step<'_>) -> f64 {
        match step.outputs.len() {
            1 => self.descend_on::<S, 1>(simd, step),
            2 => self.descend_on::<S, 2>(simd, step),
            3 => self.descend_on::<S, 3>(simd, step),
            4 => self.descend_on::<S, 4>(simd, step),
            5 => self.descend_on::<S, 5>(simd, step),
            _ => self.descend_on::<S, OUTPUTS>(simd, step),
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "plain loops unroll into registers")]
    fn descend_on<S: Simd, const N: usize>(self, simd: S, step: &Step<'_>) -> f64 {
        let (count, zero) = (step.inputs.len(), simd.splat_f32s(0.0));
        let lanes = size_of::<S::f32s>() / size_of::<f32>();
        let places = self.inputs.width / lanes;
        let mut inputs = [self.inputs.row(0); INPUTS];
        let mut outputs = [self.outputs.row(0); N];
        let mut upcoming = [self.inputs.row(step.upcoming.0); OUTPUTS + 1];
        for i in 0..count {
            inputs[i] = self.inputs.row(step.inputs[i]);
        }
        for j in 0..N {
            outputs[j] = self.outputs.row(step.outputs[j]);
        }
        for j in 0..step.upcoming.1.len().min(OUTPUTS) {
            upcoming[j] = self.outputs.row(step.upcoming.1[j]);
        }

        let mut scores = [0.0; INPUTS * OUTPUTS];
        for i in 0..count {
            let mut sums = [zero; N];
            for place in 0..places {
                // SAFETY: all rows are `places` registers wide.
                unsafe {
                    let input = inputs[i].get::<S>(place);
                    for j in 0..N {
                        sums[j] = simd.mul_add_e_f32s(input, outputs[j].get::<S>(place), sums[j]);
                    }
                }
            }
            for j in 0..N {
                scores[i * N + j] = simd.reduce_sum_f32s(sums[j]);
            }
        }
        let loss =
            if step.measure_loss { loss(&scores[..count * N], N, step.positive) } else { 0.0 };
        let mut moves = scores;
        let (runs, _) = S::as_mut_simd_f32s(&mut moves);
        let fall = simd.splat_f32s(-step.rate * step.negative_weight);
        for run in 0..(count * N).div_ceil(lanes) {
            runs[run] = simd.mul_f32s(fall, sigmoid(simd, runs[run]));
        }
        let unweighted = step.negative_weight.recip();
        for i in 0..if step.positive { count } else { 0 } {
            moves[i * N] = moves[i * N] * unweighted + step.rate;
        }

        for place in 0..places {
            for j in 0..=OUTPUTS {
                upcoming[j].prefetch(place * lanes);
            }
            // SAFETY: all rows are `places` registers wide.
            unsafe {
                let (mut old, mut changes) = ([zero; N], [zero; N]);
                for j in 0..N {
                    old[j] = outputs[j].get::<S>(place);
                }
                for i in 0..count {
                    let input = inputs[i].get::<S>(place);
                    let mut moved = input;
                    for j in 0..N {
                        let by = simd.splat_f32s(moves[i * N + j]);
                        moved = simd.mul_add_e_f32s(by, old[j], moved);
                        changes[j] = simd.mul_add_e_f32s(by, input, changes[j]);
                    }
                    inputs[i].set::<S>(place, moved);
                }
                // Read again, since a word may have been drawn twice.
                for j in 0..N {
                    outputs[j]
                        .set::<S>(place, simd.add_f32s(outputs[j].get::<S>(place), changes[j]));
                }
            }
        }
        loss
    }
}

/// The logistic function to within 1e-6: `e^x` is a short series, raised to the 32nd power.
#[inline(always)]
fn sigmoid<S: Simd>(simd: S, scores: S::f32s) -> S::f32s {
    const SERIES: [f32; 6] = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let x = simd.mul_f32s(scores, simd.splat_f32s(-1.0 / 32.0));
    let x = simd.min_f32s(simd.max_f32s(x, simd.splat_f32s(-0.5)), simd.splat_f32s(0.5));
    let (mut power, one) = (simd.splat_f32s(0.0), simd.splat_f32s(1.0));
    for coefficient in &SERIES {
        power = simd.mul_add_e_f32s(power, x, simd.splat_f32s(*coefficient));
    }
    for _ in 0..5 {
        power = simd.mul_f32s(power, power);
    }
    simd.div_f32s(one, simd.add_f32s(one, power))
}

#[cold]
fn loss(scores: &[f32], outputs: usize, positive: bool) -> f64 {
    let softplus = |x: f32| f64::from(x.max(0.0) + (-x.abs()).exp().ln_1p());
    let sign = |place: usize| if positive && place.is_multiple_of(outputs) { -1.0 } else { 1.0 };
    scores.iter().enumerate().map(|(place, score)| softplus(sign(place) * score)).sum()
}
