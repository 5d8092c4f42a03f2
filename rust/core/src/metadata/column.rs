//! One field's value for each document.

use hashbrown::HashMap;
use serde::Deserialize;

use super::{Cells, CellsWriter, Kind, Value, typing};
use crate::runtime::Job;
use crate::storage::{Array, Record, Store};
use crate::{Result, ensure};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DateUnit {
    Year,
    Month,
    Day,
}

/// Document `i` has the value `cells[places[i]]`, which is missing if there is no such cell.
///
/// Selections share their cells, so cells may be unused, and until [`distinct`](Self::distinct)
/// they may repeat.
#[derive(Clone)]
pub struct Column {
    pub cells: Cells,
    pub places: Array<u32>,
}

impl Column {
    /// A document for each cell.
    pub fn new(cells: Cells) -> Self {
        Self { places: (0..cells.len() as u32).collect::<Vec<_>>().into(), cells }
    }

    /// The values of these documents. One that does not exist has none.
    pub fn take(&self, documents: &[u32]) -> Result<Self> {
        let places = self.places.all()?;
        let place = |&document: &u32| places.get(document as usize).copied().unwrap_or(u32::MAX);
        let places: Vec<_> = documents.iter().map(place).collect();
        Ok(Self { cells: self.cells.clone(), places: places.into() })
    }

    /// The columns one after another.
    pub fn concat(columns: &[&Self], job: &Job) -> Result<Self> {
        let (mut cells, mut places) = (CellsWriter::new(job), Vec::new());
        for column in columns {
            let (column, first) = (column.distinct(job)?, cells.count() as u32);
            places.extend(column.places.all()?.iter().map(|place| first + place));
            column.cells.encoded().try_for_each(|cell| cells.push_encoded(cell))?;
        }
        Ok(Self { cells: cells.finish()?, places: places.into() })
    }

    /// The same column with one cell for each distinct value in use. Missing counts as a value.
    pub fn distinct(&self, job: &Job) -> Result<Self> {
        const UNUSED: u32 = u32::MAX;
        let (places, missing) = (self.places.all()?, self.cells.len());
        ensure!(
            places.len().max(missing) < UNUSED as usize,
            Limit,
            "metadata is limited to {UNUSED} documents"
        );
        let mut codes = vec![UNUSED; missing + 1];
        places.iter().for_each(|&place| codes[missing.min(place as usize)] = 0);
        let (mut cells, mut known) = (CellsWriter::new(job), HashMap::new());
        let all = self.cells.encoded().chain([&[][..]]).zip(&mut codes);
        for (cell, code) in all.filter(|(_, code)| **code != UNUSED) {
            *code = *known.entry(cell).or_insert(cells.count() as u32);
            if *code as usize == cells.count() {
                cells.push_encoded(cell)?;
            }
        }
        job.check()?;
        let places: Vec<_> =
            places.iter().map(|&place| codes[missing.min(place as usize)]).collect();
        Ok(Self { cells: cells.finish()?, places: places.into() })
    }

    /// The column as numbers, truth values or dates, if every cell can be read as that type.
    pub fn typed(&self, job: &Job) -> Result<Self> {
        Ok(Self { cells: typing::typed(&self.cells, job)?, places: self.places.clone() })
    }

    /// Why text that reads as numbers or dates was not given that type, and the remedy.
    pub fn conflict(&self, job: &Job) -> Result<Option<String>> {
        typing::conflict(&self.cells, job)
    }

    /// Each date's year, month (such as `2020-05`) or day. Other values are missing.
    pub fn by(&self, unit: DateUnit, job: &Job) -> Result<Self> {
        let (kind, length) = match unit {
            DateUnit::Year => (Kind::Whole, 4),
            DateUnit::Month => (Kind::Text, 7),
            DateUnit::Day => (Kind::Date, 10),
        };
        let mut cells = CellsWriter::new(job);
        for value in self.cells.values() {
            let date = value.filter(|(kind, _)| matches!(kind, Kind::Date | Kind::Moment));
            cells.push(date.and_then(|(_, text)| Some((kind, text.get(..length)?))))?;
        }
        Ok(Self { cells: cells.finish()?, places: self.places.clone() })
    }

    /// The value of the first document that has one.
    pub fn first(&self) -> Result<Value<'_>> {
        let given: Vec<bool> = self.cells.encoded().map(|cell| !cell.is_empty()).collect();
        let place =
            self.places.all()?.iter().find(|&&place| given.get(place as usize) == Some(&true));
        Ok(place.and_then(|&place| self.cells.values().nth(place as usize)?))
    }
}

impl Store for Column {
    fn store(&self) -> Record {
        Record::default().with_part("cells", &self.cells).with_array("places", &self.places)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self { cells: record.part("cells")?, places: record.array("places")? })
    }
}
