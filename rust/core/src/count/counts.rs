//! The count matrix.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::cells::nearest;
use super::runs::Run;
use super::{Cells, Settings};
use crate::phrases::Located;
use crate::runtime::cpu::{lane_sum, vectorized};
use crate::runtime::{Access, Job};
use crate::storage::{Array, Packed, Pattern, Record, Sparse, Store, remember};
use crate::words::Vocabulary;
use crate::{Result, ensure};

/// Cell `i` is `cells[i] / denominator`, and is above 0.
#[derive(Clone)]
pub struct Counts {
    pub words: Vocabulary,
    pub contexts: Vocabulary,
    pub pattern: Pattern,
    pub cells: Cells,
    pub denominator: u128,
    /// `None` for a caller's own matrix.
    pub settings: Option<Settings>,
    /// How many rows of a caller's own matrix, which are the last, belong to phrases.
    pub own_phrases: usize,
    /// Whether the single words' rows are known to equal their transpose.
    pub(super) symmetric: bool,
    /// Where the phrases occur, if [`Fixed::located`](super::Fixed::located) asked for that.
    pub located: Option<Arc<Located>>,
    pub(super) marginals: Arc<OnceLock<Marginals>>,
    pub(super) packed: Arc<OnceLock<Packed>>,
}

/// The sums of the rows, the columns and the whole, not yet divided by the denominator.
///
/// The last two are over the single words alone.
#[derive(Clone, Default)]
pub struct Marginals {
    pub rows: Array<f64>,
    pub columns: Array<f64>,
    pub total: f64,
}

impl Marginals {
    fn new(rows: Array<f64>, columns: Array<f64>, words: usize) -> Self {
        Self { total: lane_sum(&rows.verified()[..words]), rows, columns }
    }
}

impl Counts {
    pub fn new(
        words: Vocabulary,
        contexts: Vocabulary,
        pattern: Pattern,
        cells: Cells,
    ) -> Result<Self> {
        pattern.check_shape(words.len(), contexts.len())?;
        ensure!(cells.count() == pattern.cells(), Input, "the matrix needs a value for each cell");
        Ok(Self {
            words,
            contexts,
            pattern,
            cells,
            denominator: 1,
            settings: None,
            own_phrases: 0,
            symmetric: false,
            located: None,
            marginals: Arc::default(),
            packed: Arc::default(),
        })
    }

    /// How many rows belong to single words. The rest, which follow them, belong to phrases.
    pub fn word_count(&self) -> usize {
        let phrases = self.settings.as_ref().map_or(self.own_phrases, |made| made.phrases);
        self.words.len().saturating_sub(phrases)
    }

    /// The settings, as a space records them and a caller sees them.
    pub fn described(&self) -> Value {
        match (&self.settings, self.own_phrases) {
            (Some(settings), _) => json!(settings),
            (None, 0) => json!({}),
            (None, phrases) => json!({ "phrases": phrases }),
        }
    }

    /// Whether every cell is a whole number.
    pub fn is_whole(&self) -> bool {
        self.denominator == 1 && !matches!(self.cells, Cells::F64(_))
    }

    /// Replaces the contents of `out` with the values of the cells in `span`, each rounded once.
    pub fn read(&self, span: Range<usize>, out: &mut Vec<f64>) -> Result<()> {
        if self.denominator == 1 {
            return self.cells.read(span, out);
        }
        let mut numerators = Vec::new();
        self.cells.read(span, &mut numerators)?;
        out.clear();
        out.extend(numerators.into_iter().map(|numerator| nearest(numerator, self.denominator)));
        Ok(())
    }

    /// The values of all cells.
    pub fn values(&self, job: &Job) -> Result<Array<f64>> {
        let mut values = job.zeros(Access::Sequential, self.pattern.cells())?;
        let fill = |read: &mut Vec<f64>, (index, part): (usize, &mut [f64])| {
            self.read(index << 16..(index << 16) + part.len(), read)
                .map(|()| part.copy_from_slice(read))
        };
        job.ordered_with(values.chunks_mut(1 << 16).enumerate(), Vec::new, fill, Ok)?;
        Ok(values.into())
    }

    pub fn marginals(&self, job: &Job) -> Result<&Marginals> {
        remember(&self.marginals, || self.sum(job))
    }

