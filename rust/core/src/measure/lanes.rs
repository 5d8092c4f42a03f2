//! Cosine neighbours of many queries in one pass over the rows, with a vector lane for each query.
//!
//! The pass is as fast as the queries' weights can be read, so they are rounded to 16 bits. It
//! therefore only shortlists, with a known margin, and the shortlist is then scored exactly.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};

use super::best::{Best, Hit};
use super::overlap::Matcher;
use super::scorer::Scorer;
use super::search::{Asked, Search};
use super::{Name, Role};
use crate::Result;
use crate::runtime::cpu::{bit_mask, prefetch, set_bits, vectorized};
use crate::runtime::{Access, Buffer, Job};
use crate::storage::Row;

pub(super) const LANES: usize = 64;
/// How many of a row's cells are sifted at a time.
pub(super) const STRETCH: usize = 256;
/// Cosines below this are not shortlisted. A query that needs them is searched the general way.
const FLOOR: f32 = 1e-6;
/// The relative error of a weight that is rounded to 16 bits.
const ROUNDING: f32 = 1.0 / 256.0;

/// One column's weight in each query: the upper 16 bits of an `f32`, two to a word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u32; LANES / 2]);

/// The queries, scaled to length 1.
struct Table {
    /// Each column's line. Line 0 stands for the columns that no query has.
    line_of: Vec<u32>,
    lines: Buffer<Line>,
    has_negative: bool,
}

impl Search {
    /// Whether this many queries are quicker in lanes than through an index.
    pub(super) fn suits_lanes(self, queries: usize) -> bool {
        self.measure.name == Name::Cosine && queries >= LANES / 4 && self.k <= 1000
    }
}

impl Scorer {
    /// Settles most of the queries, and returns the others untouched.
    pub(super) fn search_in_lanes<'a, 'q>(
        &self,
        asked: &'a [Asked<'q>],
        candidates: &[u32],
        search: Search,
        job: &Job,
    ) -> Result<Vec<&'a Asked<'q>>> {
        let work = |matcher: &mut Matcher, group: &[&'a Asked<'q>]| {
            let mut unsettled = Vec::new();
            let shortlists = self.shortlists(group, candidates, search, job)?;
            for (&asked, hopes) in group.iter().zip(shortlists) {
                job.check()?;
                let mut best = Best::new(search.k, false);
                let mut held = matcher.hold(&asked.profile, Role::Narrower);
                self.try_hopes(hopes, search.k, &mut held, &mut best)?;
                if best.bar() > 2.0 * f64::from(FLOOR) {
                    asked.best().merge(best);
                    job.advance(candidates.len() as u64);
                } else {
                    unsettled.push(asked);
                }
            }
            Ok(unsettled)
        };
        // Short queries go together, so that their group can skip most of each row.
        let mut asked: Vec<_> = asked.iter().collect();
        asked.sort_by_key(|it| Reverse(it.profile.cells.columns.len()));
        Ok(job.map_with(asked.chunks(LANES), || self.matcher(search.measure), work)?.concat())
    }

    /// For each query, the rows that may be among its best, with upper bounds on their cosines.
    fn shortlists(
        &self,
        group: &[&Asked<'_>],
        candidates: &[u32],
        Search { measure, k, .. }: Search,
        job: &Job,
    ) -> Result<Vec<Vec<Hit>>> {
        let table = Table::new(group, self.space().contexts.len(), job)?;
        let mut hopes = vec![Vec::new(); group.len()];
        // The best lower bounds so far: no row whose upper bound is below `k` of them can win.
        let mut sure = vec![Best::new(k, false); group.len()];
        let mut bars = [f32::INFINITY; LANES];
        bars[..group.len()].fill(FLOOR);
        let mut wanted = [(0, 0.0); STRETCH];
        for few in candidates.chunks(256) {
            job.check()?;
            for &id in few {
                let cells = self.space().matrix.row(id as usize)?;
                let length = self.profiles.summary(id, measure)?.squares.sqrt();
                let Some(estimate) = table.cosines(cells, length, &bars, &mut wanted) else {
                    continue;
                };
                for lane in estimate.lanes().filter(|&lane| lane < group.len()) {
                    if group[lane].own_id != Some(id) {
                        let (low, high) = estimate.range(lane);
                        hopes[lane].push(Hit { id, score: high.into() });
                        sure[lane].offer(Hit { id, score: low.into() });
                        bars[lane] = FLOOR.max(sure[lane].bar() as f32);
                    }
                }
            }
        }
        Ok(hopes)
    }
}

/// One row's cosine with each query, roughly.
struct Estimate {
    cosines: [f32; LANES],
    /// The error is at most `relative * cosine + absolute`.
    relative: f32,
    absolute: f32,
    /// A bit for each lane whose upper bound reaches its bar.
    promising: u64,
}

impl Estimate {
    #[inline(always)]
    fn range(&self, lane: usize) -> (f32, f32) {
        let error = self.relative * self.cosines[lane] + self.absolute;
        (self.cosines[lane] - error, self.cosines[lane] + error)
    }

