//! The support for "u is a kind of v": the cell (u, v) of `lineage * similar * shares * (I + inward')`.
//!
//! That product is nearly dense, so it is never formed: a query works out a cell, row or column.

use std::cell::RefCell;
use std::ops::Range;

use hashbrown::HashMap;

use super::lexicon::Entry;
use super::matrix::dot;
use super::model::Hypernymy;
use super::term::Term;
use crate::Result;
use crate::runtime::{Job, chunks};
use crate::storage::Sparse;

/// The weight that a phrase gives to its [`Entry::first`] word.
const FIRST_NAME: f64 = 0.5;
/// The weight of a word's own statements, where those of its neighbours together weigh 1.
const OWN: f32 = 0.3;
/// A row with this many links takes longer to sum than to look up.
const MANY_LINKS: usize = 16;

/// Support by a term's own links and those of its shorter forms, and by those of similar words.
pub type Support = [f64; 2];

/// One way in which a pair gets support.
pub enum Route {
    /// A pattern links the two terms.
    Stated,
    /// A pattern links the narrower term to this one, which leads on to the broader term.
    Chain(u32),
    /// This word is used like the narrower one, and leads to the broader term.
    Similar(u32),
    /// This part of the narrower phrase leads to the broader term.
    Part(u32),
}

/// A row of `I + inward`: how much of each term's support reaches one term.
struct Target<'a> {
    inward: &'a Sparse<f32>,
    term: Option<u32>,
    shares: Vec<f64>,
    /// The reach of the terms with many links, which many others have among their similar words.
    reached: RefCell<HashMap<u32, f64>>,
}

impl Target<'_> {
    fn aim(&mut self, term: u32) -> Result<&Self> {
        if self.term != Some(term) {
            self.reached.get_mut().clear();
            if let Some(last) = self.term.replace(term) {
                let others = self.inward.row(last as usize)?.columns;
                others.iter().chain([&last]).for_each(|&other| self.shares[other as usize] = 0.0);
            }
            let cells = self.inward.row(term as usize)?.cells();
            cells.for_each(|(other, share)| self.shares[other as usize] = share.into());
            self.shares[term as usize] += 1.0;
        }
        Ok(self)
    }

    /// [`reach`], remembered where that pays.
    fn reach(&self, links: &Sparse<f32>, term: u32) -> Result<f64> {
        if links.pattern.span(term as usize..term as usize + 1).len() < MANY_LINKS {
            return reach(links, term, &self.shares);
        }
        if let Some(&known) = self.reached.borrow().get(&term) {
            return Ok(known);
        }
        let found = reach(links, term, &self.shares)?;
        self.reached.borrow_mut().insert(term, found);
        Ok(found)
    }
}

/// How much of what is stated of `term` reaches the target that has these `shares`.
fn reach(links: &Sparse<f32>, term: u32, shares: &[f64]) -> Result<f64> {
    dot(links, term, |broader| Ok(shares[broader as usize]))
}

impl Hypernymy {
    /// The known terms that a term draws on, each with its weight. The more that is stated of a
    /// phrase, the less it takes from its shorter form.
    #[inline]
    fn lineage(&self, entry: Entry) -> impl Iterator<Item = (u32, f64)> {
        let is_doubted = entry.first.is_some() || entry.plain && self.has_other_sense(entry);
        let mut left = if is_doubted { self.inheritance(entry) } else { 1.0 };
        let forms = self.lexicon.forms(entry.own.or(entry.shorter)).map(move |term| {
            let weight = left;
            if self.lexicon.phrase(term).is_some() {
                left *= self.inheritance(self.lexicon.entry(term))
                    / (1.0 + f64::from(self.links.totals(term)[0]));
            }
            (term, weight)
        });
        forms.chain(entry.first.map(|word| (word, FIRST_NAME)))
    }

    /// The sum of `value` over a term's lineage.
    #[inline]
    pub(super) fn inherited(
        &self,
        entry: Entry,
        value: impl Fn(u32) -> Result<Support>,
    ) -> Result<Support> {
        self.lineage(entry).try_fold([0.0; 2], |[own, lent], (term, weight)| {
            let more = value(term)?;
            Ok([own + weight * more[0], lent + weight * more[1]])
        })
    }

    /// The sum of `value` over a term and, apart from that, over its similar words.
    #[inline]
    pub(super) fn shared(&self, term: u32, value: impl Fn(u32) -> Result<f64>) -> Result<Support> {
        let mut sums = [0.0; 2];
        for (other, weight) in self.lenders(term)? {
            sums[usize::from(other != term)] += f64::from(weight) * value(other)?;
        }
        Ok(sums)
    }

    /// A term itself and then its similar words, each with the weight that its links get.
    #[inline]
    fn lenders(&self, term: u32) -> Result<impl Iterator<Item = (u32, f32)>> {
        let own = if self.lexicon.phrase(term).is_some() { 1.0 } else { OWN };
        let others = self.similar.row(term)?.filter(move |cell| cell.0 != term);
        Ok(std::iter::once((term, own)).chain(others))
    }

