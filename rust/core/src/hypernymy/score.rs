//! Scoring pairs, and searching for the best.
//!
//! The support for "u is a kind of v" is the cell (u, v) of `similar * stated * (I + onward)`.
//! That product is nearly dense, so it is never formed: a query works out a cell, row or column.

use std::ops::Range;

use serde::Serialize;

use super::Hypernymy;
use super::matrix::{add_rows, dot, transpose};
use crate::Result;
use crate::measure::{Best, Hit, Measure, Name, Role};
use crate::runtime::{Job, chunks};
use crate::storage::Sparse;

const INCLUSION: Measure = Measure { name: Name::BalPrec, top: None };
/// Support this small is no better than none.
const NOISE: f64 = 3e-4;
/// The support that complete inclusion is worth.
const INCLUSION_WORTH: f64 = 1e-3;
/// The support at which a pair scores one half, if its reverse has none.
const HALF: f64 = 0.02;

/// What a pair's score is made of.
#[derive(Clone, Copy, Serialize)]
pub struct Parts {
    pub support: f64,
    /// The support for the pair in reverse.
    pub reverse: f64,
    pub inclusion: f64,
}

impl Parts {
    /// From 0 to 1.
    pub fn score(self) -> f64 {
        let evidence = self.support + INCLUSION_WORTH * self.inclusion;
        evidence / (evidence + HALF * (1.0 + self.reverse / NOISE).sqrt())
    }
}

/// One way in which a pair gets support.
#[derive(Serialize)]
#[serde(tag = "kind", content = "via", rename_all = "snake_case")]
pub enum Route {
    /// A pattern links the two words.
    Stated,
    /// A pattern links the narrower word to this one, which leads on to the broader word.
    Chain(u32),
    /// This word is used like the narrower one, and leads to the broader word.
    Similar(u32),
}

/// A column of `I + onward`: how much of each word's support reaches one word.
struct Target<'a> {
    inward: &'a Sparse<f32>,
    word: Option<u32>,
    shares: Vec<f64>,
}

impl Target<'_> {
    fn aim(&mut self, word: u32) -> Result<&[f64]> {
        if self.word != Some(word) {
            if let Some(last) = self.word.replace(word) {
                let others = self.inward.row(last as usize)?.columns;
                others.iter().chain([&last]).for_each(|&it| self.shares[it as usize] = 0.0);
            }
            let cells = self.inward.row(word as usize)?.cells();
            cells.for_each(|(other, share)| self.shares[other as usize] = share.into());
            self.shares[word as usize] += 1.0;
        }
        Ok(&self.shares)
    }
}

