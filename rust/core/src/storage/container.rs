//! The file format: a safetensors file with a version and checksums. See docs/file-format.md.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use safetensors::tensor::{Metadata, TensorInfo};
use safetensors::{Dtype, SafeTensors};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::array::BLOCK;
use super::atomic::{begin_sync, replace, sync};
use super::mapping::Mapping;
use super::record::Origin;
use super::{Array, Record};
use crate::runtime::{Job, chunks};
use crate::{Error, Result, ensure};

const VERSION: u64 = 2;
/// The only metadata key: several would be written in no fixed order.
const KEY: &str = "lexspace";
/// The first tensor: the header's checksum, then those of each later tensor's blocks.
const CHECKSUMS: &str = "checksums";

const _: () = assert!(cfg!(target_endian = "little"), "files are mapped as they are");

impl Record {
    /// Replaces the file at `path`, or leaves it as it was.
    pub fn save(&self, path: &Path, job: &Job) -> Result<()> {
        Self::save_all(&[(self, path, path)], job)
    }

    /// Saves each record at its path, with the permissions of a second file if that exists.
    ///
    /// They are written side by side, so that one is copied while another waits for the disk.
    pub fn save_all(files: &[(&Self, &Path, &Path)], job: &Job) -> Result<()> {
        job.begin("saving", files.iter().map(|(record, ..)| record.blocks() as u64).sum());
        job.each(files, |(record, path, like)| record.save_like(path, like, job))
    }

    fn blocks(&self) -> usize {
        self.arrays.values().map(|(_, bytes)| bytes.len().div_ceil(BLOCK)).sum()
    }

    fn save_like(&self, path: &Path, like: &Path, job: &Job) -> Result<()> {
        let failed = Error::io("write", path.display());
        let written = |file: &File, blocks: usize| {
            if blocks.is_multiple_of(32) {
                begin_sync(file);
            }
            // A sync cannot be interrupted, so none is left with much to do.
            if blocks.is_multiple_of(1024) { sync(file) } else { Ok(()) }
        };
        replace(path, like, true, |file| {
            self.write(&mut &*file, failed, |blocks| written(file, blocks), job)
        })
    }

    /// [`save`](Self::save) for a file that is checked with [`verify`](Self::verify) after a crash.
    pub fn save_unsynced(&self, path: &Path, job: &Job) -> Result<()> {
        replace(path, path, false, |file| {
            self.write(file, Error::io("write", path.display()), |_| Ok(()), job)
        })
    }

    /// Checks every checksum now.
    pub fn verify(&self, job: &Job) -> Result<()> {
        self.arrays.values().try_for_each(|(_, bytes)| bytes.load(job).map(drop))
    }

