//! Some words' counts in many parts of a corpus at once, summed side by side in vector lanes.

use super::index::Index;
use super::row::SplitRow;
use super::totals::by_document;
use crate::count::cells::Total;
use crate::count::{Counts, Settings};
use crate::runtime::cpu::{prefetch, vectorized};
use crate::runtime::{Access, Job};
use crate::storage::{Rows, Sparse, SparseWriter};
use crate::words::Vocabulary;
use crate::{Result, ensure};

/// Replicates that are summed side by side: a cache line of whole numbers in `f64`.
const LANES: usize = 8;
/// Cells between checks for interruption.
const BLOCK: usize = 1 << 16;
/// The name of the row that stands for all other words.
const OTHERS: &str = "\0other words";

type Lanes = [f64; LANES];

/// What each document adds to the chosen rows and to the column totals.
pub struct Resampler {
    words: Vocabulary,
    contexts: Vocabulary,
    rows: Vec<SplitRow>,
    /// With phrases, how many of the last rows are theirs.
    settings: Option<Settings>,
    /// A row for each document.
    totals: Sparse<u64>,
    /// For each context, the least that its total in a replicate times its frequency may be.
    needed: Vec<f64>,
}

impl Resampler {
    /// `words` must be in increasing order.
    pub fn new(index: &Index, words: &[u32], job: &Job) -> Result<Self> {
        let rows = index.split_rows(words, job)?;
        let mut names =
            Vec::from_iter(words.iter().map(|&id| index.words.words().get(id as usize)));
        let single = words.partition_point(|&id| (id as usize) < index.word_count());
        names.insert(single, OTHERS);
        let settings = (single < words.len()).then(|| Settings {
            options: index.options.clone(),
            split: index.corpus.split,
            fixed: true,
            pruned: true,
            exact: true,
            phrases: words.len() - single,
            phrase_list: 0,
        });
        let words = Vocabulary::from_words(names.into_iter().collect(), None)?;
        let (totals, mut needed) = (by_document(index, job)?, vec![0.0; index.contexts.len()]);
        let least =
            if index.options.min_count > 1 { index.options.min_count as f64 - 0.5 } else { 0.0 };
        for documents in totals.pattern.blocks(BLOCK) {
            job.check()?;
            for document in documents {
                for (column, count) in totals.row(document)?.cells() {
                    needed[column as usize] += least * count as f64;
                }
            }
        }
        Ok(Self { words, contexts: index.contexts.clone(), rows, settings, totals, needed })
    }

    /// The counts of each replicate. `copies` has a row for each, of how often each document stands.
    ///
    /// A row after the words' holds the sum of all other words, so the totals that weights need are exact.
    /// A context is left out where its share of its frequency rounds to less than `min_count`.
    pub fn replicates(&self, copies: &[u32], job: &Job) -> Result<Vec<Counts>> {
        let documents = self.totals.pattern.height();
        ensure!(copies.len().is_multiple_of(documents), Input, "give a number for each document");
        let block = |copies: &[u32]| {
            let mut lanes = vec![[0.0; LANES]; documents];
            for (lane, copies) in copies.chunks(documents).enumerate() {
                lanes.iter_mut().zip(copies).for_each(|(own, &copies)| own[lane] = copies.into());
            }
            let mut totals = job.zeros::<Lanes>(Access::Random, self.contexts.len())?;
            vectorized(
                #[inline(always)]
                || self.add_totals(&lanes, &mut totals, job),
            )?;
            self.prune(&mut totals);
            let largest = totals.as_flattened().iter().copied().fold(0.0, f64::max);
            let used = copies.len() / documents;
            let count =
                if largest > u32::MAX.into() { Self::count::<u64> } else { Self::count::<u32> };
            count(self, &lanes, &mut totals, used, job)
        };
        let blocks = job.map(copies.chunks(LANES * documents), block)?;
        Ok(blocks.into_iter().flatten().collect())
    }

    #[inline(always)]
    fn add_totals(&self, copies: &[Lanes], totals: &mut [Lanes], job: &Job) -> Result<()> {
        for documents in self.totals.pattern.blocks(BLOCK) {
            job.check()?;
            for document in documents {
                let row = self.totals.row(document)?;
                for (place, (column, count)) in row.cells().enumerate() {
                    prefetch(totals, *row.columns.get(place + 16).unwrap_or(&0) as usize);
                    add(&mut totals[column as usize], count as i64 as f64, copies[document]);
                }
            }
        }
        Ok(())
    }

