//! The exact best `k` rows for each query.
//!
//! Rows are searched block by block. A block is scanned, which needs no preparation, until it is
//! asked for a second time: from then on its index visits only the cells that a query shares.
//! Either way the answer is the same.

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard};

use serde::Deserialize;

use super::Role;
use super::best::{Best, Hit};
use super::formula::{Measure, Summary};
use super::index::Block;
use super::overlap::{Held, Matcher};
use super::profile::{Profile, Query};
use super::scorer::Scorer;
use super::sums::{BlockScores, Sums};
use crate::runtime::Job;
use crate::storage::remember;
use crate::{Result, ensure};

#[derive(Clone, Copy, Deserialize)]
pub struct Search {
    pub measure: Measure,
    /// Of the query.
    pub role: Role,
    pub k: usize,
}

/// How many queries go through one block, while it is in the cache, before the next.
const BATCH: usize = 1024;

/// A block's share of the candidates.
pub(super) struct Part<'a> {
    pub block: &'a Block,
    pub candidates: &'a [u32],
    /// Of all the block's rows, if it is searched through its index.
    summaries: Option<Cow<'a, [Summary]>>,
}

/// One query under way.
pub(super) struct Asked<'a> {
    pub profile: Profile<'a>,
    pub own_id: Option<u32>,
    best: Mutex<Best>,
}

impl Asked<'_> {
    pub fn best(&self) -> MutexGuard<'_, Best> {
        self.best.lock().expect("no holder panics")
    }
}