    fn lanes(&self) -> impl Iterator<Item = usize> {
        set_bits(self.promising)
    }
}

impl Table {
    fn new(group: &[&Asked<'_>], width: usize, job: &Job) -> Result<Self> {
        let (line_of, used) =
            number_columns(group.iter().map(|it| it.profile.cells.columns), width);
        let mut lines: Buffer<Line> = job.zeros(Access::Random, used + 1)?;
        let mut has_negative = false;
        for (lane, Asked { profile, .. }) in group.iter().enumerate() {
            let scale = 1.0 / profile.summary.squares.sqrt();
            for (column, weight) in profile.cells.cells() {
                let rounded = (((f64::from(weight) * scale) as f32).to_bits() + 0x8000) >> 16;
                let line = &mut lines[line_of[column as usize] as usize];
                line.0[lane % (LANES / 2)] |= rounded << (lane / (LANES / 2) * 16);
                has_negative |= weight < 0.0;
            }
        }
        Ok(Self { line_of, lines, has_negative })
    }

    /// `None` if the row, of this Euclidean length, reaches no lane's bar.
    #[inline(always)]
    fn cosines(
        &self,
        cells: Row<'_, f32>,
        length: f64,
        bars: &[f32; LANES],
        wanted: &mut [(u32, f32); STRETCH],
    ) -> Option<Estimate> {
        if !(1e-20..1e20).contains(&length) {
            // Sums in `f32` might overflow or vanish, so nothing is known.
            let (cosines, promising) = ([0.0; LANES], u64::MAX);
            return (length > 0.0).then_some(Estimate {
                cosines,
                relative: 0.0,
                absolute: 2.0,
                promising,
            });
        }
        vectorized(
            #[inline(always)]
            || {
                let mut cosines = self.products(cells, wanted);
                cosines.iter_mut().for_each(|it| *it *= (1.0 / length) as f32);
                // The error is relative to the sum of the terms' sizes. That is the cosine itself
                // if no term is negative, and in any case at most 1.
                let error = 1.01 * ROUNDING + cells.values.len() as f32 * f32::EPSILON;
                let negative = cells.values.iter().fold(false, |any, &it| any | (it < 0.0));
                let (relative, absolute) =
                    if negative || self.has_negative { (0.0, error) } else { (error, 1e-9) };
                let mut estimate = Estimate { cosines, relative, absolute, promising: 0 };
                let mut margins = [0.0; LANES];
                (0..LANES).for_each(|lane| margins[lane] = estimate.range(lane).1 - bars[lane]);
                estimate.promising = bit_mask(&margins, |margin| margin >= 0.0);
                (estimate.promising != 0).then_some(estimate)
            },
        )
    }

    #[inline(always)]
    fn products(&self, cells: Row<'_, f32>, wanted: &mut [(u32, f32); STRETCH]) -> [f32; LANES] {
        let (line_of, lines) = (&self.line_of[..], &self.lines[..]);
        let (mut lower, mut upper) = ([0.0; LANES / 2], [0.0; LANES / 2]);
        for (columns, weights) in cells.columns.chunks(STRETCH).zip(cells.values.chunks(STRETCH)) {
            for &(line, weight) in sift((columns, weights), line_of, wanted) {
                let Line(words) = &lines[line as usize];
                for lane in 0..LANES / 2 {
                    lower[lane] += weight * f32::from_bits(words[lane] << 16);
                    upper[lane] += weight * f32::from_bits(words[lane] & 0xffff_0000);
                }
            }
        }
        bytemuck::cast([lower, upper])
    }
}

/// A number from 1 for each column that one of the rows has, or else 0; and how many those are.
pub(super) fn number_columns<'a>(
    rows: impl Iterator<Item = &'a [u32]>,
    width: usize,
) -> (Vec<u32>, usize) {
    let (mut line_of, mut used) = (vec![0; width], 0);
    rows.flatten().for_each(|&column| line_of[column as usize] = 1);
    for line in &mut line_of {
        used += *line;
        *line *= used;
    }
    (line_of, used as usize)
}

/// The line and the weight of those cells in a stretch of a row whose columns have a line.
#[inline(always)]
pub(super) fn sift<'a>(
    (columns, weights): (&[u32], &[f32]),
    line_of: &[u32],
    wanted: &'a mut [(u32, f32); STRETCH],
) -> &'a [(u32, f32)] {
    // The cells that follow, in this row or the next, arrive while these are worked on.
    for place in (0..columns.len()).step_by(16) {
        prefetch(columns, place + 2 * STRETCH);
        prefetch(weights, place + 2 * STRETCH);
    }
    let mut found = 0;
    for (&column, &weight) in columns.iter().zip(weights) {
        let line = line_of[column as usize];
        wanted[found % STRETCH] = (line, weight);
        found += usize::from(line != 0);
    }
    &wanted[..found]
}
