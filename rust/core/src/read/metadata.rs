//! The fields of records, as text. Giving them types is left to the caller.

use hashbrown::HashMap;

use crate::metadata::{Cells, CellsWriter};
use crate::runtime::Job;
use crate::storage::Array;
use crate::{Result, ensure};

/// More distinct fields than this are taken for a wrongly read file.
const MAX_FIELDS: usize = 2000;
/// Missing values may pass either of these, but not both.
const MAX_MISSING: usize = 1 << 25;
const MAX_MISSING_PER_VALUE: usize = 100;

pub struct Metadata {
    /// Each field's name and its value in each record, empty where it is missing.
    /// A field's values end with the last record that has one.
    pub fields: Vec<(String, Cells)>,
    /// The record that each document is, or is a part of.
    pub document_records: Array<u64>,
}

#[derive(Default)]
pub(super) struct FieldsWriter {
    fields: Vec<(String, CellsWriter)>,
    places: HashMap<String, usize>,
    given: usize,
    missing: usize,
}

impl FieldsWriter {
    /// Sets the field at this [`place`](Self::place) of the newest record. The first value stands if
    /// it is set twice.
    #[inline(always)]
    pub fn set_at(&mut self, record: usize, place: usize, value: &str) -> Result<()> {
        let values = &mut self.fields[place].1;
        self.given += 1;
        if values.count() < record {
            return self.set_after_gap(record, place, value);
        }
        if values.count() == record { values.push_written(value) } else { Ok(()) }
    }

    pub fn finish(self) -> Result<Vec<(String, Cells)>> {
        self.fields.into_iter().map(|(name, values)| Ok((name, values.finish()?))).collect()
    }

    #[cold]
    fn set_after_gap(&mut self, record: usize, place: usize, value: &str) -> Result<()> {
        let values = &mut self.fields[place].1;
        self.missing += record - values.count();
        ensure!(
            self.missing <= MAX_MISSING.max(MAX_MISSING_PER_VALUE * self.given),
            Limit,
            "nearly all metadata values are missing, and they take room too: name the fields to keep with `fields`"
        );
        (values.count()..record).try_for_each(|_| values.push(None))?;
        values.push_written(value)
    }

    /// The place of a field, which is added if it is new.
    pub fn place(&mut self, name: &str, job: &Job) -> Result<usize> {
        let place = *self.places.entry_ref(name).or_insert(self.fields.len());
        if place == self.fields.len() {
            ensure!(
                place < MAX_FIELDS,
                Limit,
                "there are more than {MAX_FIELDS} metadata fields, the limit: name those to keep with `fields`"
            );
            self.fields.push((name.to_owned(), CellsWriter::new(job)));
        }
        Ok(place)
    }
}
