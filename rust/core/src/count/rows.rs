//! The counting loop that every kind of context shares.

use std::ops::Range;

use super::Cells;
use super::cells::{Total, with_total};
use super::positions::{AHEAD, Part, Positions};
use super::tally::{Addends, Tally};
use crate::runtime::cpu::vectorized;
use crate::runtime::{Job, chunks_by_cost};
use crate::storage::{Packed, PackedRows, PackedWriter, Pattern, Rows, SparseWriter};
use crate::{Result, ensure};

/// The most cells that one count may need room for.
const MAX_CELLS: usize = 1 << 40;
const MAX_PASSES: u64 = 32;
/// With more positions than this, a second pass costs less than the fresh memory that it saves.
const ONE_PASS: u64 = 1 << 25;
/// Additions in one piece of work.
const BLOCK: u64 = 1 << 18;

/// The contexts of each position in a stream of targets.
pub trait Surroundings: Copy + Sync {
    /// The number of columns.
    fn width(&self) -> usize;
    /// The most contexts that a position has.
    fn reach(&self) -> u64;
    /// About how many contexts a word's positions have together.
    fn additions(&self, _word: usize, frequency: u64) -> u64 {
        frequency * self.reach()
    }
    /// The most that one position adds to all columns together.
    fn most(&self) -> u128;
    fn prefetch(&self, position: usize);
    /// Called half as far ahead, for what can be found only once the first prefetch has arrived.
    fn prefetch_again(&self, _position: usize) {}
    /// Passes on each context's column and amount. Gaps and padding are columns past the width.
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T));
    /// Calls `work(self)`, which may be compiled a second time for the usual settings.
    #[inline(always)]
    fn specialize(self, mut work: impl FnMut(Self)) {
        work(self);
    }
}

/// A row for each of `words`, summed over its positions in `targets`.
pub fn count_rows(
    targets: &[u32],
    words: usize,
    around: &impl Surroundings,
    job: &Job,
) -> Result<(Pattern, Cells)> {
    Counter::new(targets, words, around, job)?.matrix(None::<&Counter<Alongside>>)
}

/// The rows of one stream of targets.
pub struct Counter<'a, S> {
    targets: &'a [u32],
    words: usize,
    parts: Vec<Part>,
    around: &'a S,
    /// Positions between checks for interruption.
    between_checks: usize,
    job: &'a Job,
}

impl<'a, S: Surroundings> Counter<'a, S> {
    pub fn new(targets: &'a [u32], words: usize, around: &'a S, job: &'a Job) -> Result<Self> {
        Self::in_parts(targets, words, around, 1 << 31, job)
    }

    fn in_parts(
        targets: &'a [u32],
        words: usize,
        around: &'a S,
        longest_part: usize,
        job: &'a Job,
    ) -> Result<Self> {
        let parts = Part::split(targets, words, longest_part, job)?;
        let between_checks = (64 * BLOCK / around.reach()) as usize;
        Ok(Self { targets, words, parts, around, between_checks, job })
    }

    /// The matrix of these rows, and below them those of `more`, which has the same columns.
    pub fn matrix(&self, more: Option<&Counter<impl Surroundings>>) -> Result<(Pattern, Cells)> {
        let (largest, most_cells) = self.bounds(more)?;
        with_total!(largest, T => {
            let mut matrix = SparseWriter::<T>::new(most_cells, self.job)?;
            self.count(0..self.words, |_, rows| rows, |rows| matrix.append(rows))?;
            more.map_or(Ok(()), |more| more.count(0..more.words, |_, rows| rows, |rows| matrix.append(rows)))?;
            let (pattern, values) = matrix.into_parts(self.around.width());
            Ok((pattern, T::cells(values).narrowed(self.job)?))
        })
    }

