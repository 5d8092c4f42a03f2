//! What is saved of an object: named values and named arrays.

use std::collections::BTreeMap;
use std::path::PathBuf;

use safetensors::Dtype;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Array, Element};
use crate::{Error, Result};

/// An object that can be saved.
pub trait Store: Sized {
    fn store(&self) -> Record;
    fn restore(record: &Record) -> Result<Self>;
}

/// Records nest by name: the array `offsets` of the part `matrix` is `matrix.offsets`.
#[derive(Clone, Default)]
pub struct Record {
    pub(super) values: BTreeMap<String, Value>,
    pub(super) arrays: BTreeMap<String, (Dtype, Array<u8>)>,
    /// Only for the whole of what was opened.
    pub origin: Option<Origin>,
}

/// The file that a record was opened from.
#[derive(Clone)]
pub struct Origin {
    /// None for a pickle.
    pub path: Option<PathBuf>,
    pub version: u64,
    /// The hash of all its checksums, which tells it from any file with other contents.
    pub fingerprint: u64,
}

impl Record {
    #[must_use]
    pub fn with_value(mut self, name: &str, value: &impl Serialize) -> Self {
        let value = serde_json::to_value(value).expect("settings are plain data");
        self.values.insert(name.to_owned(), value);
        self
    }

    #[must_use]
    pub fn with_array<T: Element>(mut self, name: &str, array: &Array<T>) -> Self {
        let bytes = array.cast().expect("anything can be seen as bytes");
        self.arrays.insert(name.to_owned(), (T::DTYPE, bytes));
        self
    }

    #[must_use]
    pub fn with_part(mut self, name: &str, part: &impl Store) -> Self {
        let Self { values, arrays, .. } = part.store();
        self.values.extend(values.into_iter().map(|(key, value)| (format!("{name}.{key}"), value)));
        self.arrays.extend(arrays.into_iter().map(|(key, array)| (format!("{name}.{key}"), array)));
        self
    }

    pub fn has_array(&self, name: &str) -> bool {
        self.arrays.contains_key(name)
    }

    pub fn value<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let value = self.values.get(name).and_then(|value| T::deserialize(value).ok());
        value.ok_or_else(|| Self::invalid(name))
    }

    pub fn array<T: Element>(&self, name: &str) -> Result<Array<T>> {
        let entry = self.arrays.get(name).filter(|(dtype, _)| *dtype == T::DTYPE);
        entry.and_then(|(_, bytes)| bytes.cast()).ok_or_else(|| Self::invalid(name))
    }

    /// An array that is checked now, for use through [`Array::verified`].
    pub fn verified_array<T: Element>(&self, name: &str) -> Result<Array<T>> {
        let array = self.array(name)?;
        array.all()?;
        Ok(array)
    }

    pub fn part<T: Store>(&self, name: &str) -> Result<T> {
        fn within<V: Clone>(all: &BTreeMap<String, V>, prefix: &str) -> BTreeMap<String, V> {
            let inside = |(key, entry): (&String, &V)| {
                Some((key.strip_prefix(prefix)?.into(), entry.clone()))
            };
            all.iter().filter_map(inside).collect()
        }
        let prefix = format!("{name}.");
        let (values, arrays) = (within(&self.values, &prefix), within(&self.arrays, &prefix));
        T::restore(&Self { values, arrays, origin: None })
    }

    /// The error for an entry that is missing or does not fit the rest.
    pub fn invalid(name: &str) -> Error {
        Error::Damaged(format!("the saved object is damaged: its entry `{name}` is not valid"))
    }
}

impl Store for Record {
    fn store(&self) -> Record {
        self.clone()
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(record.clone())
    }
}