    /// The routes that a pair's support adds up from, the strongest first.
    pub fn routes(&self, narrower: &Term, broader: u32) -> Result<Vec<(Route, f64)>> {
        let mut target = self.target();
        let (shares, mut routes) = (&target.aim(broader)?.shares, Vec::new());
        for (term, inherited) in self.lineage(narrower.entry) {
            if Some(term) != narrower.entry.own {
                let [own, lent] =
                    self.shared(term, |other| reach(&self.links.shares, other, shares))?;
                routes.push((Route::Part(term), inherited * (own + lent)));
                continue;
            }
            for (word, weight) in self.lenders(term)? {
                if word != term {
                    routes.push((
                        Route::Similar(word),
                        f64::from(weight) * reach(&self.links.shares, word, shares)?,
                    ));
                    continue;
                }
                for (via, share) in self.links.shares.row(term as usize)?.cells() {
                    let route = if via == broader { Route::Stated } else { Route::Chain(via) };
                    routes
                        .push((route, f64::from(weight) * f64::from(share) * shares[via as usize]));
                }
            }
        }
        routes.retain(|route| route.1 > 0.0);
        routes.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(routes)
    }

    fn target(&self) -> Target<'_> {
        let shares = vec![0.0; self.lexicon.len()];
        Target { inward: &self.inward, term: None, shares, reached: RefCell::default() }
    }

    /// The support for each pair of a narrower and a broader term.
    pub(super) fn supports(
        &self,
        pairs: &[(Entry, Option<u32>)],
        job: &Job,
    ) -> Result<Vec<Support>> {
        let aimed = |(index, pair): (usize, &(Entry, Option<u32>))| Some((pair.1?, index));
        let mut order: Vec<_> = pairs.iter().enumerate().filter_map(aimed).collect();
        order.sort_unstable();
        job.begin("scoring", order.len() as u64);
        let work = |target: &mut Target<'_>, run: Range<usize>| {
            job.advance(run.len() as u64);
            let support = |&(broader, index): &(u32, usize)| {
                let target = target.aim(broader)?;
                let reach = |other| target.reach(&self.links.shares, other);
                self.inherited(pairs[index].0, |term| self.shared(term, reach))
            };
            order[run].iter().map(support).collect::<Result<Vec<_>>>()
        };
        let found = job.map_with(chunks(0..order.len(), 1 << 10), || self.target(), work)?;
        let mut supports = vec![[0.0; 2]; pairs.len()];
        order
            .iter()
            .zip(found.concat())
            .for_each(|(&(_, index), support)| supports[index] = support);
        Ok(supports)
    }

    /// The support for `narrower` being a kind of any term.
    pub(super) fn support_from(
        &self,
        narrower: Entry,
    ) -> Result<impl Fn(Entry) -> Result<Support> + Sync> {
        let mut near = vec![[0.0; 2]; self.lexicon.len()];
        for (term, inherited) in self.lineage(narrower) {
            for (other, weight) in self.lenders(term)? {
                for (broader, share) in self.links.shares.row(other as usize)?.cells() {
                    near[broader as usize][usize::from(other != term)] +=
                        inherited * f64::from(weight) * f64::from(share);
                }
            }
        }
        Ok(move |broader: Entry| {
            let Some(term) = broader.own else { return Ok([0.0; 2]) };
            let pass_on = |[own, lent]: Support, (other, share): (u32, f32)| {
                let [more_own, more_lent] = near[other as usize];
                [own + f64::from(share) * more_own, lent + f64::from(share) * more_lent]
            };
            Ok(self.inward.row(term as usize)?.cells().fold(near[term as usize], pass_on))
        })
    }

    /// The support for any term being a kind of `broader`.
    pub(super) fn support_for(
        &self,
        broader: Entry,
        job: &Job,
    ) -> Result<impl Fn(Entry) -> Result<Support> + Sync + use<'_>> {
        let mut column = Vec::new();
        if let Some(term) = broader.own {
            let mut target = self.target();
            let shares = &target.aim(term)?.shares;
            let reached =
                self.for_each_term(job, |other| reach(&self.links.shares, other, shares))?;
            column = self.for_each_term(job, |term| {
                self.shared(term, |other| Ok(reached[other as usize]))
            })?;
        }
        let of = move |term: u32| Ok(column.get(term as usize).copied().unwrap_or_default());
        Ok(move |narrower: Entry| self.inherited(narrower, &of))
    }

    fn for_each_term<T: Clone + Send>(
        &self,
        job: &Job,
        value: impl Fn(u32) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let work = |run: Range<usize>| run.map(|term| value(term as u32)).collect();
        let runs: Vec<Vec<_>> = job.map(chunks(0..self.lexicon.len(), 1 << 13), work)?;
        Ok(runs.concat())
    }
}
