//! A block of rows turned on its side, so that a query visits only the cells that it shares.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use super::formula::{Measure, Name, Summary};
use super::profile::{Profiles, Query};
use super::{Role, bands};
use crate::Result;
use crate::runtime::cpu::prefetch;
use crate::runtime::{Access, Buffer, Job, chunks_by_cost};
use crate::storage::Pattern;
use crate::storage::remember;

/// A block's rows are numbered in 16 bits.
const MOST_ROWS: usize = 1 << 15;
/// A block has an eighth of the cells, so that threads can share one query, but within these
/// bounds, unless the matrix is so wide that it needs more.
const CELLS: [usize; 2] = [1 << 19, 1 << 22];

/// A column is read in pieces of this many items, each asked for this many pieces ahead.
const PIECE: usize = 128;
const AHEAD: usize = 8;

pub(super) struct Block {
    pub rows: Range<usize>,
    queries: AtomicUsize,
    /// Of features, of all cells, and for `slqs` with its default `top`.
    summaries: [OnceLock<Vec<Summary>>; 3],
    pub weights: OnceLock<Columns<Posting<f32>>>,
    pub ranks: OnceLock<Columns<Posting<u32>>>,
    /// Each cell's place in the list of all rows' [`bands`].
    pub bands: OnceLock<Columns<u32>>,
}

/// One item for each cell, by column. A column lists its features, and then its negative cells.
pub(super) struct Columns<T> {
    starts: Vec<u32>,
    items: Buffer<T>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Posting<T> {
    pub row: u16,
    pub value: T,
}

impl Block {
    pub fn divide(pattern: &Pattern) -> Vec<Self> {
        let cells =
            (pattern.cells() / 8).clamp(CELLS[0], CELLS[1]).max(8 * pattern.width).min(1 << 30);
        let cost = |row| (pattern.span(row..row + 1).len() + cells / MOST_ROWS) as u64;
        let block = |rows| {
            let (queries, summaries, weights, ranks, bands) = Default::default();
            Self { rows, queries, summaries, weights, ranks, bands }
        };
        chunks_by_cost(0..pattern.height(), cells as u64, cost).map(block).collect()
    }

    /// Notes that `queries` more have come. A lone query is quicker without an index.
    pub fn is_worth_indexing(&self, queries: usize) -> bool {
        self.queries.fetch_add(queries, Relaxed) + queries > 1
    }

    /// The rows' summaries side by side, which a loop reads faster than their profiles.
    pub fn summaries(&self, profiles: &Profiles, measure: Measure) -> Result<Cow<'_, [Summary]>> {
        let make = || self.rows.clone().map(|id| profiles.summary(id as u32, measure)).collect();
        Ok(match self.place_for_summaries(measure) {
            Some(place) => remember(place, make)?.into(),
            None => make()?.into(),
        })
    }

    pub fn known_summaries(&self, measure: Measure) -> Option<&[Summary]> {
        Some(self.place_for_summaries(measure)?.get()?)
    }

    fn place_for_summaries(&self, measure: Measure) -> Option<&OnceLock<Vec<Summary>>> {
        match measure.name {
            Name::Slqs => measure.top.is_none().then_some(&self.summaries[2]),
            name => Some(&self.summaries[usize::from(name.is_signed())]),
        }
    }

    /// Which of `weights`, `ranks` and `bands` a query in this role needs and the block lacks.
    pub fn missing(&self, name: Name, role: Role) -> [bool; 3] {
        let by_bands = name.uses_precision() && role == Role::Broader;
        [
            !matches!(name, Name::Apinc | Name::ApincPotts | Name::Apsyn | Name::Slqs)
                && self.weights.get().is_none(),
            name.uses_ranks() && !by_bands && self.ranks.get().is_none(),
            by_bands && self.bands.get().is_none(),
        ]
    }

