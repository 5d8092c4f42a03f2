//! A list of strings in two arrays. Its text is validated once, when it is written or opened, and
//! not on each of the many look-ups.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Array, Record, Store};
use crate::Result;
use crate::runtime::{Access, Buffer, Job};

/// String `i` is `bytes[bounds[i]..bounds[i + 1]]`, always valid UTF-8.
#[derive(Clone)]
pub struct Strings {
    bytes: Array<u8>,
    bounds: Array<u64>,
    index: Arc<OnceLock<(DefaultHashBuilder, HashTable<u32>)>>,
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

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        string(self.bytes.verified(), self.bounds.verified(), index)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// [`position`](Self::position) without an index, for a single look-up in a long list.
    pub fn scan(&self, text: &str) -> Option<u32> {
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

    /// The first place of `text`. The hash index is built on first use.
    pub fn position(&self, text: &str) -> Option<u32> {
        let (hasher, table) = self.index.get_or_init(|| {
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
}

#[inline]
fn string<'a>(bytes: &'a [u8], bounds: &[u64], index: usize) -> &'a str {
    let bytes = &bytes[bounds[index] as usize..bounds[index + 1] as usize];
    // SAFETY: only whole `str`s are ever appended, and `restore` validates saved ones.
    unsafe { std::str::from_utf8_unchecked(bytes) }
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
    pub fn get(&self, index: usize) -> &str {
        string(&self.bytes, &self.bounds, index)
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
