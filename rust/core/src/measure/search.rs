//! The exact best `k` rows for each query.
//!
//! Rows are searched block by block. A block is scanned, which needs no preparation, until it is
//! asked for a second time: from then on its index visits only the cells that a query shares.
//! Either way the answer is the same.

use std::sync::Mutex;

use serde::Deserialize;

use super::best::{Best, Hit};
use super::formula::Measure;
use super::index::Block;
use super::overlap::{Held, Matcher};
use super::profile::{Profile, Query, Scorer, remember};
use crate::runtime::{Job, chunks};
use crate::{Result, ensure};

/// The side of a pair that a row stands on.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Narrower,
    Broader,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Search {
    pub measure: Measure,
    /// Of the query.
    pub role: Role,
    pub k: usize,
}

/// How many queries go through one block before the next, while it is in the cache.
const BATCH: usize = 1024;

/// A block's share of the candidates.
struct Part<'a> {
    block: &'a Block,
    candidates: &'a [u32],
    is_indexed: bool,
}

/// One query under way.
struct Asked<'a> {
    profile: Profile<'a>,
    own_id: Option<u32>,
    best: Mutex<Best>,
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
        let all: Vec<u32> =
            (0..if candidates.is_none() { self.space.words.len() as u32 } else { 0 }).collect();
        let candidates = candidates.unwrap_or(&all);
        ensure!(candidates.is_sorted_by(|a, b| a < b), Input, "candidates must ascend");
        self.prepare(measure, job)?;
        let parts = self.parts(candidates, queries.len(), search, job)?;

        job.begin("searching", (queries.len() * parts.len()) as u64);
        let mut found = Vec::with_capacity(queries.len());
        for batch in queries.chunks(BATCH) {
            let asked = batch.iter().map(|&query| {
                job.check()?;
                Ok(Asked {
                    profile: self.profile(query, measure)?,
                    own_id: if let Query::Word(id) = query { Some(id) } else { None },
                    best: Mutex::new(Best::new(k, measure.name.is_distance())),
                })
            });
            let asked = asked.collect::<Result<Vec<_>>>()?;
            let tasks = parts
                .iter()
                .flat_map(|part| chunks(0..asked.len(), 4).map(move |queries| (part, queries)));
            let work = |matcher: &mut Matcher, (part, queries): (_, std::ops::Range<usize>)| {
                job.advance(queries.len() as u64);
                asked[queries].iter().try_for_each(|it| self.search_part(it, part, search, matcher))
            };
            job.ordered(tasks, || self.matcher(measure), work, Ok)?;
            let finish = |it: Asked<'_>| it.best.into_inner().expect("no holder panics").finish();
            found.extend(asked.into_iter().map(finish));
        }
        Ok(found)
    }

    /// Divides the candidates among the blocks, and indexes those blocks where it will pay.
    fn parts<'a>(
        &'a self,
        candidates: &'a [u32],
        queries: usize,
        search: Search,
        job: &Job,
    ) -> Result<Vec<Part<'a>>> {
        let pattern = &self.space.matrix.pattern;
        let mut parts = Vec::new();
        for block in remember(&self.blocks, || Ok(Block::divide(pattern)))? {
            let [start, end] = [block.rows.start, block.rows.end]
                .map(|row| candidates.partition_point(|&id| (id as usize) < row));
            let candidates = &candidates[start..end];
            let cells = pattern.span(block.rows.clone()).len();
            let is_dense = candidates.len() * 2 > block.rows.len()
                || candidates.iter().map(|&id| self.length(id)).sum::<usize>() * 4 > cells;
            if !candidates.is_empty() {
                let is_indexed = is_dense && block.is_worth_indexing(search, queries);
                parts.push(Part { block, candidates, is_indexed });
            }
        }
        job.begin("indexing", 0);
        let unready = parts.iter().filter(|it| it.is_indexed && !it.block.is_ready(search));
        job.each(unready, |part| part.block.index(self, search, job))?;
        Ok(parts)
    }

    fn search_part(
        &self,
        asked: &Asked<'_>,
        part: &Part<'_>,
        search: Search,
        matcher: &mut Matcher,
    ) -> Result<()> {
        let shared_best = || asked.best.lock().expect("no holder panics");
        let mut best = shared_best().fork();
        let mut candidates = part.candidates.iter().copied().filter(|&id| Some(id) != asked.own_id);
        if part.is_indexed {
            let mut hopes = Vec::new();
            part.block.score(self, &asked.profile, candidates, search, |hit, is_exact| {
                if is_exact {
                    best.offer(hit);
                } else if best.admits(hit) {
                    hopes.push(hit);
                }
            })?;
            if !hopes.is_empty() {
                let mut held = matcher.hold(&asked.profile, search.role);
                // The most hopeful raise the bar, so that few of the others need a look.
                let first = hopes.len().min(search.k.saturating_mul(4));
                hopes.select_nth_unstable_by(first - 1, |&a, &b| best.order(a, b));
                for hope in hopes {
                    if best.admits(hope) {
                        self.try_row(hope.id, &mut held, search.measure, &mut best)?;
                    }
                }
            }
        } else {
            let mut held = matcher.hold(&asked.profile, search.role);
            candidates.try_for_each(|id| self.try_row(id, &mut held, search.measure, &mut best))?;
        }
        shared_best().merge(best);
        Ok(())
    }

    fn try_row(
        &self,
        id: u32,
        query: &mut Held<'_>,
        measure: Measure,
        best: &mut Best,
    ) -> Result<()> {
        let row = self.profile(Query::Word(id), measure)?;
        let overlap = query.overlap(&row);
        if !overlap.shared.is_empty() {
            best.offer(Hit { id, score: overlap.score(measure) });
        }
        Ok(())
    }
}
