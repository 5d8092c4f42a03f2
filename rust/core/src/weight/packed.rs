//! A space that is saved as its packed counts, and weighted again as its rows are read.
//!
//! The weights come back bit for bit on any machine: the formulas use only exact arithmetic, and
//! the totals and their powers are saved.

use serde::Deserialize;

use super::{Row, Weigher, Weighting};
use crate::Result;
use crate::count::Counts;
use crate::count::runs::Run;
use crate::runtime::Job;
use crate::space::Space;
use crate::storage::{Array, Packed, Record, Sparse};

impl Counts {
    /// [`weight`](Self::weight), but no row takes memory until it is read, if the counts can be packed.
    pub fn weight_packed(&self, weighting: Weighting, job: &Job) -> Result<Space> {
        let Some(packed) = self.packed(job)? else { return self.weight(weighting, job) };
        let (weigher, mut offsets) = (self.weigher(weighting, job)?, vec![0]);
        let ends = |row: &mut Row, run| Ok(weigher.nonzero_weights(&run, row)?.ends);
        self.each_run("weighting", job, ends, |ends| {
            let start = offsets[offsets.len() - 1];
            offsets.extend(ends.iter().map(|end| start + end));
            Ok(())
        })?;
        let matrix = weigher.derived(packed.clone(), offsets.into())?;
        Space::new(self.words.clone(), self.contexts.clone(), matrix, self.weighted(weighting))
    }
}

impl Weigher {
    /// The weights of `packed`, whose rows have these `offsets`.
    fn derived(self, packed: Packed, offsets: Array<u64>) -> Result<Sparse<f32>> {
        let runs = packed.runs.clone();
        Sparse::derived(offsets, self.pattern.width, runs.all()?, move |run| {
            self.nonzero_weights(&Run::unpacked(&packed, run)?, &mut Row::default())
        })
    }
}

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
        let matrix = weigher.derived(packed, record.array("offsets")?)?;
        Self::new(counts.words, counts.contexts, matrix, settings)
    }
}

impl Weighting {
    /// The weighting that a space's settings record.
    fn of(settings: &serde_json::Value) -> Result<Self> {
        Self::deserialize(&settings["weight"]).map_err(|_| Record::invalid("settings"))
    }
}
