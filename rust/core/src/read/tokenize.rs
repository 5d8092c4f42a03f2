//! One thread's part in reading: a batch of text becomes tokens.
//!
//! A cache maps chunks to their tokens, so that a common chunk is segmented once. A chunk that is
//! not in the cache gets new ids of the thread's own, and their strings travel with the piece, for
//! the assembler to match with the corpus's types. Once it has, the types take the ids' place in the
//! cache, so few tokens need translating. The cache can be small and forget, with no effect on results.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use bytemuck::{Pod, Zeroable};

use super::batch::{Batch, MAX_TOKEN, START, Spans, Start};
use super::{Material, scan, segment};
use crate::corpus::{SPACED, type_of};
use crate::runtime::{Access, Buffer, Job, cpu};
use crate::words::{Key, MAX_DISTINCT, without_markup};
use crate::{Error, Result};

const MAX_SLOTS: usize = 1 << 18;
/// After this many ids a thread starts again from 0, which bounds the assembler's tables.
const MAX_IDS: u32 = 1 << 20;
/// Chunks are looked up in groups of this size.
const GROUP: usize = 1 << 9;
/// The bit of a token that has one of a thread's own ids, and not yet a type.
pub const OWN: u32 = MAX_DISTINCT as u32;
/// Marks that stand in a token's place. They have the [`OWN`] bit and are higher than any own id, so
/// [`translated`] leaves them alone.
const NO_TOKEN: u32 = !SPACED;
const LINE_END: u32 = NO_TOKEN - 1;
const NEXT_START: u32 = NO_TOKEN - 2;

/// The type of each of a thread's own ids, as far as the assembler has come.
pub type Translation = Arc<Mutex<Vec<u32>>>;

/// The token with its type, if it has an id that is in `types`.
#[inline(always)]
pub fn translated(token: u32, types: &[u32]) -> u32 {
    // A token that has its type already gains the bit, which puts it past the end of `types`.
    types.get(type_of(token ^ OWN)).map_or(token, |id| id | token & SPACED)
}

/// A tokenised batch.
pub struct Piece {
    pub translation: Translation,
    pub tokens: Vec<u32>,
    pub heads: Vec<i32>,
    /// For each line end or start: the number of tokens before it, and the start if it is one.
    pub marks: Vec<(usize, Option<Start>)>,
    /// The strings of the ids from `first_new` on: back to back, and where each ends.
    first_new: u32,
    pub new_text: String,
    pub new_ends: Vec<usize>,
}

impl Piece {
    fn next_id(&self) -> u32 {
        self.first_new + self.new_ends.len() as u32
    }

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
    /// The chunk's token, if it has just one. Otherwise `NO_TOKEN`, and then two or three tokens, or
    /// `LINE_END` or `NEXT_START`.
    tokens: [u32; 4],
}

pub struct Tokenizer {
    material: Material,
    /// Slots, from the first place at which none would span two cache lines.
    cache: Option<Buffer<u8>>,
    next_id: u32,
    translation: Translation,
    /// The slots that may still have own ids, oldest first, each with the next id that was free then.
    untranslated: VecDeque<(u32, u32)>,
    spans: Spans,
}

