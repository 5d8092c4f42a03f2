//! Scoring pairs, and searching for the best.

use std::iter::zip;

use serde::Serialize;

use super::Hypernymy;
use super::links::DOUBT;
use crate::Result;
use crate::measure::{Best, Hit, Measure, Name, Role};
use crate::runtime::Job;

const INCLUSION: Measure = Measure { name: Name::BalPrec, top: None };
/// Support for the reverse counts once it is about this large.
const NOISE: f64 = 3e-4;

/// What a pair's score is made of.
#[derive(Clone, Copy, Serialize)]
pub struct Parts {
    /// The strength of the link between these very words.
    pub stated: f64,
    pub support: f64,
    /// The support for the pair in reverse.
    pub reverse: f64,
    /// Below 1 if patterns name the broader word more as a member than as a kind.
    pub generality: f64,
    pub inclusion: f64,
    /// The broader word's share of the two words' occurrences.
    pub commonness: f64,
}

impl Parts {
    /// From 0 to 1. Inferred evidence favours far ancestors (poodle, animal) and orders the many
    /// pairs that are never stated. A confirmed statement puts the nearest one first (poodle, dog).
    pub fn score(self) -> f64 {
        let Self { stated, support, reverse, generality, inclusion, commonness } = self;
        let inferred = (support * generality / (1.0 + reverse / NOISE).sqrt()).sqrt();
        let direction = if support > 0.0 { support / (support + 3.0 * reverse) } else { 0.0 };
        let confirmed = 120.0 * stated * support * inclusion.sqrt() * direction.powi(2);
        // Rows are cut to one length, which hides that a common word has more contexts.
        let included = 0.1 * inclusion * commonness.powi(2);
        let odds = inferred + confirmed + included;
        odds / (1.0 + odds)
    }
}

impl Hypernymy {
    /// The parts of each `[narrower, broader]` pair's score.
    pub fn parts(&self, pairs: &[[u32; 2]], job: &Job) -> Result<Vec<Parts>> {
        let inclusion = self.contexts.score_pairs(pairs, INCLUSION, job)?;
        let support = self.supports(pairs, job)?;
        let reverse =
            self.supports(&pairs.iter().map(|&[u, v]| [v, u]).collect::<Vec<_>>(), job)?;
        (0..pairs.len())
            .map(|i| self.complete(pairs[i], support[i], reverse[i], inclusion[i]))
            .collect()
    }

    fn complete(
        &self,
        [u, v]: [u32; 2],
        support: f64,
        reverse: f64,
        inclusion: f64,
    ) -> Result<Parts> {
        let totals = self.totals.all()?.as_chunks::<2>().0;
        let share = self.stated.get(u as usize, v)?;
        let stated = f64::from(share * (totals[u as usize][0] + DOUBT));
        let [as_member, as_kind] = totals[v as usize].map(|total| 1.0 + f64::from(total));
        let generality = (as_kind / as_member / as_member.sqrt()).sqrt().min(1.0);
        let [often_u, often_v] =
            [u, v].map(|it| self.words().frequencies().verified()[it as usize] as f64);
        let commonness = often_v / (often_u + often_v);
        Ok(Parts { stated, support, reverse, generality, inclusion, commonness })
    }

    /// The `k` best partners of a word that stands in `role`, among `candidates` if given.
    pub fn search(
        &self,
        word: u32,
        role: Role,
        k: usize,
        candidates: Option<&[u32]>,
        job: &Job,
    ) -> Result<Vec<Hit>> {
        // These are read in full, and checking them at once is quicker than row by row.
        [&self.stated, &self.similar, &self.inward].iter().try_for_each(|it| it.load(job))?;
        let (row, column) = (self.support_from(word, job)?, self.support_for(word, job)?);
        let (support, reverse) = if role == Role::Narrower { (row, column) } else { (column, row) };
        let pair = |other| if role == Role::Narrower { [word, other] } else { [other, word] };
        let score = |id: u32, inclusion| {
            let (support, reverse) = (support[id as usize], reverse[id as usize]);
            self.complete(pair(id), support, reverse, inclusion).map(Parts::score)
        };

        // Inclusion is dear, and at most 1. So the words with the highest bounds are scored first,
        // and then only those that could still beat them.
        let all = || (0..self.words().len() as u32).collect();
        let others: Vec<u32> = candidates.map_or_else(all, <[u32]>::to_vec);
        let hope = |id| Ok(Hit { id, score: score(id, 1.0)? * (1.0 + 1e-9) });
        let mut hopes =
            others.into_iter().filter(|&id| id != word).map(hope).collect::<Result<Vec<_>>>()?;
        let mut best = Best::new(k.min(hopes.len()).max(1), false);
        let first = k.saturating_mul(50).min(hopes.len());
        if first < hopes.len() {
            hopes.select_nth_unstable_by(first, |&a, &b| best.order(a, b));
        }
        for hopes in [&hopes[..first], &hopes[first..]] {
            let ids: Vec<_> = hopes.iter().filter(|&&it| best.admits(it)).map(|it| it.id).collect();
            let pairs: Vec<_> = ids.iter().copied().map(pair).collect();
            for (id, inclusion) in zip(ids, self.contexts.score_pairs(&pairs, INCLUSION, job)?) {
                let score = score(id, inclusion)?;
                if score > 0.0 {
                    best.offer(Hit { id, score });
                }
            }
            best.trim();
        }
        // A row is summed in another order than a cell. Give the very bits that a pair would get.
        let mut hits = best.finish();
        let parts = self.parts(&hits.iter().map(|hit| pair(hit.id)).collect::<Vec<_>>(), job)?;
        hits.iter_mut().zip(parts).for_each(|(hit, parts)| hit.score = parts.score());
        hits.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.id.cmp(&b.id)));
        Ok(hits)
    }
}