impl Hypernymy {
    /// The parts of each `[narrower, broader]` pair's score.
    pub fn parts(&self, pairs: &[[u32; 2]], job: &Job) -> Result<Vec<Parts>> {
        let inclusion = self.contexts.score_pairs(pairs, INCLUSION, job)?;
        let support = self.supports(pairs, job)?;
        let reverse =
            self.supports(&pairs.iter().map(|&[u, v]| [v, u]).collect::<Vec<_>>(), job)?;
        let parts = |i| Parts { support: support[i], reverse: reverse[i], inclusion: inclusion[i] };
        Ok((0..pairs.len()).map(parts).collect())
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
        let all = || (0..self.words().len() as u32).collect();
        let mut others: Vec<u32> = candidates.map_or_else(all, <[u32]>::to_vec);
        others.retain(|&other| other != word);
        let pair = |other| if role == Role::Narrower { [word, other] } else { [other, word] };
        let pairs: Vec<_> = others.iter().copied().map(pair).collect();
        let inclusion = self.contexts.score_pairs(&pairs, INCLUSION, job)?;
        let (row, column) = (self.support_from(word)?, self.support_for(word, job)?);
        let (support, reverse) = if role == Role::Narrower { (row, column) } else { (column, row) };

        let mut best = Best::new(k.min(others.len()).max(1), false);
        for (&id, inclusion) in others.iter().zip(inclusion) {
            let (support, reverse) = (support[id as usize], reverse[id as usize]);
            let score = Parts { support, reverse, inclusion }.score();
            if score > 0.0 {
                best.offer(Hit { id, score });
            }
        }
        // A row is summed in another order than a cell. Give the very bits that a pair would get.
        let mut hits = best.finish();
        let parts = self.parts(&hits.iter().map(|hit| pair(hit.id)).collect::<Vec<_>>(), job)?;
        hits.iter_mut().zip(parts).for_each(|(hit, parts)| hit.score = parts.score());
        hits.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.id.cmp(&b.id)));
        Ok(hits)
    }

    /// The routes that a pair's support adds up from, the strongest first.
    pub fn routes(&self, [narrower, broader]: [u32; 2], job: &Job) -> Result<Vec<(Route, f64)>> {
        let mut target = self.target(self.inward(job)?);
        let (shares, mut routes) = (target.aim(broader)?, Vec::new());
        for (word, weight) in self.similar.row(narrower as usize)?.cells() {
            if word != narrower {
                routes.push((Route::Similar(word), f64::from(weight) * self.reach(word, shares)?));
                continue;
            }
            for (via, share) in self.stated.row(word as usize)?.cells() {
                let route = if via == broader { Route::Stated } else { Route::Chain(via) };
                routes.push((route, f64::from(weight) * f64::from(share) * shares[via as usize]));
            }
        }
        routes.retain(|route| route.1 > 0.0);
        routes.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(routes)
    }

    fn inward(&self, job: &Job) -> Result<&Sparse<f32>> {
        if self.inward.get().is_none() {
            let _ = self.inward.set(transpose(&self.onward, job)?);
        }
        Ok(self.inward.get().expect("set above"))
    }

    fn target<'a>(&self, inward: &'a Sparse<f32>) -> Target<'a> {
        Target { inward, word: None, shares: vec![0.0; self.words().len()] }
    }

    /// How much of what is stated of `word` reaches a target.
    fn reach(&self, word: u32, shares: &[f64]) -> Result<f64> {
        dot(&self.stated, word, |broader| Ok(shares[broader as usize]))
    }

    fn supports(&self, pairs: &[[u32; 2]], job: &Job) -> Result<Vec<f64>> {
        let inward = self.inward(job)?;
        let mut order: Vec<_> = (0..pairs.len()).collect();
        order.sort_unstable_by_key(|&index| pairs[index][1]);
        job.begin("scoring", pairs.len() as u64);
        let work = |target: &mut Target<'_>, run: Range<usize>| {
            job.advance(run.len() as u64);
            let support = |&index: &usize| {
                let shares = target.aim(pairs[index][1])?;
                dot(&self.similar, pairs[index][0], |word| self.reach(word, shares))
            };
            order[run].iter().map(support).collect::<Result<Vec<_>>>()
        };
        let found = job.map(chunks(0..pairs.len(), 1 << 10), || self.target(inward), work)?;
        let mut supports = vec![0.0; pairs.len()];
        order.iter().zip(found.concat()).for_each(|(&index, support)| supports[index] = support);
        Ok(supports)
    }

    /// The support for `word` being a kind of each word.
    fn support_from(&self, word: u32) -> Result<Vec<f64>> {
        let mut weights = vec![0.0; self.words().len()];
        let mut near = weights.clone();
        self.similar
            .row(word as usize)?
            .cells()
            .for_each(|(it, weight)| weights[it as usize] = weight.into());
        add_rows(&self.stated, &weights, &mut near)?;
        let mut all = near.clone();
        add_rows(&self.onward, &near, &mut all)?;
        Ok(all)
    }

    /// The support for each word being a kind of `word`.
    fn support_for(&self, word: u32, job: &Job) -> Result<Vec<f64>> {
        let each = |value: &(dyn Fn(u32) -> Result<f64> + Sync)| -> Result<Vec<f64>> {
            let work = |(): &mut (), run: Range<usize>| run.map(|it| value(it as u32)).collect();
            let runs: Vec<Vec<_>> = job.map(chunks(0..self.words().len(), 1 << 13), || (), work)?;
            Ok(runs.concat())
        };
        let mut target = self.target(self.inward(job)?);
        let shares = target.aim(word)?;
        let reach = each(&|other| self.reach(other, shares))?;
        each(&|other| dot(&self.similar, other, |it| Ok(reach[it as usize])))
    }
}