    /// [`matrix`](Self::matrix), packed as it is counted, unless a cell might need over 32 bits.
    pub fn packed(&self, more: &Counter<impl Surroundings>) -> Result<Option<Packed>> {
        let (largest, most_cells) = self.bounds(Some(more))?;
        if largest > u32::MAX.into() {
            return Ok(None);
        }
        let mut matrix = PackedWriter::new(most_cells, self.job)?;
        let pack = |_, rows: Rows<u32>| PackedRows::new(&rows.ends, &rows.columns, &rows.values);
        self.count(0..self.words, pack, |rows| matrix.append(rows))?;
        more.count(0..more.words, pack, |rows| matrix.append(rows))?;
        Ok(Some(matrix.finish(self.around.width())))
    }

    /// Bounds on any one cell and on the number of cells, in these rows and those of `more`.
    pub fn bounds(&self, more: Option<&Counter<impl Surroundings>>) -> Result<(u128, usize)> {
        let (mut largest, mut most_cells) = (self.largest()?, self.most_cells(0..self.words));
        if let Some(more) = more {
            largest = largest.max(more.largest()?);
            most_cells += more.most_cells(0..more.words);
        }
        ensure!(
            most_cells <= MAX_CELLS,
            Limit,
            "the matrix could have more than 2^40 cells, the limit: raise min_count or set max_contexts"
        );
        Ok((largest, most_cells))
    }

    /// A bound on any one cell.
    fn largest(&self) -> Result<u128> {
        let commonest = (0..self.words).map(|word| self.frequency(word..word + 1)).max();
        let largest = u128::from(commonest.unwrap_or(0)).checked_mul(self.around.most());
        ensure!(
            largest.is_some(),
            Limit,
            "the corpus is too large for exact sums in so wide a harmonic window"
        );
        Ok(largest.unwrap_or(0))
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.words
    }

    pub fn frequency(&self, words: Range<usize>) -> u64 {
        self.parts.iter().map(|part| part.frequency(words.clone())).sum()
    }

    fn additions(&self, word: usize) -> u64 {
        self.around.additions(word, self.frequency(word..word + 1))
    }

    pub fn most_cells(&self, words: Range<usize>) -> usize {
        words.map(|word| self.additions(word).min(self.around.width() as u64) as usize).sum()
    }

    /// Sums some rows, a block at a time. Its thread `finish`es each, given its first row, and they
    /// are `append`ed in order.
    pub fn count<T: Total, B: Send>(
        &self,
        rows: Range<usize>,
        finish: impl Fn(usize, Rows<T>) -> B + Sync,
        mut append: impl FnMut(B) -> Result<()> + Send,
    ) -> Result<()> {
        let (job, width, tokens) = (self.job, self.around.width(), self.frequency(rows.clone()));
        job.begin("counting", tokens);
        // Positions are listed for as many rows at a time as the budget has room for. Each list
        // takes a pass over the stream, so past a point it is cheaper to let them go to disk.
        let spare = if tokens < 1 << 20 { tokens } else { job.budget().spare() as u64 / 8 };
        let room =
            spare.min(ONE_PASS.max(tokens / 2 + tokens / 16)).max(tokens / MAX_PASSES).max(1 << 20);
        // Blocks are cut first, so that the budget makes no difference to how they are packed.
        let blocks = Vec::from_iter(chunks_by_cost(rows, BLOCK, |word| 16 + self.additions(word)));
        let cost = |block: usize| self.frequency(blocks[block].clone());
        for pass in chunks_by_cost(0..blocks.len(), room + 1, cost).map(|pass| &blocks[pass]) {
            let words = pass[0].start..pass[pass.len() - 1].end;
            let positions =
                job.map(&self.parts, |part| part.sort(self.targets, words.clone(), job))?;
            job.ordered_with(
                pass.iter().cloned(),
                || None,
                |tally, block| {
                    let tally = Tally::reuse(tally, width, job)?;
                    Ok(finish(block.start, self.block(block, &positions, tally)?))
                },
                &mut append,
            )?;
        }
        Ok(())
    }