    fn sum(&self, job: &Job) -> Result<Marginals> {
        let (pattern, words) = (&self.pattern, self.word_count());
        let mut rows = job.buffer(Access::Random);
        let mut columns =
            job.zeros(Access::Random, if self.symmetric { 0 } else { pattern.width })?;
        let sum_rows = |values: &mut Vec<f64>, run: Run| {
            let mut sums = Vec::with_capacity(run.rows.len());
            vectorized(
                #[inline(always)]
                || -> Result<()> {
                    for row in run.rows.clone() {
                        run.read(pattern.span_from(run.rows.start, row), values)?;
                        sums.push(lane_sum(values));
                    }
                    Ok(())
                },
            )?;
            Ok((run, sums))
        };
        let mut values: Vec<f64> = Vec::new();
        self.each_run("summing", job, sum_rows, |(run, sums)| {
            // Columns are summed here, in row order, so that rounding cannot depend on threads.
            if !self.symmetric {
                let of_words = pattern.span(run.rows.start.min(words)..run.rows.end.min(words));
                run.read(0..of_words.len(), &mut values)?;
                let columns: &mut [f64] = &mut columns;
                for (&column, value) in run.columns()?.iter().zip(&values) {
                    columns[column as usize] += value;
                }
            }
            rows.extend(&sums)
        })?;
        if self.symmetric {
            columns.extend(&rows[..words])?;
        }
        Ok(Marginals::new(rows.into(), columns.into(), words))
    }

    /// The matrix packed, unless its cells are floats or need more than 32 bits.
    pub(crate) fn packed(&self, job: &Job) -> Result<Option<&Packed>> {
        let Cells::U32(values) = &self.cells else { return Ok(None) };
        let matrix = Sparse { pattern: self.pattern.clone(), values: values.clone() };
        remember(&self.packed, || Packed::new(&matrix, job)).map(Some)
    }

    /// The smallest record of the counts. With it go the totals, which need every cell.
    pub fn store_packed(&self, job: &Job) -> Result<Record> {
        let record = self.store_for_adding(job)?;
        if self.packed.get().is_none() {
            return Ok(record);
        }
        let Marginals { rows, columns, .. } = self.marginals(job)?;
        Ok(record.with_array("row_totals", rows).with_array("column_totals", columns))
    }

    /// [`store_packed`](Self::store_packed) without the totals.
    pub fn store_for_adding(&self, job: &Job) -> Result<Record> {
        Ok(match self.packed(job)? {
            Some(packed) => self.store_without_cells().with_part("packed", packed),
            None => self.store(),
        })
    }

    fn store_without_cells(&self) -> Record {
        Record::default()
            .with_part("words", &self.words)
            .with_part("contexts", &self.contexts)
            // As text, since it can exceed what JSON readers take for a whole number.
            .with_value("denominator", &self.denominator.to_string())
            .with_value("own_phrases", &self.own_phrases)
            .with_value("symmetric", &self.symmetric)
            .with_value("settings", &self.settings)
    }

    fn restore_around(record: &Record, pattern: Pattern, cells: Cells) -> Result<Self> {
        Ok(Self {
            denominator: record
                .value::<String>("denominator")?
                .parse()
                .map_err(|_| Record::invalid("denominator"))?,
            own_phrases: record.value("own_phrases").unwrap_or(0),
            symmetric: record.value("symmetric")?,
            settings: record.value("settings")?,
            ..Self::new(record.part("words")?, record.part("contexts")?, pattern, cells)?
        })
    }

    fn restore_packed(record: &Record) -> Result<Self> {
        let packed: Packed = record.part("packed")?;
        let (pattern, cells) = unpacked(&packed)?;
        let counts = Self::restore_around(record, pattern, cells)?;
        let counts = Self { packed: Arc::new(packed.into()), ..counts };
        if !record.has_array("row_totals") {
            return Ok(counts);
        }
        let (rows, columns) = (record.array("row_totals")?, record.array("column_totals")?);
        if (rows.len(), columns.len()) != (counts.words.len(), counts.contexts.len()) {
            return Err(Record::invalid("row_totals"));
        }
        let marginals = Marginals::new(rows, columns, counts.word_count());
        Ok(Self { marginals: Arc::new(marginals.into()), ..counts })
    }
}

/// The cells of a packed matrix, which are unpacked as they are read.
pub(super) fn unpacked(packed: &Packed) -> Result<(Pattern, Cells)> {
    packed.matrix().map(|Sparse { pattern, values }| (pattern, Cells::U32(values)))
}

impl Store for Counts {
    fn store(&self) -> Record {
        self.store_without_cells()
            .with_part("matrix", &self.pattern)
            .with_part("matrix", &self.cells)
    }

    fn restore(record: &Record) -> Result<Self> {
        if record.has_array("packed.bytes") {
            return Self::restore_packed(record);
        }
        Self::restore_around(record, record.part("matrix")?, record.part("matrix")?)
    }
}
