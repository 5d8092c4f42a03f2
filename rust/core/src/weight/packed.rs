//! A space that is saved as its packed counts, and weighted again as its rows are read.
//!
//! The weights come back bit for bit on any machine: the formulas use only exact arithmetic, and
//! the totals and their powers are saved.

use serde::Deserialize;

use super::{Row, Run, Weigher, Weighting};
use crate::Result;
use crate::count::{Cells, Counts};
use crate::runtime::Job;
use crate::space::Space;
use crate::storage::{Array, Record, Sparse};

impl Space {
    /// A small record of this weighting of `counts`, if they can be packed.
    pub fn store_packed(&self, counts: &Counts, job: &Job) -> Result<Option<Record>> {
        if counts.packed(job)?.is_none() {
            return Ok(None);
        }
        let weighting = Weighting::of(&self.settings)?;
        let powers = weighting.smoothed(counts.marginals(job)?, job)?.unwrap_or_default();
        // JSON need not give back the last bit of a fraction.
        let options = Array::from(vec![weighting.context_power, weighting.shift]);
        let record = Record::default()
            .with_part("counts", &counts.store_packed(job)?)
            .with_array("offsets", self.matrix.pattern.offsets())
            .with_array("smoothed_totals", &powers)
            .with_array("power_and_shift", &options)
            .with_value("settings", &self.settings);
        Ok(Some(record))
    }

    pub(crate) fn restore_packed(record: &Record) -> Result<Self> {
        let (counts, job): (Counts, _) = (record.part("counts")?, Job::default());
        let packed = counts.packed(&job)?.ok_or_else(|| Record::invalid("counts"))?.clone();
        let settings = record.value("settings")?;
        let &[context_power, shift] = record.array("power_and_shift")?.all()? else {
            return Err(Record::invalid("power_and_shift"));
        };
        let weighting = Weighting { context_power, shift, ..Weighting::of(&settings)? };
        let powers = Some(record.verified_array("smoothed_totals")?).filter(|all| !all.is_empty());
        let weigher = Weigher::new(&counts, counts.marginals(&job)?.clone(), weighting, powers);
        let (offsets, runs) = (record.array("offsets")?, packed.runs.clone());
        let matrix = Sparse::derived(offsets, counts.pattern.width, runs.all()?, move |run| {
            let (rows, cells) = (packed.rows_of(run)?, packed.unpack(run)?);
            let (columns, values) = (&cells.columns, &Cells::U32(cells.values.into()));
            let run = Run { rows, columns, cells: values, first_cell: 0 };
            weigher.nonzero_weights(&run, &mut Row::default())
        })?;
        Self::new(counts.words, counts.contexts, matrix, settings)
    }
}

impl Weighting {
    /// The weighting that a space's settings record.
    fn of(settings: &serde_json::Value) -> Result<Self> {
        Self::deserialize(&settings["weight"]).map_err(|_| Record::invalid("settings"))
    }
}