    fn block<T: Total>(
        &self,
        words: Range<usize>,
        positions: &[Positions],
        tally: &mut Tally<T>,
    ) -> Result<Rows<T>> {
        let mut rows = Rows::with_capacity(self.most_cells(words.clone()) / 2 + 64);
        self.job.advance(self.frequency(words.clone()));
        vectorized(
            #[inline(always)]
            || {
                for word in words {
                    tally.row(
                        Occurrences { counter: self, positions, word },
                        self.additions(word),
                        &mut rows,
                    )?;
                }
                Ok(rows)
            },
        )
    }
}

/// Every occurrence of one word.
struct Occurrences<'a, S> {
    counter: &'a Counter<'a, S>,
    positions: &'a [Positions<'a>],
    word: usize,
}

impl<S: Surroundings, T: Total> Addends<T> for Occurrences<'_, S> {
    #[inline(always)]
    fn add_to(self, mut add: impl FnMut(u32, T)) -> Result<()> {
        let Counter { around, between_checks, job, .. } = *self.counter;
        for positions in self.positions {
            let (base, (mut offsets, mut count)) = (positions.base(), positions.from(self.word));
            while count > between_checks {
                visit_each(*around, base, offsets, between_checks, &mut add);
                (offsets, count) = (&offsets[between_checks..], count - between_checks);
                job.check()?;
            }
            visit_each(*around, base, offsets, count, &mut add);
        }
        Ok(())
    }
}

/// Visits the first `count` of the positions that are `offsets` after `base`.
///
/// Counting spends most of its time here. In a function of its own, all it needs is in registers.
#[inline(never)]
fn visit_each<T: Total>(
    around: impl Surroundings,
    base: usize,
    offsets: &[u32],
    count: usize,
    add: &mut impl FnMut(u32, T),
) {
    // Looking ahead runs on into the next word's positions, which come next.
    let (ahead, nearer) = (&offsets[AHEAD..][..count], &offsets[AHEAD / 2..][..count]);
    around.specialize(
        #[inline(always)]
        |around| {
            for index in 0..count {
                around.prefetch(base + ahead[index] as usize);
                around.prefetch_again(base + nearer[index] as usize);
                around.visit(base + offsets[index] as usize, add);
            }
        },
    );
}

/// One context for each position: the same position of another stream.
#[derive(Clone, Copy)]
pub struct Alongside<'a> {
    pub contexts: &'a [u32],
    pub width: usize,
}

impl Surroundings for Alongside<'_> {
    fn width(&self) -> usize {
        self.width
    }

    fn reach(&self) -> u64 {
        1
    }

    fn most(&self) -> u128 {
        1
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        crate::runtime::cpu::prefetch(self.contexts, position);
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        add(self.contexts[position], T::from(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parts are what keeps positions within 32 bits.
    #[test]
    fn parts_make_no_difference() {
        let targets: Vec<u32> = (0..5000).map(|place| place * place % 37).collect();
        let contexts: Vec<u32> = (0..5000).map(|place| place * 7 % 101).collect();
        let count = |longest_part| {
            let around = Alongside { contexts: &contexts, width: 100 };
            let job = Job::default();
            let counter = Counter::in_parts(&targets, 36, &around, longest_part, &job).unwrap();
            let (pattern, cells) = counter.matrix(None::<&Counter<Alongside>>).unwrap();
            let mut values: Vec<u64> = Vec::new();
            cells.read(0..cells.count(), &mut values).unwrap();
            (pattern.offsets().verified().to_vec(), pattern.columns.verified().to_vec(), values)
        };
        let pairs =
            targets.iter().zip(&contexts).filter(|&(&word, &context)| word < 36 && context < 100);
        assert_eq!(count(5000).2.iter().sum::<u64>(), pairs.count() as u64);
        assert_eq!(count(7), count(5000));
    }
}