    /// Empties each context's totals in the lanes that have too little of it.
    fn prune(&self, totals: &mut [Lanes]) {
        let frequencies = self.contexts.frequencies().verified();
        for ((totals, &frequency), &needed) in totals.iter_mut().zip(frequencies).zip(&self.needed)
        {
            *totals =
                totals.map(|total| if total * frequency as f64 >= needed { total } else { 0.0 });
        }
    }

    /// The first `used` lanes' matrices. `others` starts as the column totals.
    fn count<T: Total>(
        &self,
        copies: &[Lanes],
        others: &mut [Lanes],
        used: usize,
        job: &Job,
    ) -> Result<Vec<Counts>> {
        let most = others.len() + self.rows.iter().map(|row| row.columns.len()).sum::<usize>();
        let matrices = (0..used).map(|_| SparseWriter::<T>::new(most, job));
        let mut matrices = matrices.collect::<Result<Vec<_>>>()?;
        let mut append = |columns: &[u32], cells: &[Lanes]| {
            let mut lanes = matrices.iter_mut().enumerate();
            lanes.try_for_each(|(lane, matrix)| matrix.append(without_zeros(columns, cells, lane)))
        };
        let (mut own, mut cells) = (Vec::new(), Vec::new());
        let phrases = self.settings.as_ref().map_or(0, |settings| settings.phrases);
        let (words, phrases) = self.rows.split_at(self.rows.len() - phrases);
        let totals = if phrases.is_empty() { Vec::new() } else { others.to_vec() };
        let mut sum_row = |row: &SplitRow, cells: &mut Vec<Lanes>| {
            own.clear();
            own.extend(row.documents.iter().map(|&[document, _]| copies[document as usize]));
            cells.resize(row.columns.len(), [0.0; LANES]);
            vectorized(
                #[inline(always)]
                || {
                    for (cell, (_, shares)) in cells.iter_mut().zip(row.cells()) {
                        let mut sum = [0.0; LANES];
                        for &[place, count] in shares {
                            add(&mut sum, count.into(), own[place as usize]);
                        }
                        *cell = sum;
                    }
                },
            );
            job.check()
        };
        // No cell exceeds what is left of its column, unless that was pruned.
        for row in words {
            sum_row(row, &mut cells)?;
            for (cell, &column) in cells.iter_mut().zip(&row.columns) {
                let left = &mut others[column as usize];
                *cell = std::array::from_fn(|lane| cell[lane].min(left[lane]));
                *left = std::array::from_fn(|lane| left[lane] - cell[lane]);
            }
            append(&row.columns, &cells)?;
        }
        append(&Vec::from_iter(0..others.len() as u32), others)?;
        for row in phrases {
            sum_row(row, &mut cells)?;
            for (cell, &column) in cells.iter_mut().zip(&row.columns) {
                let total = totals[column as usize];
                *cell =
                    std::array::from_fn(|lane| if total[lane] > 0.0 { cell[lane] } else { 0.0 });
            }
            append(&row.columns, &cells)?;
        }
        let finish = |matrix: SparseWriter<T>| {
            let (pattern, values) = matrix.into_parts(self.contexts.len());
            let mut counts =
                Counts::new(self.words.clone(), self.contexts.clone(), pattern, T::cells(values))?;
            counts.settings.clone_from(&self.settings);
            Ok(counts)
        };
        matrices.into_iter().map(finish).collect()
    }
}

#[inline(always)]
fn add(sums: &mut Lanes, count: f64, copies: Lanes) {
    for lane in 0..LANES {
        sums[lane] += count * copies[lane];
    }
}

/// One lane's row. Which cells are 0 cannot be predicted, so each is written and only some kept.
fn without_zeros<T: Total>(columns: &[u32], cells: &[Lanes], lane: usize) -> Rows<T> {
    let (mut kept, mut values) = (vec![0; columns.len()], vec![T::zeroed(); columns.len()]);
    let mut count = 0;
    for (&column, cell) in columns.iter().zip(cells) {
        (kept[count], values[count]) = (column, T::float(cell[lane]));
        count += usize::from(cell[lane] > 0.0);
    }
    kept.truncate(count);
    values.truncate(count);
    Rows { ends: vec![count as u64], columns: kept, values }
}
