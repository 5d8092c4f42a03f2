//! Cosine neighbours of many queries: rough cosines make a shortlist, which is then scored exactly.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Mutex;

use super::best::{Best, Hit};
use super::lanes::{LANES, Sifted, Table};
use super::overlap::Matcher;
use super::scorer::Scorer;
use super::search::{Asked, Search};
use super::{Name, Role};
use crate::Result;
use crate::runtime::{Job, chunks_by_cost};

/// Cosines below this are not shortlisted. A query that needs them is searched the general way.
const FLOOR: f32 = 1e-6;
/// About how many cells a thread passes over before it hears of the others' finds.
const TASK: u64 = 1 << 17;
/// How many queries' shortlists a thread scores at a time.
const QUERIES: usize = 32;

impl Search {
    /// Whether this many queries are quicker through shortlists than through an index.
    pub(super) fn suits_shortlists(self, queries: usize) -> bool {
        self.measure.name == Name::Cosine && queries >= 16 && self.k <= 1000
    }
}

/// The rows that may be among one query's best.
#[derive(Clone)]
struct Shortlist {
    /// With upper bounds on their cosines.
    rows: Vec<Hit>,
    /// The best lower bounds: no row whose upper bound is below `k` of them can win.
    sure: Best,
    /// What a row's upper bound must reach. It is infinite once the list has been given up.
    bar: f32,
}

impl Shortlist {
    fn offer(&mut self, id: u32, [low, high]: [f32; 2], k: usize) {
        if high < self.bar {
            return;
        }
        self.rows.push(Hit { id, score: high.into() });
        self.sure.offer(Hit { id, score: low.into() });
        self.bar = FLOOR.max(self.sure.bar() as f32);
        if self.rows.len() > 32 * (k + 128) {
            // So many rows all but tie that listing them could fill the memory.
            (self.rows, self.bar) = (Vec::new(), f32::INFINITY);
        }
    }
}

impl Scorer {
    /// Settles most of the queries, and returns the others untouched.
    pub(super) fn search_shortlists<'a, 'q>(
        &self,
        asked: &'a [Asked<'q>],
        candidates: &[u32],
        search: Search,
        job: &Job,
    ) -> Result<Vec<&'a Asked<'q>>> {
        // Short queries go together, so that their table lacks most of each row's columns.
        let mut asked: Vec<_> = asked.iter().collect();
        asked.sort_by_key(|query| Reverse(query.profile.cells.columns.len()));
        let mut unsettled = Vec::new();
        for group in asked.chunks(LANES) {
            let mut shortlists = self.shortlists(group, candidates, search, job)?;
            let settle =
                |matcher: &mut Matcher, (few, lists): (&[&'a Asked<'q>], &mut [Shortlist])| {
                    let mut unsettled = Vec::new();
                    for (&query, list) in few.iter().zip(lists) {
                        job.check()?;
                        let (mut best, rows) =
                            (Best::new(search.k, false), std::mem::take(&mut list.rows));
                        let mut held = matcher.hold(&query.profile, Role::Narrower);
                        self.try_in_order(rows, search.k, &mut held, &mut best)?;
                        if best.bar() > 2.0 * f64::from(FLOOR) {
                            query.best().merge(best);
                            job.advance(candidates.len() as u64);
                        } else {
                            unsettled.push(query);
                        }
                    }
                    Ok(unsettled)
                };
            let tasks = group.chunks(QUERIES).zip(shortlists.chunks_mut(QUERIES));
            unsettled
                .extend(job.map_with(tasks, || self.matcher(search.measure), settle)?.concat());
        }
        Ok(unsettled)
    }

    fn shortlists(
        &self,
        group: &[&Asked<'_>],
        candidates: &[u32],
        Search { measure, k, .. }: Search,
        job: &Job,
    ) -> Result<Vec<Shortlist>> {
        let queries: Vec<_> = group.iter().map(|query| &query.profile).collect();
        let table = Table::new(&queries, self.space().contexts.len(), job)?;
        let empty = Shortlist { rows: Vec::new(), sure: Best::new(k, false), bar: FLOOR };
        let mut lists = vec![empty; group.len()];
        let bars_of = |lists: &[Shortlist]| -> [f32; LANES] {
            std::array::from_fn(|lane| lists.get(lane).map_or(f32::INFINITY, |list| list.bar))
        };
        let latest_bars = Mutex::new(bars_of(&lists));
        let latest = || latest_bars.lock().expect("no holder panics");

        let pass = |sifted: &mut Sifted, places: Range<usize>| {
            let (bars, mut found) = (*latest(), Vec::new());
            for &id in &candidates[places] {
                let cells = self.space().matrix.row(id as usize)?;
                let length = self.profiles.summary(id, measure)?.squares.sqrt();
                let keep = |lane, low, high| found.push((lane as u32, id, [low, high]));
                table.promising((cells, length), &bars, sifted, keep);
            }
            Ok(found)
        };
        let cost = |place: usize| (LANES + self.profiles.length(candidates[place])) as u64;
        let tasks = chunks_by_cost(0..candidates.len(), TASK, cost);
        job.ordered_with(tasks, Sifted::new, pass, |found| {
            for (lane, id, bounds) in found {
                if group[lane as usize].own_id != Some(id) {
                    lists[lane as usize].offer(id, bounds, k);
                }
            }
            *latest() = bars_of(&lists);
            Ok(())
        })?;
        Ok(lists)
    }
}