    pub fn index(
        &self,
        profiles: &Profiles,
        measure: Measure,
        role: Role,
        job: &Job,
    ) -> Result<()> {
        let [weights, ranks, bands] = self.missing(measure.name, role);
        let row = |id: usize| (id - self.rows.start) as u16;
        let ranks_of = |id: usize| Ok(profiles.of(Query::Word(id as u32), measure)?.ranks);
        if weights {
            let item = |id| Ok(move |_, value| Posting { row: row(id), value });
            remember(&self.weights, || self.transpose(profiles, job, item))?;
        }
        if ranks {
            let item = |id| {
                ranks_of(id)
                    .map(|ranks| move |place, _| Posting { row: row(id), value: ranks[place] })
            };
            remember(&self.ranks, || self.transpose(profiles, job, item))?;
        }
        if bands {
            let mut next = 0;
            let item = |id| {
                let first = next;
                next += bands::count(profiles.length(id as u32));
                ranks_of(id).map(|ranks| move |place, _| (first + bands::of(ranks[place])) as u32)
            };
            remember(&self.bands, || self.transpose(profiles, job, item))?;
        }
        Ok(())
    }

    /// `for_row(id)` gives the function that makes an item of a cell's place and weight.
    fn transpose<T: Pod, Item: Fn(usize, f32) -> T>(
        &self,
        profiles: &Profiles,
        job: &Job,
        mut for_row: impl FnMut(usize) -> Result<Item>,
    ) -> Result<Columns<T>> {
        let matrix = &profiles.space.matrix;
        let list = |(column, weight): (u32, f32)| 2 * column as usize + usize::from(weight < 0.0);
        // Shifted by one, so that filling the lists leaves each start in its place.
        let mut starts = vec![0_u32; 2 * matrix.pattern.width + 2];
        for id in self.rows.clone() {
            matrix.row(id)?.cells().for_each(|cell| starts[list(cell) + 2] += 1);
        }
        (1..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
        let mut items = job.zeros(Access::Random, matrix.pattern.span(self.rows.clone()).len())?;
        let (slots, nexts) = (&mut items[..], &mut starts[1..]);
        for id in self.rows.clone() {
            job.check()?;
            let (cells, item) = (matrix.row(id)?, for_row(id)?);
            for (place, cell) in cells.cells().enumerate() {
                if let Some(&later) = cells.columns.get(place + 16) {
                    prefetch(slots, nexts[2 * later as usize] as usize);
                }
                let next = &mut nexts[list(cell)];
                slots[*next as usize] = item(place, cell.1);
                *next += 1;
            }
        }
        Ok(Columns { starts, items })
    }
}

impl<T: Pod> Columns<T> {
    /// Calls `add(own, item)` for each `(column, own)` and each of that column's items, in order.
    #[inline(always)]
    pub fn visit<Own: Copy>(
        &self,
        columns: &[(u32, Own)],
        with_negative: bool,
        mut add: impl FnMut(Own, &T),
    ) {
        let (items, lists) = (&self.items[..], 1 + usize::from(with_negative));
        let span = |&(column, _): &(u32, Own)| {
            let list = 2 * column as usize;
            self.starts[list] as usize..self.starts[list + lists] as usize
        };
        // Lists are too short for the CPU to see them coming. So they are cut into pieces, and
        // each piece is asked for a few pieces before its turn.
        let mut pieces = Vec::with_capacity(2 * columns.len());
        for column in columns {
            pieces.extend(items[span(column)].chunks(PIECE).map(|piece| (piece, column.1)));
        }
        let per_line = 64 / size_of::<T>();
        for (next, &(piece, own)) in pieces.iter().enumerate() {
            if let Some((later, _)) = pieces.get(next + AHEAD) {
                for place in (0..later.len() + per_line).step_by(per_line) {
                    prefetch(later, place);
                }
            }
            let (fours, rest) = piece.as_chunks::<4>();
            fours.iter().for_each(|four| four.iter().for_each(|item| add(own, item)));
            rest.iter().for_each(|item| add(own, item));
        }
    }
}