    pub fn to_bytes(&self, job: &Job) -> Result<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        self.write(&mut bytes, Error::io("write", "to memory"), |_| Ok(()), job)?;
        Ok(bytes.into_inner())
    }

    /// Maps a file. Its header and length are checked now, its arrays on first use.
    pub fn open(path: &Path) -> Result<Self> {
        let file = Arc::new(Mapping::open(path).map_err(Error::io("open", path.display()))?);
        let bytes = Array::owned_by(file.clone(), |file| &file.bytes);
        Self::parse(&bytes, path.display().to_string().into(), Some(&file))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut aligned = vec![0_u64; bytes.len().div_ceil(8)];
        bytemuck::cast_slice_mut(&mut aligned)[..bytes.len()].copy_from_slice(bytes);
        let file = Array::owned_by(aligned, |all| &bytemuck::cast_slice(all)[..bytes.len()]);
        Self::parse(&file, "the pickle".into(), None)
    }

    fn write(
        &self,
        out: &mut (impl Write + Seek),
        failed: impl Fn(io::Error) -> Error,
        after_block: impl Fn(usize) -> io::Result<()>,
        job: &Job,
    ) -> Result<()> {
        // The format allows no gaps, so the widest types go first to keep every array aligned.
        let mut arrays: Vec<_> = self.arrays.iter().collect();
        arrays.sort_by_key(|(_, (dtype, _))| std::cmp::Reverse(dtype.bitsize()));
        let blocks = self.blocks();
        let sizes =
            arrays.iter().map(|(name, (dtype, bytes))| (name.as_str(), *dtype, bytes.len()));
        let header =
            self.header([(CHECKSUMS, Dtype::U64, 8 * (1 + blocks))].into_iter().chain(sizes));

        let mut sums = vec![xxh3_64(&header)];
        out.seek(SeekFrom::Start((header.len() + 8 * (1 + blocks)) as u64)).map_err(&failed)?;
        for (_, (_, bytes)) in arrays {
            for block in chunks(0..bytes.len(), BLOCK) {
                job.check()?;
                let block = bytes.get(block)?;
                sums.push(xxh3_64(block));
                out.write_all(block).map_err(&failed)?;
                job.advance(1);
                after_block(sums.len()).map_err(&failed)?;
            }
        }
        out.rewind().map_err(&failed)?;
        out.write_all(&[&header, bytemuck::cast_slice(&sums)].concat()).map_err(&failed)
    }

    /// The length prefix and the JSON header for tensors of these names, types and sizes in bytes.
    fn header<'a>(&self, tensors: impl Iterator<Item = (&'a str, Dtype, usize)>) -> Vec<u8> {
        let mut end = 0;
        let tensors = tensors.map(|(name, dtype, bytes)| {
            end += bytes;
            let shape = vec![bytes * 8 / dtype.bitsize()];
            (name.to_owned(), TensorInfo { dtype, shape, data_offsets: (end - bytes, end) })
        });
        let own = json!({"version": VERSION, "values": self.values}).to_string();
        let metadata = Metadata::new(Some(HashMap::from([(KEY.into(), own)])), tensors.collect());
        let mut json =
            serde_json::to_vec(&metadata.expect("tensors are contiguous")).expect("JSON");
        json.resize(json.len().next_multiple_of(8), b' ');
        [&(json.len() as u64).to_le_bytes()[..], &json].concat()
    }

    fn parse(file: &Array<u8>, source: Arc<str>, mapping: Option<&Arc<Mapping>>) -> Result<Self> {
        let damaged = || {
            Error::Damaged(format!(
                "{source} is not a lexspace file, or it is damaged or cut short: \
                 restore it or build it again"
            ))
        };
        let bytes = file.verified();
        // A saved file begins with its header's length, whose high bytes are 0. Text has no zeros.
        ensure!(
            bytes.get(..8).is_none_or(|length| length.contains(&0)),
            Damaged,
            "{source} is not a lexspace file: if it is a text, read it or build a model of it first"
        );
        let (length, metadata) = SafeTensors::read_metadata(bytes).map_err(|_| damaged())?;
        let own = metadata.metadata().as_ref().and_then(|all| all.get(KEY)).ok_or_else(damaged)?;
        let mut own: Value = serde_json::from_str(own).map_err(|_| damaged())?;
        let version = own["version"].as_u64().ok_or_else(damaged)?;
        ensure!(
            version <= VERSION,
            Damaged,
            "{source} has format version {version}, which is newer than this lexspace reads \
             ({VERSION}): upgrade lexspace"
        );

        let start = 8 + length;
        let span = |info: &TensorInfo| start + info.data_offsets.0..start + info.data_offsets.1;
        let sums = &bytes[span(metadata.info(CHECKSUMS).ok_or_else(damaged)?)];
        let path = mapping.map(|file| file.path.clone());
        let origin = Some(Origin { path, version, fingerprint: xxh3_64(sums) });
        let mut sums: &[u64] = bytemuck::try_cast_slice(sums).map_err(|_| damaged())?;
        if sums.split_off_first() != Some(&xxh3_64(&bytes[..start])) {
            return Err(damaged());
        }
        let mut arrays = BTreeMap::new();
        for name in metadata.offset_keys().into_iter().filter(|name| name != CHECKSUMS) {
            let info = metadata.info(&name).expect("a listed tensor");
            let own_sums =
                sums.split_off(..span(info).len().div_ceil(BLOCK)).ok_or_else(damaged)?;
            arrays.insert(
                name,
                (info.dtype, file.checked_part(span(info), own_sums, &source, mapping)),
            );
        }
        let values = serde_json::from_value(own["values"].take()).map_err(|_| damaged())?;
        Ok(Self { values, arrays, origin })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_changed_byte_is_noticed() {
        let record = Record::default().with_array("a", &Array::from(vec![1_u32, 2, 3]));
        let bytes = record.with_value("b", &7).to_bytes(&Job::default()).unwrap();
        let read = |bytes: &[u8]| -> Result<(Vec<u32>, u8)> {
            let record = Record::from_bytes(bytes)?;
            Ok((record.array("a")?.all()?.to_vec(), record.value("b")?))
        };
        assert_eq!(read(&bytes).unwrap(), (vec![1, 2, 3], 7));
        for place in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[place] ^= 1;
            assert!(matches!(read(&changed), Err(Error::Damaged(_))), "byte {place}");
            assert!(matches!(read(&bytes[..place]), Err(Error::Damaged(_))), "length {place}");
        }
    }
}
