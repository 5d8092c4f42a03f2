//! What measures need to know of a row: worked out on first use, row by row, and then kept.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::formula::{Measure, Name, Summary};
use crate::Result;
use crate::phrases::word_count;
use crate::runtime::Job;
use crate::runtime::cpu::prefetch;
use crate::space::Space;
use crate::storage::{Row, remember};

/// A space, and what earlier queries have worked out about its rows.
pub(super) struct Profiles {
    pub space: Space,
    /// Of features only, and of all cells.
    summaries: [PerRow<Summary>; 2],
    ranks: PerRow<Vec<u32>>,
    entropies: OnceLock<Vec<f64>>,
    /// For the default `top` only.
    generalities: PerRow<f64>,
}

/// A row of the space, or cells from elsewhere that have the space's columns.
#[derive(Clone, Copy)]
pub enum Query<'a> {
    Word(u32),
    Cells(Row<'a, f32>),
}

/// A row, ready for one measure.
pub(super) struct Profile<'a> {
    pub cells: Row<'a, f32>,
    pub summary: Summary,
    /// Empty unless the measure uses ranks.
    pub ranks: Cow<'a, [u32]>,
}

impl Profile<'_> {
    /// Whether the row has cells that the measure does not see.
    pub fn has_unseen_cells(&self) -> bool {
        self.summary.count < self.cells.columns.len() as f64
    }
}

impl Profiles {
    pub fn new(space: Space) -> Self {
        let height = space.words.len();
        Self {
            space,
            summaries: [PerRow::new(height), PerRow::new(height)],
            ranks: PerRow::new(height),
            entropies: OnceLock::new(),
            generalities: PerRow::new(height),
        }
    }

    /// How many cells a row has.
    #[inline]
    pub fn length(&self, id: u32) -> usize {
        self.space.matrix.pattern.span(id as usize..id as usize + 1).len()
    }

    /// Works out what `measure` needs of the whole matrix. Call it before asking for profiles.
    pub fn prepare(&self, measure: Measure, job: &Job) -> Result<()> {
        if measure.name == Name::Slqs {
            remember(&self.entropies, || self.column_entropies(job))?;
        }
        Ok(())
    }

    /// Asks for what [`of`](Self::of) will read about a row.
    #[inline]
    pub fn expect(&self, id: u32, measure: Measure) {
        prefetch(self.space.matrix.pattern.offsets().verified(), id as usize);
        self.summaries[usize::from(measure.name.is_signed())].expect(id);
        if measure.name.uses_ranks() {
            self.ranks.expect(id);
        }
    }

    pub fn of<'a>(&'a self, query: Query<'a>, measure: Measure) -> Result<Profile<'a>> {
        let (cells, summary) = match query {
            Query::Word(id) => (self.space.matrix.row(id as usize)?, self.summary(id, measure)?),
            Query::Cells(cells) => {
                let generality =
                    if measure.name == Name::Slqs { self.generality(cells, measure) } else { 0.0 };
                (cells, Summary { generality, ..summarize(cells, measure.name) })
            }
        };
        let ranks = match query {
            _ if !measure.name.uses_ranks() => Cow::default(),
            Query::Word(id) => self.ranks.get(id, || Ok(ranks(cells.values)))?.into(),
            Query::Cells(_) => ranks(cells.values).into(),
        };
        Ok(Profile { cells, summary, ranks })
    }

    #[inline(always)]
    pub fn summary(&self, id: u32, measure: Measure) -> Result<Summary> {
        let cells = || self.space.matrix.row(id as usize);
        let summaries = &self.summaries[usize::from(measure.name.is_signed())];
        let mut summary = *summaries.get(id, || Ok(summarize(cells()?, measure.name)))?;
        if measure.name == Name::Slqs {
            let generality = || Ok(self.generality(cells()?, measure));
            summary.generality = match measure.top {
                None => *self.generalities.get(id, generality)?,
                Some(_) => generality()?,
            };
        }
        Ok(summary)
    }

