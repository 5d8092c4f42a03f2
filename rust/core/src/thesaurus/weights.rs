//! How much a context says about an entry.

/// Contexts' frequencies are raised to this power, so that rare ones do not dominate.
const CONTEXT_POWER: f64 = 0.75;
/// Counts below this have their part of the formula in a table.
const TABLED: usize = 256;

/// Discounted PPMI, as its terms: `ln(count / (entry's frequency * context's share))`.
pub struct Weights {
    pub of_entry: Vec<f32>,
    pub of_context: Vec<f32>,
    of_count: [(f32, f32); TABLED],
}

impl Weights {
    /// The first `words` of the entries are the contexts.
    pub fn new(frequencies: &[u64], words: usize) -> Self {
        let smoothed = |&frequency: &u64| (frequency as f64).powf(CONTEXT_POWER);
        let total: f64 = frequencies[..words].iter().map(smoothed).sum();
        let of_context = frequencies[..words].iter().map(|f| (total / smoothed(f)).ln() as f32);
        Self {
            of_entry: frequencies.iter().copied().map(of_entry).collect(),
            of_context: of_context.collect(),
            of_count: std::array::from_fn(|count| of_count(count as u64)),
        }
    }

    /// The weight of `count`, given the sum of the entry's term and the context's.
    ///
    /// The power 3/4 lets many weak contexts outweigh a few strong ones, which mark set phrases.
    #[inline(always)]
    pub fn of(&self, count: u64, terms: f32) -> f32 {
        let tabled = self.of_count.get(count as usize).copied();
        let (log, discount) = tabled.unwrap_or_else(|| of_count(count));
        let ppmi = (log + terms).max(0.0) * discount;
        (ppmi * ppmi.sqrt()).sqrt()
    }
}

pub fn of_entry(frequency: u64) -> f32 {
    -(frequency as f32).ln()
}

#[cold]
fn of_count(count: u64) -> (f32, f32) {
    let count = count as f32;
    (count.ln(), count / (count + 1.0))
}
