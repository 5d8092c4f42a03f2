//! A sparse matrix whose rows are worked out when they are first read, a run of rows at a time.
//!
//! Its arrays start as addresses without memory, so a question about one word pays for one run.
//! To every reader they are arrays like any other. They are in scratch files if the machine could
//! not hold them whole, and no job's budget counts them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use super::{Array, Element, Pattern, Record, Rows, Sparse};
use crate::Result;
use crate::runtime::{Access, Buffer, Job};

/// The state of a run that nobody has written. While it is written, its state is the process's id.
const BLANK: u32 = 0;
const WRITTEN: u32 = u32::MAX;

/// Gives the columns and the values' bits of the run with this number.
type Make = Box<dyn Fn(usize) -> Result<[Vec<u32>; 2]> + Send + Sync>;

pub(super) struct Derived {
    /// The cell at which each run starts, and the number of cells.
    bounds: Vec<usize>,
    states: Vec<AtomicU32>,
    unwritten: AtomicUsize,
    make: Make,
    /// The columns and the values, which are in `_memory`.
    arrays: [*mut u32; 2],
    _memory: [Buffer<u32>; 2],
}

// SAFETY: the pointers are to memory that the object owns. A run of it is written by the one thread
// that has claimed it, and read only after that.
unsafe impl Send for Derived {}
// SAFETY: as for `Send`.
unsafe impl Sync for Derived {}

impl<T: Element> Sparse<T> {
    /// The matrix with these row `offsets`, whose rows `runs[i]..runs[i + 1]` are `make(i)`.
    pub fn derived(
        offsets: Array<u64>,
        width: usize,
        runs: &[u64],
        make: impl Fn(usize) -> Result<Rows<T>> + Send + Sync + 'static,
    ) -> Result<Self> {
        let starts = offsets.all()?;
        let fits = starts.is_sorted()
            && starts.first() == Some(&0)
            && runs.is_sorted()
            && (runs.first(), runs.last()) == (Some(&0), Some(&(starts.len() as u64 - 1)));
        if !fits {
            return Err(Record::invalid("offsets"));
        }
        let bounds = Vec::from_iter(runs.iter().map(|&row| starts[row as usize] as usize));
        let (expected, runs) = (offsets.clone(), runs.to_vec());
        let checked = move |run: usize| {
            let Rows { ends, columns, values } = make(run)?;
            let starts = expected.get(runs[run] as usize..runs[run + 1] as usize + 1)?;
            if !starts[1..].iter().map(|end| end - starts[0]).eq(ends) {
                return Err(Record::invalid("offsets"));
            }
            Ok([columns, bytemuck::cast_vec(values)])
        };

        let (job, cells) = (Job::default(), bounds[bounds.len() - 1]);
        let memory = [job.zeros(Access::Random, cells)?, job.zeros(Access::Random, cells)?];
        let mut memory = memory.map(Buffer::unclaimed);
        let derived = Arc::new(Derived {
            states: bounds[1..].iter().map(|_| AtomicU32::new(BLANK)).collect(),
            unwritten: AtomicUsize::new(bounds.len() - 1),
            bounds,
            make: Box::new(checked),
            arrays: memory.each_mut().map(|buffer| buffer.as_mut_ptr()),
            _memory: memory,
        });
        let [columns, values] = derived.arrays.map(|start| {
            // SAFETY: `derived` owns this many items there, and `fill` writes them once.
            unsafe { Array::derived(std::ptr::slice_from_raw_parts(start, cells), &derived) }
        });
        let values = values.cast().expect("values have four bytes");
        Ok(Self { pattern: Pattern { offsets, columns, width }, values })
    }
}

impl Derived {
    /// Has these bytes of both arrays written.
    pub fn fill(&self, bytes: Range<usize>) -> Result<()> {
        if bytes.is_empty() || self.unwritten.load(Acquire) == 0 {
            return Ok(());
        }
        let cells = bytes.start / size_of::<u32>()..bytes.end.div_ceil(size_of::<u32>());
        let first = self.bounds.partition_point(|&start| start <= cells.start) - 1;
        for run in (first..).take_while(|&run| self.bounds[run] < cells.end) {
            if self.states[run].load(Acquire) != WRITTEN {
                self.write(run)?;
            }
        }
        Ok(())
    }

    /// Threads that race each make the run, and one of them copies it in.
    #[cold]
    fn write(&self, run: usize) -> Result<()> {
        let (made, cells) = ((self.make)(run)?, self.bounds[run]..self.bounds[run + 1]);
        assert!(made.iter().all(|items| items.len() == cells.len()));
        let (state, process) = (&self.states[run], std::process::id());
        // A claim by another process dates from before a fork, and nobody here will finish it.
        let claim = |state| (state != WRITTEN && state != process).then_some(process);
        if state.fetch_update(Acquire, Acquire, claim).is_ok() {
            for (array, items) in self.arrays.into_iter().zip(made) {
                // SAFETY: the cells are within the array, and this thread alone has claimed them.
                unsafe { array.add(cells.start).copy_from(items.as_ptr(), cells.len()) };
            }
            state.store(WRITTEN, Release);
            self.unwritten.fetch_sub(1, Release);
        }
        while state.load(Acquire) != WRITTEN {
            std::thread::yield_now();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;
    use crate::runtime::Resources;

    /// Row `r` has the columns below `r % 5`, and each run has two rows.
    fn matrix(made: Arc<AtomicUsize>, missing: u64) -> Sparse<u32> {
        let offsets = (0..=400).map(|rows| (0..rows).map(|row| row % 5).sum::<u64>());
        let make = move |run: usize| {
            made.fetch_add(1, Release);
            let mut rows = Rows::with_capacity(0);
            for row in 2 * run as u32..2 * run as u32 + 2 {
                (missing as u32..row % 5).for_each(|column| rows.push(column, row));
                rows.end_row();
            }
            Ok(rows)
        };
        let runs = Vec::from_iter((0..=400).step_by(2));
        Sparse::derived(Vec::from_iter(offsets).into(), 4, &runs, make).unwrap()
    }

    #[test]
    fn a_row_costs_one_run_once() {
        let made = Arc::new(AtomicUsize::new(0));
        let matrix = matrix(made.clone(), 0);
        assert_eq!(Vec::from_iter(matrix.row(12).unwrap().cells()), [(0, 12), (1, 12)]);
        assert_eq!(matrix.row(13).unwrap().values, [13; 3]);
        assert_eq!(made.load(Acquire), 1);
    }

    #[test]
    fn threads_that_race_read_whole_rows() {
        let matrix = matrix(Arc::default(), 0);
        let job = Job::new(Resources { threads: Some(8), ..Resources::default() }).unwrap();
        let read =
            |task: usize| Ok(matrix.row(task / 8)?.values == vec![task as u32 / 8; task / 8 % 5]);
        assert!(!job.map(0..3200, read).unwrap().contains(&false));
    }

    #[test]
    fn rows_of_another_length_are_damage() {
        assert!(matches!(matrix(Arc::default(), 1).row(3), Err(Error::Damaged(_))));
    }
}
