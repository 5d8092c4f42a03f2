//! A list of strings in two arrays. Its text is validated once, when it is written or opened, and
//! not on each of the many look-ups.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Array, Record, Store};
use crate::Result;
use crate::runtime::{Access, Buffer, Job};

/// Scanning a list this many times costs a fraction of what indexing it does.
const SCANS: usize = 8;

/// String `i` is `bytes[bounds[i]..bounds[i + 1]]`, always valid UTF-8.
#[derive(Clone)]
pub struct Strings {
    bytes: Array<u8>,
    bounds: Array<u64>,
    index: Arc<Index>,
}

#[derive(Default)]
struct Index {
    /// How many strings the look-ups before there was a table have passed over.
    scanned: AtomicUsize,
    table: OnceLock<(DefaultHashBuilder, HashTable<u32>)>,
}

impl Strings {
    fn new(bytes: Array<u8>, bounds: Array<u64>) -> Self {
        Self { bytes, bounds, index: Arc::default() }
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// See [`Array::check_unchanged`].
    pub fn check_unchanged(&self) -> Result<()> {
        self.bytes.check_unchanged()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &str {
        let bounds = self.bounds.verified();
        let bytes = &self.bytes.verified()[bounds[index] as usize..bounds[index + 1] as usize];
        // SAFETY: only whole `str`s are ever appended, and `restore` validates saved ones.
        unsafe { std::str::from_utf8_unchecked(bytes) }
    }

    /// Appends a string's bytes.
    #[inline(always)]
    pub fn append(&self, index: usize, out: &mut Vec<u8>) {
        let bounds = self.bounds.verified();
        let length = (bounds[index + 1] - bounds[index]) as usize;
        let from = &self.bytes.verified()[bounds[index] as usize..];
        // A copy of a fixed size needs no call, and no guess at a branch.
        match from.first_chunk::<16>().filter(|_| length <= 16) {
            Some(more) => {
                out.extend_from_slice(more);
                out.truncate(out.len() - (16 - length));
            }
            None => out.extend_from_slice(&from[..length]),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// [`position`](Self::position) without an index, for a single look-up in a long list.
    fn scan(&self, text: &str) -> Option<u32> {
        let (bytes, bounds) = (self.bytes.verified(), self.bounds.verified());
        let mut spans = bounds.windows(2).map(|pair| pair[0] as usize..pair[1] as usize);
        let first = text.as_bytes().first();
        // The first two tests spare nearly every comparison a call.
        let same = |span: std::ops::Range<usize>| {
            (span.len() == text.len()) & (bytes.get(span.start) == first || first.is_none())
                && &bytes[span] == text.as_bytes()
        };
        spans.position(same).map(|place| place as u32)
    }

    /// The first place of `text`. A few look-ups scan the list, and more build a hash table.
    pub fn position(&self, text: &str) -> Option<u32> {
        let Index { scanned, table } = &*self.index;
        if scanned.load(Relaxed) < SCANS * self.len() {
            let found = self.scan(text);
            scanned.fetch_add(found.map_or(self.len(), |place| place as usize + 1), Relaxed);
            return found;
        }
        let (hasher, table) = table.get_or_init(|| {
            let (hasher, mut table) =
                (DefaultHashBuilder::default(), HashTable::with_capacity(self.len()));
            for (id, text) in (0..).zip(self.iter()) {
                let same = |&other: &u32| self.get(other as usize) == text;
                let rehash = |&other: &u32| hasher.hash_one(self.get(other as usize));
                table.entry(hasher.hash_one(text), same, rehash).or_insert(id);
            }
            (hasher, table)
        });
        table.find(hasher.hash_one(text), |&id| self.get(id as usize) == text).copied()
    }

    /// [`position`](Self::position) for each text. Each step is taken for all of them before the
    /// next, so that their cache misses overlap.
    pub fn positions(&self, texts: &[&str]) -> Vec<Option<u32>> {
        let Some((hasher, table)) = self.index.table.get() else {
            return texts.iter().map(|text| self.position(text)).collect();
        };
        let hashes: Vec<_> = texts.iter().map(|text| hasher.hash_one(text)).collect();
        let guesses: Vec<_> =
            hashes.iter().map(|&hash| table.find(hash, |_| true).copied()).collect();
        let found: Vec<_> = guesses.iter().map(|&id| Some(self.get(id? as usize))).collect();
        let check =
            |((&text, id), found)| if found == Some(text) { id } else { self.position(text) };
        texts.iter().zip(guesses).zip(found).map(check).collect()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        let (mut bytes, mut bounds) = (Vec::new(), vec![0]);
        for text in texts {
            bytes.extend_from_slice(text.as_ref().as_bytes());
            bounds.push(bytes.len() as u64);
        }
        Self::new(bytes.into(), bounds.into())
    }
}

impl Default for Strings {
    fn default() -> Self {
        std::iter::empty::<&str>().collect()
    }
}

impl PartialEq for Strings {
    fn eq(&self, other: &Self) -> bool {
        self.bounds.verified() == other.bounds.verified()
            && self.bytes.verified() == other.bytes.verified()
    }
}

impl Store for Strings {
    fn store(&self) -> Record {
        Record::default().with_array("bytes", &self.bytes).with_array("bounds", &self.bounds)
    }

    fn restore(record: &Record) -> Result<Self> {
        let strings = Self::new(record.verified_array("bytes")?, record.verified_array("bounds")?);
        let bounds = strings.bounds.verified();
        let valid = str::from_utf8(strings.bytes.verified()).is_ok_and(|text| {
            !bounds.is_empty() && bounds.iter().all(|&bound| text.is_char_boundary(bound as usize))
        });
        if valid { Ok(strings) } else { Err(Record::invalid("strings")) }
    }
}

/// Builds [`Strings`] under a job's memory budget.
pub struct StringsWriter {
    bytes: Buffer<u8>,
    bounds: Buffer<u64>,
}

impl StringsWriter {
    pub fn new(job: &Job) -> Result<Self> {
        Ok(Self {
            bytes: job.buffer(Access::Sequential),
            bounds: job.zeros(Access::Sequential, 1)?,
        })
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn push(&mut self, text: &str) -> Result<()> {
        self.bytes.extend(text.as_bytes())?;
        self.bounds.push(self.bytes.len() as u64)
    }

    pub fn finish(self) -> Strings {
        Strings::new(self.bytes.into(), self.bounds.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scans_and_the_table_find_the_same_places() {
        let strings = Strings::from_iter(["ab", "", "b", "ab", "é"]);
        for round in 0..2 * SCANS {
            let places = ["ab", "", "b", "é", "a"].map(|text| strings.position(text));
            assert_eq!(places, [Some(0), Some(1), Some(2), Some(4), None]);
            assert!(round > 0 || strings.index.table.get().is_none());
            assert_eq!(strings.positions(&["ab", "", "b", "é", "a"]), places);
        }
        assert!(strings.index.table.get().is_some());
    }
}
