//! A list of values in one array of bytes, about as large as their text.
//!
//! A cell is its text followed by [`END`]. A value with a type starts with a byte for its [`Kind`];
//! plain text needs none. These bytes never occur in UTF-8. An empty cell is a missing value.

use crate::Result;
use crate::runtime::{Access, Buffer, Job};
use crate::storage::{Array, Record, Store};

const END: u8 = 0xFF;
/// Cells are gathered into this many bytes before the memory budget is asked for room.
const STAGED: usize = 1 << 13;
/// A cell of fewer bytes is copied inline.
const SHORT: usize = 16;

/// What a value is. Its text is in the form that the comment gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Kind {
    Text = 0xF8,
    /// `true` or `false`.
    Truth,
    /// `-12`, of any length.
    Whole,
    /// `-1.5e3`.
    Real,
    /// `2020-05-01`.
    Date,
    /// `2020-05-01T09:30:00`, perhaps with a fraction and an offset such as `+02:00`.
    Moment,
}

pub type Value<'a> = Option<(Kind, &'a str)>;

#[derive(Clone, Default)]
pub struct Cells {
    bytes: Array<u8>,
    len: usize,
}

impl Cells {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each value's text, which is empty if it is missing.
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.values().map(|value| value.map_or("", |(_, text)| text))
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'_>> + Clone {
        self.encoded().map(decode)
    }

    /// Each cell's bytes without [`END`]. Equal bytes mean equal values.
    pub(super) fn encoded(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let (bytes, mut start) = (self.bytes.verified(), 0);
        memchr::memchr_iter(END, bytes)
            .map(move |end| &bytes[std::mem::replace(&mut start, end + 1)..end])
    }
}

#[inline]
fn decode(cell: &[u8]) -> Value<'_> {
    const KINDS: [Kind; 6] =
        [Kind::Text, Kind::Truth, Kind::Whole, Kind::Real, Kind::Date, Kind::Moment];
    let mark = cell.first()?.wrapping_sub(Kind::Text as u8);
    let (kind, text) =
        KINDS.get(usize::from(mark)).map_or((Kind::Text, cell), |&kind| (kind, &cell[1..]));
    Some((kind, str::from_utf8(text).ok()?))
}

impl Store for Cells {
    fn store(&self) -> Record {
        Record::default().with_array("bytes", &self.bytes)
    }

    fn restore(record: &Record) -> Result<Self> {
        // A copy, so that reading cells cannot fail if the file is overwritten later.
        let bytes = Array::from(record.array::<u8>("bytes")?.all()?.to_vec());
        let cells = Self { len: memchr::memchr_iter(END, bytes.verified()).count(), bytes };
        let valid = cells.encoded().all(|cell| cell.is_empty() || decode(cell).is_some());
        if valid { Ok(cells) } else { Err(Record::invalid("cells")) }
    }
}

/// Builds [`Cells`] under a job's memory budget.
pub struct CellsWriter {
    bytes: Buffer<u8>,
    staged: Vec<u8>,
    len: usize,
}

impl CellsWriter {
    pub fn new(job: &Job) -> Self {
        Self { bytes: job.buffer(Access::Sequential), staged: Vec::new(), len: 0 }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.len
    }

    /// Adds untyped text from a file. Empty text is a missing value.
    #[inline(always)]
    pub fn push_written(&mut self, text: &str) -> Result<()> {
        self.push_encoded(text.as_bytes())
    }

    #[inline]
    pub fn push(&mut self, value: Value) -> Result<()> {
        let Some((kind, text)) = value else { return self.push_written("") };
        if kind != Kind::Text || text.is_empty() {
            self.staged.push(kind as u8);
        }
        self.push_written(text)
    }

    #[inline(always)]
    pub(super) fn push_encoded(&mut self, cell: &[u8]) -> Result<()> {
        let start = self.staged.len();
        if cell.len() < SHORT {
            self.staged.extend_from_slice(&[END; SHORT]);
            copy_short(cell, &mut self.staged[start..start + cell.len()]);
            self.staged.truncate(start + cell.len() + 1);
        } else {
            self.staged.extend_from_slice(cell);
            self.staged.push(END);
        }
        self.len += 1;
        if start >= STAGED { self.flush() } else { Ok(()) }
    }

    #[inline(never)]
    fn flush(&mut self) -> Result<()> {
        self.bytes.extend(&self.staged).map(|()| self.staged.clear())
    }

    pub fn finish(mut self) -> Result<Cells> {
        self.flush()?;
        Ok(Cells { bytes: self.bytes.into(), len: self.len })
    }
}

/// Copies under [`SHORT`] bytes as two pieces that may overlap. A call of `memcpy` takes longer.
#[inline(always)]
fn copy_short(from: &[u8], to: &mut [u8]) {
    #[inline(always)]
    fn ends<const N: usize>(from: &[u8], to: &mut [u8]) {
        let last = from.len() - N;
        to[..N].copy_from_slice(&from[..N]);
        to[last..last + N].copy_from_slice(&from[last..last + N]);
    }
    match from.len() {
        8.. => ends::<8>(from, to),
        4.. => ends::<4>(from, to),
        2.. => ends::<2>(from, to),
        1 => ends::<1>(from, to),
        0 => {}
    }
}
