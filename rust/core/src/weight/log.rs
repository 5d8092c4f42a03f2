//! A natural logarithm that vectorises, which the system's does not.
//!
//! Its relative error is below 1e-9, far less than a weight's rounding to `f32`. It uses no fused or
//! approximate instruction, so every CPU gives the same bits.

/// ln(`a` / `b`) for positive, normal numbers. Exactly 0 if they are equal.
#[inline(always)]
pub fn ln_ratio(a: f64, b: f64) -> f64 {
    series(a, b, a - b)
}

/// ln(1 + `a` / `b`), accurate for small `a` too.
#[inline(always)]
pub fn ln_1p_ratio(a: f64, b: f64) -> f64 {
    series(b + a, b, a)
}

/// Taking the two apart, not their quotient, leaves one division, which is most of the cost.
#[inline(always)]
fn series(a: f64, b: f64, difference: f64) -> f64 {
    // A float's bits are nearly its logarithm, so this is a / b = 2^exponent * m, with m near 1.
    let shift = a.to_bits().wrapping_sub(b.to_bits()).wrapping_add(1 << 51) & (0xFFF << 52);
    let scaled = f64::from_bits(a.to_bits().wrapping_sub(shift));
    // Putting the exponent in the low bits of 2^52 converts it on CPUs that have no instruction to.
    const BIG: f64 = (1_u64 << 52) as f64;
    let exponent = f64::from_bits(BIG.to_bits() | (shift ^ 1 << 63) >> 52) - (BIG + 2048.0);

    // ln m = 2 * (s + s^3/3 + s^5/5 + ...), with s = (m-1)/(m+1) at most 0.2.
    let s = if shift == 0 { difference } else { scaled - b } / (scaled + b);
    let (s2, s4) = (s * s, s * s * (s * s));
    let even = 2.0 + s4 * (2.0 / 5.0 + s4 * (2.0 / 9.0));
    let odd = 2.0 / 3.0 + s4 * (2.0 / 7.0 + s4 * (2.0 / 11.0));
    exponent * std::f64::consts::LN_2 + s * (even + s2 * odd)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_system() {
        let close = |ours: f64, exact: f64| (ours - exact).abs() <= 1e-9 * exact.abs();
        for x in (-4000..4000).map(|step| 1.013_f64.powi(step)).chain([1e-200, 1e200]) {
            for b in [1.0, 1.44, 1.99, 7e30] {
                assert!(close(ln_ratio(x * b, b), x.ln()), "{x} {b}");
                assert!(close(ln_1p_ratio(x * b, b), x.ln_1p()), "{x} {b}");
            }
        }
    }
}
