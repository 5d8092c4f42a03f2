//! Arithmetic on dense vectors. Every sum has a fixed order, and so the same bits on any CPU.
//!
//! All of it inlines, to be compiled for the widest instructions under `cpu::vectorized`.

use super::table::Real;

/// `lengths` is the product of the two vectors' lengths.
#[inline(always)]
pub fn cosine(u: &[f32], v: &[f32], lengths: f64) -> f64 {
    if lengths > 0.0 { (sum_of(u, v, |a, b| a * b) / lengths).clamp(-1.0, 1.0) } else { 0.0 }
}

#[inline(always)]
pub fn distance(u: &[f32], v: &[f32]) -> f64 {
    sum_of(u, v, |a, b| (a - b) * (a - b)).sqrt()
}

#[inline(always)]
pub fn length(vector: &[f32]) -> f64 {
    sum_of(vector, vector, |a, b| a * b).sqrt()
}

/// In single precision, which is twice as quick as a score's and ample for a weight.
#[inline(always)]
pub fn rough_dot(u: &[f32], v: &[f32]) -> f32 {
    let (lanes, rest) = in_lanes(u, v, |a, b| a * b);
    lanes.iter().sum::<f32>() + rest.map(|(a, b)| a * b).sum::<f32>()
}

/// Scales to about unit length, and returns whether there was any length.
#[inline(always)]
pub fn normalize(vector: &mut [f32]) -> bool {
    let scale = inverse_length(vector);
    vector.iter_mut().for_each(|cell| *cell *= scale);
    scale > 0.0
}

#[inline(always)]
pub fn inverse_length(vector: &[f32]) -> f32 {
    inverse(rough_dot(vector, vector).sqrt())
}

/// One over `length`, or 0 if there is none to speak of.
#[inline(always)]
pub fn inverse(length: f32) -> f32 {
    if length.is_normal() { length.recip() } else { 0.0 }
}

/// `sums += weight * vector`, in the precision of `sums`.
#[inline(always)]
pub fn add_scaled<T: Real + From<f32>>(sums: &mut [T], weight: T, vector: &[f32]) {
    for (sum, &cell) in sums.iter_mut().zip(vector) {
        *sum += weight * T::from(cell);
    }
}

#[inline(always)]
fn sum_of(u: &[f32], v: &[f32], term: impl Fn(f64, f64) -> f64 + Copy) -> f64 {
    let (lanes, rest) = in_lanes(u, v, term);
    let mut total = lanes.iter().sum();
    for (&a, &b) in rest {
        total += term(a.into(), b.into());
    }
    total
}

const LANES: usize = 16;

/// Each lane's sum of `term` over whole runs of numbers, and the pairs that are left over.
#[inline(always)]
fn in_lanes<'a, T: Real + From<f32>>(
    u: &'a [f32],
    v: &'a [f32],
    term: impl Fn(T, T) -> T,
) -> ([T; LANES], impl Iterator<Item = (&'a f32, &'a f32)>) {
    let ((u_runs, u_rest), (v_runs, v_rest)) = (u.as_chunks::<LANES>(), v.as_chunks::<LANES>());
    let mut sums = [T::of(0.0); LANES];
    for (a, b) in u_runs.iter().zip(v_runs) {
        for lane in 0..LANES {
            sums[lane] += term(a[lane].into(), b[lane].into());
        }
    }
    (sums, u_rest.iter().zip(v_rest))
}
