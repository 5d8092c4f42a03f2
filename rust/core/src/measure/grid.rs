//! The cosines of many rows with many, with a vector lane for each row of one side.
//!
//! The product of two weights is exact in `f64`, and a lane whose row lacks a column adds 0. So each
//! sum has the bits that it has for the pair alone.

use std::ops::Range;

use super::formula::{Measure, Summary};
use super::lanes::{STRETCH, expect_more};
use super::scorer::Scorer;
use super::sums::Ready;
use crate::Result;
use crate::runtime::cpu::{prefetch, vectorized};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::Row;

const LANES: usize = 64;
/// With fewer rows on a side, too many lanes or threads would be idle.
pub(super) const FEWEST: usize = 3 * LANES / 2;
/// How many cells ahead a line is asked for.
const AHEAD: usize = 6;

/// One column's weight in each row of a group.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([f32; LANES]);

impl Scorer {
    /// Fills `scores`, which has a row for each of `first` and a column for each of `second`.
    pub(super) fn cosine_grid(
        &self,
        [first, second]: [&[u32]; 2],
        cosine: Measure,
        scores: &mut [f64],
        job: &Job,
    ) -> Result<()> {
        let passes = |held: &[u32], walked: &[u32]| {
            let cells: usize = walked.iter().map(|&id| self.profiles.length(id)).sum();
            held.len().div_ceil(LANES) * cells
        };
        let is_square = first == second;
        let is_turned = passes(second, first) < passes(first, second);
        let (held, walked) = if is_turned { (second, first) } else { (first, second) };
        let summaries = |ids: &[u32]| -> Result<Vec<Summary>> {
            let of = |(): &mut (), ids: &[u32]| {
                ids.iter().map(|&id| self.profiles.summary(id, cosine)).collect::<Result<Vec<_>>>()
            };
            Ok(job.map_with(ids.chunks(LANES), || (), of)?.concat())
        };
        let (own, others) = (summaries(held)?, summaries(walked)?);

        let matrix = &self.space().matrix;
        let work = |group: Range<usize>| {
            let rows = held[group.clone()].iter().map(|&id| matrix.row(id as usize));
            let table = Table::new(&rows.collect::<Result<Vec<_>>>()?, matrix.pattern.width, job)?;
            // A square's other half is the mirror image.
            let rest = if is_square { group.start } else { 0 }..walked.len();
            let (mut found, mut wanted) = (Vec::with_capacity(rest.len()), [(0, 0.0); STRETCH]);
            for place in rest.clone() {
                job.check()?;
                let mut lanes = table.products(matrix.row(walked[place] as usize)?, &mut wanted);
                for (lane, summary) in lanes.iter_mut().zip(&own[group.clone()]) {
                    *lane = cosine.score(&Ready::new([*lane; _]), summary, &others[place]);
                }
                found.push(lanes);
            }
            Ok((group, rest, found))
        };
        job.ordered(chunks(0..held.len(), LANES), work, |(group, rest, found)| {
            job.advance((group.len() * walked.len()) as u64);
            let width = second.len();
            if is_turned || is_square {
                for (place, lanes) in rest.clone().zip(&found) {
                    scores[place * width..][group.clone()].copy_from_slice(&lanes[..group.len()]);
                }
            }
            if !is_turned {
                for (start, tile) in rest.step_by(LANES).zip(found.chunks(LANES)) {
                    for (lane, row) in group.clone().enumerate() {
                        let places = scores[row * width + start..].iter_mut();
                        places.zip(tile).for_each(|(score, lanes)| *score = lanes[lane]);
                    }
                }
            }
            Ok(())
        })
    }
}

/// A group of rows, by column.
struct Table {
    line_of: Vec<u32>,
    lines: Buffer<Line>,
}

impl Table {
    fn new(rows: &[Row<'_, f32>], width: usize, job: &Job) -> Result<Self> {
        let (line_of, used) = number_columns(rows.iter().map(|row| row.columns), width);
        let mut lines: Buffer<Line> = job.zeros(Access::Random, used + 1)?;
        let slots = &mut lines[..];
        for (lane, row) in rows.iter().enumerate() {
            for (column, weight) in row.cells() {
                slots[line_of[column as usize] as usize].0[lane] = weight;
            }
        }
        Ok(Self { line_of, lines })
    }

    /// The dot product of `cells` with each row, summed in column order.
    fn products(&self, cells: Row<'_, f32>, wanted: &mut [(u32, f32); STRETCH]) -> [f64; LANES] {
        vectorized(
            #[inline(always)]
            || {
                let (lines, mut sums) = (&self.lines[..], [0.0; LANES]);
                for stretch in cells.columns.chunks(STRETCH).zip(cells.values.chunks(STRETCH)) {
                    let shared = sift(stretch, &self.line_of, wanted);
                    for (next, &(line, weight)) in shared.iter().enumerate() {
                        let later =
                            &lines[shared.get(next + AHEAD).map_or(0, |cell| cell.0 as usize)];
                        (0..LANES).step_by(16).for_each(|lane| prefetch(&later.0, lane));
                        for (sum, &other) in sums.iter_mut().zip(&lines[line as usize].0) {
                            *sum += f64::from(weight) * f64::from(other);
                        }
                    }
                }
                sums
            },
        )
    }
}

/// A number from 1 for each column that one of the rows has, or else 0; and how many those are.
fn number_columns<'a>(rows: impl Iterator<Item = &'a [u32]>, width: usize) -> (Vec<u32>, usize) {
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
fn sift<'a>(
    (columns, weights): (&[u32], &[f32]),
    line_of: &[u32],
    wanted: &'a mut [(u32, f32); STRETCH],
) -> &'a [(u32, f32)] {
    expect_more(columns, weights);
    let mut found = 0;
    for (&column, &weight) in columns.iter().zip(weights) {
        let line = line_of[column as usize];
        wanted[found % STRETCH] = (line, weight);
        found += usize::from(line != 0);
    }
    &wanted[..found]
}
