//! One thread's part in reading: a batch of text becomes tokens with the thread's own ids.
//!
//! A cache maps chunks to their tokens, so that a common chunk is segmented once. A chunk that is
//! not in the cache gets new ids, and their strings travel with the piece, for the assembler to
//! match with the corpus's types. So the cache can be small and forget, with no effect on results.

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::batch::{Batch, MAX_TOKEN, START, Spans, Start};
use super::{Material, scan, segment};
use crate::corpus::SPACED;
use crate::runtime::{Access, Buffer, Job, cpu};
use crate::words::{Key, without_markup};
use crate::{Error, Result};

const MAX_SLOTS: usize = 1 << 18;
/// After this many ids a thread starts again from 0, which bounds the assembler's tables.
const MAX_IDS: u32 = 1 << 20;
/// Chunks are hashed and prefetched in groups of this size.
const GROUP: usize = 64;

/// A tokenised batch.
pub struct Piece {
    pub worker: usize,
    pub tokens: Vec<u32>,
    pub heads: Vec<i32>,
    /// For each line end or start: the number of tokens before it, and the start if it is one.
    pub marks: Vec<(usize, Option<Start>)>,
    /// The strings of the ids from `first_new` on: back to back, and where each ends.
    pub first_new: u32,
    pub new_text: String,
    pub new_ends: Vec<usize>,
}

