//! A natural logarithm that vectorises, which the system's does not.
//!
//! It uses no fused or approximate instruction, so every CPU gives the same bits.

/// ln `x` for a positive, normal `x`, to a relative error below 1e-15. Exactly 0 at 1.
#[inline(always)]
pub fn ln(x: f64) -> f64 {
    // x = 2^exponent * m, with m between sqrt(1/2) and sqrt(2).
    const LOWEST: u64 = std::f64::consts::FRAC_1_SQRT_2.to_bits();
    let shifted = x.to_bits().wrapping_add(1.0_f64.to_bits() - LOWEST);
    let m = f64::from_bits((shifted & ((1 << 52) - 1)) + LOWEST);
    // Putting the exponent in the low bits of 2^52 converts it on CPUs that have no instruction to.
    const BIG: f64 = (1_u64 << 52) as f64;
    let exponent = f64::from_bits(BIG.to_bits() | shifted >> 52) - (BIG + 1023.0);

    // ln m = 2 * (s + s^3/3 + s^5/5 + ...), with s = (m-1)/(m+1) below 0.172.
    let s = (m - 1.0) / (m + 1.0);
    let (s2, s4) = (s * s, s * s * (s * s));
    let even = 2.0 + s4 * (2.0 / 5.0 + s4 * (2.0 / 9.0 + s4 * (2.0 / 13.0 + s4 * (2.0 / 17.0))));
    let odd =
        2.0 / 3.0 + s4 * (2.0 / 7.0 + s4 * (2.0 / 11.0 + s4 * (2.0 / 15.0 + s4 * (2.0 / 19.0))));
    exponent * std::f64::consts::LN_2 + s * (even + s2 * odd)
}

/// ln(1 + `x`), accurate for small `x` too.
#[inline(always)]
pub fn ln_1p(x: f64) -> f64 {
    let sum = 1.0 + x;
    ln(sum) + (x - (sum - 1.0)) / sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_system() {
        for x in (-4000..4000).map(|step| 1.013_f64.powi(step)).chain([1.0 + 1e-12, 1e-300, 1e300])
        {
            assert!((ln(x) - x.ln()).abs() <= 1e-15 * x.ln().abs(), "{x}");
            assert!((ln_1p(x) - x.ln_1p()).abs() <= 1e-15 * x.ln_1p(), "{x}");
        }
    }
}
