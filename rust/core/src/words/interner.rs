//! Numbering distinct strings in order of first appearance.
//!
//! With a large vocabulary the cost is cache misses. So a slot holds the string's key itself, which
//! makes a look-up one miss, and callers prefetch the slots of the strings that come next.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::runtime::{Access, Buffer, Job, cpu};
use crate::storage::{Strings, StringsWriter};
use crate::{Result, ensure};

/// The most distinct tokens, words or contexts.
pub const MAX_DISTINCT: usize = 1 << 30;

/// Random for each process, so that no text is reliably slow.
static SEEDS: LazyLock<[u64; 2]> = LazyLock::new(|| {
    let random = || RandomState::new().build_hasher().finish();
    [random(), random()]
});

/// Sixteen bytes that identify a string, never all zero.
///
/// Up to 15 bytes are held as they are and filled up with 0xFF, which UTF-8 never has. A longer
/// string is held as 120 bits of its hash, which collide less often than hardware fails.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Key(u64, u64);

impl Key {
    pub const NONE: Self = Self(0, 0);

    #[inline]
    pub fn new(text: &[u8]) -> Self {
        if text.len() > 15 {
            let hash = xxh3_128_with_seed(text, SEEDS[0]);
            return Self(hash as u64, (hash >> 72) as u64 | 1 << 56);
        }
        // Overlapping reads, since copying into a padded array would stall the load that follows.
        let len = text.len();
        let bytes = if let (Some(&first), Some(&last)) = (text.first_chunk(), text.last_chunk()) {
            u128::from(u64::from_le_bytes(first))
                | u128::from(u64::from_le_bytes(last)) << (8 * (len - 8))
        } else if let (Some(&first), Some(&last)) = (text.first_chunk(), text.last_chunk()) {
            (u64::from(u32::from_le_bytes(first))
                | u64::from(u32::from_le_bytes(last)) << (8 * (len - 4)))
                .into()
        } else {
            text.iter().rfold(0, |bytes, &byte| bytes << 8 | u128::from(byte))
        };
        Self::short(&bytes.to_le_bytes(), len)
    }

    /// The key of `text[start..end]`: quicker, since it may read on past `end`.
    #[inline(always)]
    pub fn within(text: &[u8], start: usize, end: usize) -> Self {
        match text[start..].first_chunk() {
            Some(bytes) if end - start < 16 => Self::short(bytes, end - start),
            _ => Self::new(&text[start..end]),
        }
    }

    #[inline(always)]
    fn short(bytes: &[u8; 16], len: usize) -> Self {
        const FILLINGS: [u128; 16] = {
            let (mut fillings, mut len) = ([0; 16], 0);
            while len < 16 {
                fillings[len] = u128::MAX << (8 * len);
                len += 1;
            }
            fillings
        };
        let filled = u128::from_le_bytes(*bytes) | FILLINGS[len];
        Self(filled as u64, (filled >> 64) as u64)
    }

    /// 0 only for equal keys. Unlike `==`, it never branches.
    #[inline(always)]
    pub fn difference(self, other: Self) -> u64 {
        (self.0 ^ other.0) | (self.1 ^ other.1)
    }

    /// A function from keys to well-mixed hashes.
    #[inline]
    pub fn hasher() -> impl Fn(Self) -> usize + Copy {
        let [a, b] = *SEEDS;
        move |key| {
            let product = u128::from(key.0 ^ a) * u128::from(key.1 ^ b);
            let folded = product as u64 ^ (product >> 64) as u64;
            (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    key: Key,
    id: u32,
}

pub struct Interner<'j> {
    /// Open addressing over a power of two, at most two thirds full.
    slots: Buffer<Slot>,
    strings: StringsWriter,
    job: &'j Job,
}

impl<'j> Interner<'j> {
    /// An interner with room for `expected` strings before it grows.
    pub fn new(expected: usize, job: &'j Job) -> Result<Self> {
        let slots = job.zeros(Access::Random, (expected * 3 / 2 + 64).next_power_of_two())?;
        Ok(Self { slots, strings: StringsWriter::new(job)?, job })
    }

    /// How many distinct strings there are so far.
    pub fn count(&self) -> usize {
        self.strings.count()
    }

    pub fn find(&self, text: &str) -> Option<u32> {
        let slot = self.slots[place(&self.slots, Key::new(text.as_bytes()))];
        (slot.key != Key::NONE).then_some(slot.id)
    }

    pub fn intern(&mut self, text: &str) -> Result<u32> {
        self.intern_keyed(Key::new(text.as_bytes()), text)
    }

    /// Interns `count` strings, faster than one by one, and appends their ids to `ids`.
    pub fn intern_all<'t>(
        &mut self,
        count: usize,
        text: impl Fn(usize) -> &'t str,
        ids: &mut Vec<u32>,
    ) -> Result<()> {
        const GROUP: usize = 256;
        let (hash, mut keys) = (Key::hasher(), [Key::NONE; GROUP]);
        for group in crate::runtime::chunks(0..count, GROUP) {
            for (key, index) in keys.iter_mut().zip(group.clone()) {
                *key = Key::new(text(index).as_bytes());
                // A search often runs on into the next cache line.
                let place = hash(*key) & (self.slots.len() - 1);
                cpu::prefetch(&self.slots, place);
                cpu::prefetch(&self.slots, place + 3);
            }
            for (&key, index) in keys.iter().zip(group) {
                ids.push(self.intern_keyed(key, text(index))?);
            }
        }
        Ok(())
    }

    /// Interns a list of any length, and returns the ids.
    pub fn intern_list(&mut self, list: &Strings) -> Result<Buffer<u32>> {
        let (mut all, mut ids) = (self.job.buffer(Access::Random), Vec::new());
        for run in crate::runtime::chunks(0..list.len(), 1 << 16) {
            self.job.check()?;
            ids.clear();
            self.intern_all(run.len(), |index| list.get(run.start + index), &mut ids)?;
            all.extend(&ids)?;
        }
        Ok(all)
    }

    pub fn finish(self) -> Strings {
        self.strings.finish()
    }

    #[inline]
    fn intern_keyed(&mut self, key: Key, text: &str) -> Result<u32> {
        let slots = &mut *self.slots;
        let slot = &mut slots[place(slots, key)];
        if slot.key == key {
            return Ok(slot.id);
        }
        let id = self.strings.count();
        ensure!(
            id < MAX_DISTINCT,
            Limit,
            "there are more than {MAX_DISTINCT} distinct tokens, the limit"
        );
        *slot = Slot { key, id: id as u32 };
        self.strings.push(text)?;
        if id * 3 > self.slots.len() * 2 {
            self.grow()?;
        }
        Ok(id as u32)
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let factor = if self.slots.len() < 1 << 20 { 4 } else { 2 };
        let mut larger = self.job.zeros(Access::Random, self.slots.len() * factor)?;
        for piece in self.slots.chunks(1 << 20) {
            self.job.check()?;
            let larger = &mut *larger;
            for slot in piece.iter().filter(|slot| slot.key != Key::NONE) {
                larger[place(larger, slot.key)] = *slot;
            }
        }
        self.slots = larger;
        Ok(())
    }
}

/// The slot that holds `key`, or the empty one where it belongs.
#[inline]
fn place(slots: &[Slot], key: Key) -> usize {
    let mask = slots.len() - 1;
    let mut place = Key::hasher()(key) & mask;
    while slots[place].key != key && slots[place].key != Key::NONE {
        place = (place + 1) & mask;
    }
    place
}