impl Piece {
    /// The string of the id `first_new + index`.
    #[inline]
    pub fn new_type(&self, index: usize) -> &str {
        &self.new_text
            [index.checked_sub(1).map_or(0, |last| self.new_ends[last])..self.new_ends[index]]
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Slot {
    key: Key,
    tokens: [u32; 3],
    /// How many of `tokens` are in use, or `LINE_END` or `NEXT_START`.
    count: u32,
}

const LINE_END: u32 = u32::MAX;
const NEXT_START: u32 = u32::MAX - 1;

pub struct Tokenizer {
    worker: usize,
    material: Material,
    /// Slots, from the first place at which none would span two cache lines.
    cache: Option<Buffer<u8>>,
    next_id: u32,
    spans: Spans,
}

impl Tokenizer {
    pub fn new(worker: usize, material: Material) -> Self {
        Self { worker, material, cache: None, next_id: 0, spans: Spans::default() }
    }

    pub fn tokenize(&mut self, batch: Batch, job: &Job) -> Result<Piece> {
        let Batch { mut text, starts, spans, heads, file } = batch;
        match self.material {
            Material::Unicode => {
                if let Cow::Owned(plain) = without_markup(&text) {
                    text = plain;
                }
                scan::chunks(&mut text, true, &mut self.spans);
            }
            Material::Whitespace => scan::chunks(&mut text, false, &mut self.spans),
            Material::Tokens | Material::Annotated => self.spans = spans,
        }
        let mut cache = match self.cache.take().filter(|_| self.next_id < MAX_IDS) {
            Some(cache) => cache,
            None => {
                self.next_id = 0;
                let slots = text.len().next_power_of_two().min(MAX_SLOTS);
                job.zeros(Access::Random, (slots + 1) * size_of::<Slot>() - 1)?
            }
        };
        let mut piece = Piece {
            worker: self.worker,
            tokens: Vec::with_capacity(self.spans.starts.len() + GROUP),
            heads,
            marks: Vec::new(),
            first_new: self.next_id,
            new_text: String::new(),
            new_ends: Vec::new(),
        };
        self.look_up(&text, &starts, bytemuck::pod_align_to_mut(&mut cache).1, &mut piece);
        if piece.new_text.len() > MAX_TOKEN
            && let Some(long) = (0..piece.new_ends.len())
                .map(|index| piece.new_type(index))
                .find(|token| token.len() > MAX_TOKEN)
        {
            let start: String = long.chars().take(20).collect();
            let place = if file.is_empty() { file } else { format!("{file}: ") };
            return Err(Error::Limit(format!(
                "{place}the token that begins {start:?} is longer than 1MB, the limit: is this text?"
            )));
        }
        self.next_id += piece.new_ends.len() as u32;
        self.cache = Some(cache);
        Ok(piece)
    }

    fn look_up(&self, text: &[u8], starts: &[Start], cache: &mut [Slot], piece: &mut Piece) {
        let (mut starts, mut groups) = (starts.iter().copied(), [Group::zeroed(); 2]);
        let [mut group, mut next] = groups.each_mut();
        let mut tokens = std::mem::take(&mut piece.tokens);
        let spans = self.spans.starts.chunks(GROUP).zip(self.spans.ends.chunks(GROUP));
        // Hashing stays one group ahead, which gives its prefetches time to arrive.
        let mut ahead = spans.clone();
        let mut hash_next = |group: &mut Group, cache: &[Slot]| {
            ahead
                .next()
                .into_iter()
                .for_each(|(begins, ends)| group.hash(text, begins, ends, cache));
        };
        hash_next(next, cache);
        for (begins, ends) in spans {
            std::mem::swap(&mut group, &mut next);
            hash_next(next, cache);
            let mut done = 0;
            for index in cpu::set_bits(group.probe(begins.len(), cache)) {
                group.copy_tokens(done..index, &mut tokens);
                done = index + 1;
                let (key, place, first) = (group.keys[index], group.places[index], tokens.len());
                let slot = &mut cache[(place & !SPACED) as usize];
                if slot.key != key {
                    let chunk = &text[begins[index] as usize..ends[index] as usize];
                    *slot = self.learn(key, chunk, &mut tokens, piece);
                } else if slot.count < NEXT_START {
                    tokens.extend_from_slice(&slot.tokens[..slot.count as usize]);
                }
                match slot.count {
                    LINE_END => piece.marks.push((first, None)),
                    NEXT_START => piece.marks.push((first, starts.next())),
                    _ => {
                        tokens.get_mut(first).into_iter().for_each(|token| *token |= place & SPACED)
                    }
                }
            }
            group.copy_tokens(done..begins.len(), &mut tokens);
        }
        piece.tokens = tokens;
    }

    /// Appends the tokens of a chunk that is not in the cache, and returns its slot.
    #[inline]
    fn learn(&self, key: Key, chunk: &[u8], tokens: &mut Vec<u32>, piece: &mut Piece) -> Slot {
        let is_text = matches!(self.material, Material::Unicode | Material::Whitespace);
        let mut slot = Slot { key, ..Slot::zeroed() };
        match chunk {
            [START] => slot.count = NEXT_START,
            [b'\n' | b'\r'] if is_text => slot.count = LINE_END,
            _ => {
                let first = tokens.len();
                let chunk = as_text(chunk);
                segment::split(self.material, chunk, |token, spaced| {
                    let id = piece.first_new + piece.new_ends.len() as u32;
                    tokens.push(if spaced { id | SPACED } else { id });
                    piece.new_text.push_str(token);
                    piece.new_ends.push(piece.new_text.len());
                });
                match tokens[first..] {
                    [a] => (slot.tokens, slot.count) = ([a, 0, 0], 1),
                    [a, b] => (slot.tokens, slot.count) = ([a, b, 0], 2),
                    [a, b, c] => (slot.tokens, slot.count) = ([a, b, c], 3),
                    _ => slot.key = Key::NONE,
                }
            }
        }
        slot
    }
}

/// Validation is slow to start, and nearly all chunks are a few ASCII letters.
#[inline]
fn as_text(chunk: &[u8]) -> &str {
    if chunk.is_ascii() {
        // SAFETY: ASCII is UTF-8.
        return unsafe { str::from_utf8_unchecked(chunk) };
    }
    str::from_utf8(chunk).expect("text is cut between characters")
}

/// Chunks that are looked up together, in loops that never branch on what they find.
#[derive(Clone, Copy, Zeroable)]
struct Group {
    keys: [Key; GROUP],
    /// Each chunk's slot, with the [`SPACED`] bit.
    places: [u32; GROUP],
    /// The token of each chunk that is in the cache and is one token. The rest is slack.
    tokens: [u32; GROUP + STEP],
}

const STEP: usize = 32;

impl Group {
    #[inline(never)]
    fn hash(&mut self, text: &[u8], begins: &[u32], ends: &[u32], cache: &[Slot]) {
        let (hash, mask) = (Key::hasher(), cache.len() - 1);
        let (spans, entries) =
            (begins.iter().zip(ends), self.keys.iter_mut().zip(&mut self.places));
        for ((&begin, &end), (key, place)) in spans.zip(entries) {
            *key = Key::within(text, begin as usize, end as usize);
            let slot = hash(*key) & mask;
            cpu::prefetch(cache, slot);
            *place = slot as u32
                | if (1..=b' ').contains(&text[begin as usize - 1]) { SPACED } else { 0 };
        }
    }

    /// Fills in `tokens`, and returns a bit for each chunk that needs more than that.
    #[inline(never)]
    fn probe(&mut self, count: usize, cache: &[Slot]) -> u64 {
        let mut others = 0;
        for index in (0..count.min(GROUP)).rev() {
            let slot = &cache[(self.places[index] & !SPACED) as usize];
            self.tokens[index] = slot.tokens[0] | self.places[index] & SPACED;
            others = others << 1
                | u64::from(slot.key.difference(self.keys[index]) | u64::from(slot.count ^ 1) != 0);
        }
        others
    }

    /// Copies in steps of a fixed size, which is quicker than a copy of an unpredictable one.
    #[inline(always)]
    fn copy_tokens(&self, run: Range<usize>, tokens: &mut Vec<u32>) {
        let end = tokens.len() + run.len();
        tokens.extend_from_slice(&self.tokens[run.start..][..STEP]);
        if run.len() > STEP {
            tokens.extend_from_slice(&self.tokens[run.start + STEP..run.end]);
        }
        tokens.truncate(end);
    }
}