impl Scorer {
    /// For each query, the best of `candidates` (ascending ids; all rows if `None`), best first.
    ///
    /// The query's own row and rows that share no context with it are left out.
    pub fn search(
        &self,
        queries: &[Query<'_>],
        candidates: Option<&[u32]>,
        search: Search,
        job: &Job,
    ) -> Result<Vec<Vec<Hit>>> {
        let Search { measure, k, .. } = search;
        ensure!(k > 0, Input, "k must be at least 1");
        ensure!(
            candidates.is_none_or(|ids| ids.is_sorted_by(|a, b| a < b)),
            Input,
            "candidates must be in ascending order"
        );
        let all = || (0..self.space().words.len() as u32).collect();
        let candidates = candidates.map_or_else(|| Cow::Owned(all()), Cow::Borrowed);
        self.profiles.prepare(measure, job)?;
        let mut found = Vec::with_capacity(queries.len());
        job.begin("searching", (queries.len() * candidates.len()) as u64);
        for batch in queries.chunks(BATCH * job.threads().div_ceil(8)) {
            let asked = batch.iter().map(|&query| {
                job.check()?;
                Ok(Asked {
                    profile: self.profiles.of(query, measure)?,
                    own_id: if let Query::Word(id) = query { Some(id) } else { None },
                    best: Mutex::new(Best::new(k, measure.name.is_distance())),
                })
            });
            let asked = asked.collect::<Result<Vec<_>>>()?;
            let mut rest = match search.suits_shortlists(batch.len()) {
                true => self.search_shortlists(&asked, &candidates, search, job)?,
                false => asked.iter().collect(),
            };
            rest.retain(|query| query.profile.summary.count > 0.0);
            self.search_in_blocks(&rest, &candidates, search, job)?;
            let finish =
                |query: Asked<'_>| query.best.into_inner().expect("no holder panics").finish();
            found.extend(asked.into_iter().map(finish));
        }
        Ok(found)
    }

    fn search_in_blocks(
        &self,
        asked: &[&Asked<'_>],
        candidates: &[u32],
        search: Search,
        job: &Job,
    ) -> Result<()> {
        if asked.is_empty() {
            return Ok(());
        }
        let mut parts = self.parts(candidates, asked.len(), search.measure, search.role, job)?;
        if search.role == Role::Broader {
            // Rare words tend to win, and the sooner the bar is high the fewer rows need a look.
            parts.reverse();
        }
        let tasks = parts.iter().flat_map(|part| asked.chunks(4).map(move |few| (part, few)));
        let work = |matcher: &mut Matcher, (part, few): (&Part<'_>, &[&Asked<'_>])| {
            job.advance((few.len() * part.candidates.len()) as u64);
            few.iter().try_for_each(|query| self.search_part(query, part, search, matcher))
        };
        job.ordered_with(tasks, || self.matcher(search.measure), work, Ok)
    }

    /// Divides ascending candidates among the blocks, and indexes those blocks where it will pay.
    pub(super) fn parts<'a>(
        &'a self,
        candidates: &'a [u32],
        queries: usize,
        measure: Measure,
        role: Role,
        job: &Job,
    ) -> Result<Vec<Part<'a>>> {
        let pattern = &self.space().matrix.pattern;
        let (mut parts, mut indexed) = (Vec::new(), Vec::new());
        for block in remember(&self.blocks, || Ok(Block::divide(pattern)))? {
            let [start, end] = [block.rows.start, block.rows.end]
                .map(|row| candidates.partition_point(|&id| (id as usize) < row));
            let candidates = &candidates[start..end];
            let cells = pattern.span(block.rows.clone()).len();
            let is_dense = candidates.len() * 2 > block.rows.len()
                || candidates.iter().map(|&id| self.profiles.length(id)).sum::<usize>() * 8 > cells;
            if !candidates.is_empty() {
                indexed.push(is_dense && block.is_worth_indexing(queries));
                parts.push(Part { block, candidates, summaries: None });
            }
        }
        let mut unready = Vec::new();
        for (part, _) in parts.iter_mut().zip(indexed).filter(|(_, is_indexed)| *is_indexed) {
            part.summaries = part.block.known_summaries(measure).map(Cow::Borrowed);
            if part.summaries.is_none() || part.block.missing(measure.name, role).contains(&true) {
                unready.push(part);
            }
        }
        job.each(unready, |part| {
            part.summaries = Some(part.block.summaries(&self.profiles, measure)?);
            part.block.index(&self.profiles, measure, role, job)
        })?;
        Ok(parts)
    }

    /// The query's scores with all the rows of a part's block, if that is indexed.
    pub(super) fn block_scores(
        &self,
        query: &Profile<'_>,
        part: &Part<'_>,
        measure: Measure,
        role: Role,
    ) -> Option<BlockScores> {
        let (block, summaries, made) = (part.block, part.summaries.as_ref()?, Default::default());
        Some(
            Sums { profiles: &self.profiles, block, summaries, query, measure, role, made }
                .scores(),
        )
    }

    fn search_part(
        &self,
        asked: &Asked<'_>,
        part: &Part<'_>,
        Search { measure, role, k }: Search,
        matcher: &mut Matcher,
    ) -> Result<()> {
        let found = self.block_scores(&asked.profile, part, measure, role);
        let mut best = asked.best().fork();
        if let Some(found) = found {
            let (mut shortlist, first_row) = (Vec::new(), part.block.rows.start);
            let is_settled = measure.name.is_settled_by_sums();
            let row = |id: u32| id as usize - first_row;
            for few in part.candidates.chunks(64) {
                if !best.may_admit_any(&found.scores[row(few[0])..=row(few[few.len() - 1])]) {
                    continue;
                }
                for &id in few {
                    let hit = Hit { id, score: found.scores[row(id)] };
                    if best.admits(hit) && found.may_share(row(id)) && Some(id) != asked.own_id {
                        if is_settled { best.offer(hit) } else { shortlist.push(hit) }
                    }
                }
            }
            if !shortlist.is_empty() {
                self.try_in_order(
                    shortlist,
                    k,
                    &mut matcher.hold(&asked.profile, role),
                    &mut best,
                )?;
            }
        } else {
            let mut held = matcher.hold(&asked.profile, role);
            for &id in part.candidates.iter().filter(|&&id| Some(id) != asked.own_id) {
                self.try_row(id, &mut held, &mut best)?;
            }
        }
        asked.best().merge(best);
        Ok(())
    }

    /// Scores rows in the order of their upper bounds, for as long as one could be among the best.
    pub(super) fn try_in_order(
        &self,
        mut shortlist: Vec<Hit>,
        k: usize,
        query: &mut Held<'_>,
        best: &mut Best,
    ) -> Result<()> {
        let mut batch = k;
        while !shortlist.is_empty() {
            batch = batch.saturating_mul(2).min(shortlist.len());
            shortlist.select_nth_unstable_by(batch - 1, |&a, &b| best.order(a, b));
            shortlist[..batch].sort_unstable_by(|&a, &b| best.order(a, b));
            for bound in shortlist.drain(..batch) {
                if best.admits(bound) {
                    self.try_row(bound.id, query, best)?;
                }
            }
            best.trim();
            shortlist.retain(|&bound| best.admits(bound));
        }
        Ok(())
    }

    fn try_row(&self, id: u32, query: &mut Held<'_>, best: &mut Best) -> Result<()> {
        let measure = query.measure();
        let row = self.profiles.of(Query::Word(id), measure)?;
        let overlap = query.overlap(&row);
        if !overlap.is_empty() {
            best.offer(Hit { id, score: overlap.score(measure) });
        }
        Ok(())
    }
}