    fn generality(&self, cells: Row<'_, f32>, measure: Measure) -> f64 {
        let entropies = self.entropies.get().expect("the measure was prepared");
        let mut features: Vec<_> = cells.cells().filter(|&(_, weight)| weight > 0.0).collect();
        let top = features.len().min(measure.top() as usize);
        if top == 0 {
            return f64::NAN;
        }
        features.select_nth_unstable_by_key(top - 1, |&(column, weight)| rank_key(weight, column));
        let mut strongest: Vec<_> =
            features[..top].iter().map(|&(column, _)| entropies[column as usize]).collect();
        strongest.sort_unstable_by(f64::total_cmp);
        (strongest[(top - 1) / 2] + strongest[top / 2]) / 2.0
    }

    /// The entropy of each column's positive weights: ln(total) - sum of w ln w / total.
    fn column_entropies(&self, job: &Job) -> Result<Vec<f64>> {
        let matrix = &self.space.matrix;
        let mut sums = vec![(0_u32, 0.0, 0.0); matrix.pattern.width];
        for row in 0..word_count(matrix.pattern.height(), &self.space.settings) {
            job.check()?;
            for (column, weight) in matrix.row(row)?.cells().filter(|&(_, weight)| weight > 0.0) {
                let (weight, sum) = (f64::from(weight), &mut sums[column as usize]);
                *sum = (sum.0 + 1, sum.1 + weight, sum.2 + weight * weight.ln());
            }
        }
        let entropy = |&(cells, total, logs): &(u32, f64, f64)| {
            if cells > 1 { (total.ln() - logs / total).max(0.0) } else { 0.0 }
        };
        Ok(sums.iter().map(entropy).collect())
    }
}

fn summarize(cells: Row<'_, f32>, name: Name) -> Summary {
    let floor = if name.is_signed() { f32::NEG_INFINITY } else { 0.0 };
    let (mut count, mut total, mut squares) = (0_usize, 0.0, 0.0);
    for &weight in cells.values {
        count += usize::from(weight > floor);
        let weight = f64::from(if weight > floor { weight } else { 0.0 });
        total += weight;
        squares += weight * weight;
    }
    Summary { count: count as f64, total, squares, generality: 0.0 }
}

/// Each weight's rank: 1 for the largest, and among equals the earlier first.
pub fn ranks(weights: &[f32]) -> Vec<u32> {
    let mut keys: Vec<_> =
        (0..).zip(weights).map(|(place, &weight)| rank_key(weight, place)).collect();
    keys.sort_unstable();
    let mut ranks = vec![0; weights.len()];
    (1..).zip(keys).for_each(|(rank, key)| ranks[key as u32 as usize] = rank);
    ranks
}

/// An integer that sorts larger weights first, and equal ones by place.
#[inline(always)]
fn rank_key(weight: f32, place: u32) -> u64 {
    let bits = weight.to_bits();
    let descending = if weight.is_sign_negative() { bits } else { i32::MAX as u32 - bits };
    u64::from(descending) << 32 | u64::from(place)
}

/// One remembered value for each row, in pages, so that a few queries cost little in a vast space.
struct PerRow<T> {
    pages: Vec<OnceLock<Box<[OnceLock<T>]>>>,
}

const PAGE: usize = 256;

impl<T> PerRow<T> {
    fn new(height: usize) -> Self {
        Self { pages: (0..height.div_ceil(PAGE)).map(|_| OnceLock::new()).collect() }
    }

    #[inline]
    fn expect(&self, id: u32) {
        if let Some(page) = self.pages[id as usize / PAGE].get() {
            prefetch(page, id as usize % PAGE);
        }
    }

    #[inline(always)]
    fn get(&self, id: u32, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let empty = || Ok((0..PAGE).map(|_| OnceLock::new()).collect());
        let page = remember(&self.pages[id as usize / PAGE], empty)?;
        remember(&page[id as usize % PAGE], make)
    }
}
