//! One thread's part in reading: a batch of text becomes tokens with the thread's own ids.
//!
//! A cache maps chunks to their tokens, so that a common chunk is segmented once. A chunk that is
//! not in the cache gets new ids, and their strings travel with the piece, for the assembler to
//! match with the corpus's types. So the cache can be small and forget, with no effect on results.

use std::borrow::Cow;
use std::hint::select_unpredictable;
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
/// Chunks are looked up in groups of this size.
const GROUP: usize = 1 << 9;
/// The bit, never set in an id, which says that a chunk is not just one known token.
const IRREGULAR: u32 = 1 << 30;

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
    /// The first has the [`IRREGULAR`] bit, unless it is the only one.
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
            tokens: Vec::with_capacity(self.spans.starts.len() + STEP),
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
        let (mut starts, mut group) = (starts.iter().copied(), Group::zeroed());
        let mut tokens = std::mem::take(&mut piece.tokens);
        let mut irregular = Vec::new();
        for (begins, ends) in self.spans.starts.chunks(GROUP).zip(self.spans.ends.chunks(GROUP)) {
            group.hash(text, begins, ends, cache);
            group.probe(begins.len(), cache);
            let found = &group.tokens[..begins.len()];
            cpu::list_matches(found, |token| token & IRREGULAR != 0, &mut irregular);
            let mut done = 0;
            for index in irregular.iter().map(|&index| index as usize) {
                group.copy_tokens(done..index, &mut tokens);
                done = index + 1;
                let (key, first) = (group.keys[index], tokens.len());
                let slot = &mut cache[group.places[index] as usize];
                if slot.key != key {
                    let chunk = &text[begins[index] as usize..ends[index] as usize];
                    *slot = self.learn(key, chunk, &mut tokens, piece);
                } else if slot.count < NEXT_START {
                    tokens.extend_from_slice(&slot.tokens);
                    tokens.truncate(first + slot.count as usize);
                }
                match (slot.count, tokens.get_mut(first)) {
                    (LINE_END, _) => piece.marks.push((first, None)),
                    (NEXT_START, _) => piece.marks.push((first, starts.next())),
                    (_, Some(token)) => *token = *token & !IRREGULAR | group.tokens[index] & SPACED,
                    (_, None) => (),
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
        let mut slot = Slot { key, tokens: [IRREGULAR; 3], count: 0 };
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
                    [a, b] => (slot.tokens, slot.count) = ([a | IRREGULAR, b, 0], 2),
                    [a, b, c] => (slot.tokens, slot.count) = ([a | IRREGULAR, b, c], 3),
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
    /// Each chunk's slot.
    places: [u32; GROUP],
    /// Each chunk's token or [`IRREGULAR`], with the [`SPACED`] bit. The rest is slack.
    tokens: [u32; GROUP + STEP],
}

const STEP: usize = 32;

impl Group {
    #[inline(never)]
    fn hash(&mut self, text: &[u8], begins: &[u32], ends: &[u32], cache: &[Slot]) {
        const AFTER: [u32; 256] = {
            let (mut bits, mut byte) = ([0; 256], 1);
            while byte <= b' ' {
                bits[byte as usize] = SPACED;
                byte += 1;
            }
            bits
        };
        let (hash, mask) = (Key::hasher(), cache.len() - 1);
        for index in 0..begins.len().min(ends.len()).min(GROUP) {
            let (begin, end) = (begins[index] as usize, ends[index] as usize);
            let key = Key::within(text, begin, end);
            let place = hash(key) & mask;
            cpu::prefetch(cache, place);
            (self.keys[index], self.places[index]) = (key, place as u32);
            self.tokens[index] = AFTER[usize::from(text[begin - 1])];
        }
    }

    #[inline(never)]
    fn probe(&mut self, count: usize, cache: &[Slot]) {
        for index in 0..count.min(GROUP) {
            let slot = &cache[self.places[index] as usize];
            let is_known = slot.key.difference(self.keys[index]) == 0;
            self.tokens[index] |= select_unpredictable(is_known, slot.tokens[0], IRREGULAR);
        }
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
