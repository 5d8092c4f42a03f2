//! Compressed arrays, whole or in pages.

use std::cell::RefCell;

use bytemuck::Pod;
use zstd::bulk::Compressor;

use crate::Result;
use crate::runtime::{Access, Buffer, Job};
use crate::storage::{Array, Record, Store};

/// Page `i` is the Zstandard frame at `bounds[i]..bounds[i + 1]`.
pub struct Pages {
    bounds: Array<u64>,
    bytes: Array<u8>,
}

pub struct PagesWriter {
    bounds: Buffer<u64>,
    bytes: Buffer<u8>,
}

/// A Zstandard frame of all the items' first bytes, then their second bytes and so on, which puts
/// like with like.
pub fn compress<T: Pod>(items: &[T]) -> Vec<u8> {
    thread_local! {
        /// Setting one up takes a third as long as compressing a page.
        static COMPRESSOR: RefCell<Compressor<'static>> =
            Compressor::new(1).expect("1 is a level").into();
    }
    let mut planes = Vec::with_capacity(size_of_val(items));
    for byte in 0..size_of::<T>() {
        planes.extend(items.iter().map(|item| bytemuck::bytes_of(item)[byte]));
    }
    COMPRESSOR.with_borrow_mut(|own| own.compress(&planes)).expect("any bytes can be compressed")
}

pub fn expand<T: Pod>(frame: &[u8]) -> Result<Vec<T>> {
    let planes = zstd::decode_all(frame).map_err(|_| Record::invalid("compressed"))?;
    let count = planes.len() / size_of::<T>();
    let gather = |place: usize| {
        let mut item = T::zeroed();
        for (plane, byte) in bytemuck::bytes_of_mut(&mut item).iter_mut().enumerate() {
            *byte = planes[plane * count + place];
        }
        item
    };
    Ok((0..count).map(gather).collect())
}

impl PagesWriter {
    pub fn new(job: &Job) -> Result<Self> {
        Ok(Self {
            bounds: job.zeros(Access::Sequential, 1)?,
            bytes: job.buffer(Access::Sequential),
        })
    }

    /// Adds what [`compress`] gave.
    pub fn push(&mut self, page: &[u8]) -> Result<()> {
        self.bytes.extend(page)?;
        self.bounds.push(self.bytes.len() as u64)
    }

    pub fn finish(self) -> Pages {
        Pages { bounds: self.bounds.into(), bytes: self.bytes.into() }
    }
}

impl Pages {
    pub fn len(&self) -> usize {
        self.bounds.len().saturating_sub(1)
    }

    pub fn get<T: Pod>(&self, page: usize) -> Result<Vec<T>> {
        let bounds = self.bounds.get(page..page + 2)?;
        expand(self.bytes.get(bounds[0] as usize..bounds[1] as usize)?)
    }
}

impl Store for Pages {
    fn store(&self) -> Record {
        Record::default().with_array("bounds", &self.bounds).with_array("bytes", &self.bytes)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self { bounds: record.array("bounds")?, bytes: record.array("bytes")? })
    }
}
