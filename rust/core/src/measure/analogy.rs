//! How well a word answers "a is to b as c is to what?", from its cosines with a, b and c.

/// Keeps 3CosMul's divisor above zero (Levy and Goldberg 2014).
pub const EPSILON: f64 = 0.001;

/// 3CosAdd, before it is divided by the length of `b - a + c`.
#[inline(always)]
pub fn cos_add([a, b, c]: [f64; 3]) -> f64 {
    b - a + c
}

/// 3CosMul. Where cosines can be negative they are `shifted` to lie between 0 and 1.
#[inline(always)]
pub fn cos_mul(cosines: [f64; 3], shifted: bool) -> f64 {
    let [a, b, c] = if shifted { cosines.map(|cosine| (1.0 + cosine) / 2.0) } else { cosines };
    b * c / (a + EPSILON)
}
