//! The support for "u is a kind of v": the cell (u, v) of `similar * stated * (I + inward')`.
//!
//! That product is nearly dense, so it is never formed: a query works out a cell, row or column.

use std::ops::Range;

use serde::Serialize;

use super::Hypernymy;
use super::matrix::dot;
use crate::Result;
use crate::runtime::{Job, chunks};
use crate::storage::Sparse;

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

/// A row of `I + inward`: how much of each word's support reaches one word.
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
    /// The routes that a pair's support adds up from, the strongest first.
    pub fn routes(&self, [narrower, broader]: [u32; 2]) -> Result<Vec<(Route, f64)>> {
        let mut target = self.target();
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

    fn target(&self) -> Target<'_> {
        Target { inward: &self.inward, word: None, shares: vec![0.0; self.words().len()] }
    }

    /// How much of what is stated of `word` reaches a target.
    fn reach(&self, word: u32, shares: &[f64]) -> Result<f64> {
        dot(&self.stated, word, |broader| Ok(shares[broader as usize]))
    }

    /// The support for each `[narrower, broader]` pair.
    pub(super) fn supports(&self, pairs: &[[u32; 2]], job: &Job) -> Result<Vec<f64>> {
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
        let found = job.map_with(chunks(0..pairs.len(), 1 << 10), || self.target(), work)?;
        let mut supports = vec![0.0; pairs.len()];
        order.iter().zip(found.concat()).for_each(|(&index, support)| supports[index] = support);
        Ok(supports)
    }

    /// The support for `word` being a kind of each word.
    pub(super) fn support_from(&self, word: u32, job: &Job) -> Result<Vec<f64>> {
        let mut near = vec![0.0; self.words().len()];
        for (other, weight) in self.similar.row(word as usize)?.cells() {
            for (broader, share) in self.stated.row(other as usize)?.cells() {
                near[broader as usize] += f64::from(weight) * f64::from(share);
            }
        }
        let passed_on = |other| dot(&self.inward, other, |it| Ok(near[it as usize]));
        self.for_each_word(job, |other| Ok(near[other as usize] + passed_on(other)?))
    }

    /// The support for each word being a kind of `word`.
    pub(super) fn support_for(&self, word: u32, job: &Job) -> Result<Vec<f64>> {
        let mut target = self.target();
        let shares = target.aim(word)?;
        let reach = self.for_each_word(job, |other| self.reach(other, shares))?;
        self.for_each_word(job, |other| dot(&self.similar, other, |it| Ok(reach[it as usize])))
    }

    fn for_each_word(
        &self,
        job: &Job,
        value: impl Fn(u32) -> Result<f64> + Sync,
    ) -> Result<Vec<f64>> {
        let work = |run: Range<usize>| run.map(|word| value(word as u32)).collect();
        let runs: Vec<Vec<_>> = job.map(chunks(0..self.words().len(), 1 << 13), work)?;
        Ok(runs.concat())
    }
}
