//! How often chance puts as many of a word's documents into one group: an exact test over strata.

/// Above this count a bound takes the place of the exact sum, whose cost is quadratic.
const LARGEST_EXACT: usize = 200;

/// Documents that are alike in how much text they have around the query.
#[derive(Clone, Copy)]
pub struct Stratum {
    pub documents: usize,
    /// How many of them are in the group, and how many have the word.
    pub in_group: usize,
    pub holders: usize,
}

impl Stratum {
    pub fn expected(&self) -> f64 {
        self.in_group as f64 * self.holders as f64 / self.documents as f64
    }

    fn variance(&self) -> f64 {
        let [all, in_group, holders] =
            [self.documents, self.in_group, self.holders].map(|count| count as f64);
        self.expected() * (1.0 - in_group / all) * (all - holders) / (all - 1.0).max(1.0)
    }

    /// The hypergeometric chance of each number of holders in the group. The last is of `cap` or more.
    fn chances(&self, cap: usize) -> Vec<f64> {
        let Self { documents, in_group, holders } = *self;
        let least = (in_group + holders).saturating_sub(documents);
        let mut logs = vec![0.0];
        for count in least..in_group.min(holders) {
            let ways = (holders - count) as f64 * (in_group - count) as f64;
            let orders = (count + 1) as f64 * (documents + count + 1 - in_group - holders) as f64;
            logs.push(logs[count - least] + (ways / orders).ln());
        }
        let peak = logs.iter().copied().fold(0.0, f64::max);
        let total: f64 = logs.iter().map(|log| (log - peak).exp()).sum();
        let mut chances = vec![0.0; cap.min(in_group.min(holders)) + 1];
        for (count, log) in (least..).zip(logs) {
            chances[count.min(cap)] += (log - peak).exp() / total;
        }
        chances
    }
}

/// The chance of `observed` or more holders in the group, if each stratum is dealt out at random.
pub fn upper_tail(strata: &[Stratum], observed: usize) -> f64 {
    if observed > LARGEST_EXACT {
        // A hypergeometric count is a sum of independent trials, so Bennett's inequality holds.
        let excess = observed as f64 - strata.iter().map(Stratum::expected).sum::<f64>();
        let variance: f64 = strata.iter().map(Stratum::variance).sum();
        let exponent = excess - (variance + excess) * (excess / variance).ln_1p();
        return if excess > 0.0 && variance > 0.0 { exponent.exp() } else { 1.0 };
    }
    let mut chances = vec![0.0; observed + 1];
    chances[0] = 1.0;
    for stratum in strata {
        let mut next = vec![0.0; observed + 1];
        for (added, chance) in stratum.chances(observed).into_iter().enumerate() {
            for (count, before) in chances.iter().enumerate() {
                next[observed.min(count + added)] += before * chance;
            }
        }
        chances = next;
    }
    chances[observed]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_stratum_is_fishers_test() {
        let tea = [Stratum { documents: 8, in_group: 4, holders: 4 }];
        assert!((upper_tail(&tea, 4) - 1.0 / 70.0).abs() < 1e-12);
        assert!((upper_tail(&tea, 3) - 17.0 / 70.0).abs() < 1e-12);
        assert!((upper_tail(&[tea[0]; 2], 8) - 1.0 / 4900.0).abs() < 1e-12);
    }

    #[test]
    fn the_bound_is_above_the_exact_chance() {
        let stratum = Stratum { documents: 5000, in_group: 1000, holders: 800 };
        let exact = stratum.chances(220)[220];
        assert!((exact..1000.0 * exact).contains(&upper_tail(&[stratum], 220)));
    }
}