impl Tokenizer {
    pub fn new(material: Material) -> Self {
        let (translation, untranslated, spans) = Default::default();
        Self { material, cache: None, next_id: 0, translation, untranslated, spans }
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
                (self.next_id, self.translation, self.untranslated) = Default::default();
                let slots = text.len().next_power_of_two().min(MAX_SLOTS);
                job.zeros(Access::Random, (slots + 1) * size_of::<Slot>() - 1)?
            }
        };
        let mut piece = Piece {
            translation: self.translation.clone(),
            tokens: Vec::with_capacity(self.spans.starts.len() + STEP),
            heads,
            marks: Vec::with_capacity(text.len() / 64),
            first_new: self.next_id,
            new_text: String::with_capacity(text.len() / 8),
            new_ends: Vec::with_capacity(text.len() / 64),
        };
        let slots = bytemuck::pod_align_to_mut(&mut cache).1;
        self.translate(slots);
        self.look_up(&text, &starts, slots, &mut piece);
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
        self.next_id = piece.next_id();
        self.cache = Some(cache);
        Ok(piece)
    }

    /// Puts the types that have been found into the cache, unless the assembler is just adding more.
    fn translate(&mut self, cache: &mut [Slot]) {
        let Ok(types) = self.translation.try_lock() else { return };
        let ready = self.untranslated.partition_point(|&(_, end)| end as usize <= types.len());
        self.untranslated
            .range(..ready)
            .for_each(|&(place, _)| cpu::prefetch(cache, place as usize));
        for (place, _) in self.untranslated.drain(..ready) {
            let tokens = &mut cache[place as usize].tokens;
            *tokens = tokens.map(|token| translated(token, &types));
        }
    }

    fn look_up(&mut self, text: &[u8], starts: &[Start], cache: &mut [Slot], piece: &mut Piece) {
        let (mut starts, mut group) = (starts.iter().copied(), Group::zeroed());
        let mut tokens = std::mem::take(&mut piece.tokens);
        let mut irregular = Vec::new();
        for (begins, ends) in self.spans.starts.chunks(GROUP).zip(self.spans.ends.chunks(GROUP)) {
            group.hash(text, begins, ends, cache);
            group.probe(begins.len(), cache);
            // Most chunks are one cached token. The others are dealt with singly, in their order.
            let found = &group.tokens[..begins.len()];
            cpu::list_matches(found, |token| token & !SPACED == NO_TOKEN, &mut irregular);
            let mut done = 0;
            for index in irregular.iter().map(|&index| index as usize) {
                group.copy_tokens(done..index, &mut tokens);
                done = index + 1;
                let (key, first) = (group.keys[index], tokens.len());
                let place = group.places[index];
                let slot = &mut cache[place as usize];
                if slot.key != key {
                    let chunk = &text[begins[index] as usize..ends[index] as usize];
                    *slot = self.learn(key, chunk, &mut tokens, piece);
                    self.untranslated.push_back((place, piece.next_id()));
                } else {
                    match slot.tokens {
                        [NO_TOKEN, LINE_END | NEXT_START, ..] => (),
                        [NO_TOKEN, a, b, c] => {
                            tokens.extend([a, b, c]);
                            tokens.truncate(first + 2 + usize::from(c != NO_TOKEN));
                        }
                        [only, ..] => tokens.push(only),
                    }
                }
                match (slot.tokens[1], tokens.get_mut(first)) {
                    (LINE_END, _) => piece.marks.push((first, None)),
                    (NEXT_START, _) => piece.marks.push((first, starts.next())),
                    (_, Some(token)) => *token |= group.tokens[index] & SPACED,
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
        let mut slot = Slot { key, tokens: [NO_TOKEN; 4] };
        match chunk {
            [START] => slot.tokens[1] = NEXT_START,
            [b'\n' | b'\r'] if is_text => slot.tokens[1] = LINE_END,
            _ => {
                let first = tokens.len();
                let chunk = as_text(chunk);
                segment::split(self.material, chunk, |token, spaced| {
                    let id = OWN | piece.next_id();
                    tokens.push(if spaced { id | SPACED } else { id });
                    piece.new_text.push_str(token);
                    piece.new_ends.push(piece.new_text.len());
                });
                match tokens[first..] {
                    [only] => slot.tokens[0] = only,
                    [a, b] => slot.tokens = [NO_TOKEN, a, b, NO_TOKEN],
                    [a, b, c] => slot.tokens = [NO_TOKEN, a, b, c],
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
    /// Each chunk's only token or [`NO_TOKEN`], with the [`SPACED`] bit. A last [`STEP`] may overrun.
    tokens: [u32; GROUP + STEP],
}

/// How many tokens [`Group::copy_tokens`] always copies.
const STEP: usize = 32;

impl Group {
    /// Finds each chunk's key, its slot, which is prefetched, and whether white space is before it.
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

    /// Takes each chunk's token from its slot, if the slot is that chunk's.
    #[inline(never)]
    fn probe(&mut self, count: usize, cache: &[Slot]) {
        for index in 0..count.min(GROUP) {
            let slot = &cache[self.places[index] as usize];
            let is_known = slot.key.difference(self.keys[index]) == 0;
            self.tokens[index] |= select_unpredictable(is_known, slot.tokens[0], NO_TOKEN);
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
