//! Finding every phrase of a list in one pass over the tokens.

use std::ops::Range;

use hashbrown::HashMap;

use super::{Occurrence, PhraseList};
use crate::corpus::{SPACED, prefetch_type, type_of};
use crate::runtime::cpu::vectorized;

const NO_PHRASE: u32 = u32::MAX;
/// Up to this many types, comparing a token with each is quicker than looking it up.
const FEW_TYPES: usize = 24;

/// A trie of the phrases, behind a filter that nearly every other position fails.
pub(super) struct Matcher<'a> {
    of_type: &'a [u32],
    /// From a node and a word to the next node, and to the phrase that ends there.
    edges: HashMap<u64, Node>,
    /// A bit for each hash of the first two words of a phrase.
    openings: Vec<u64>,
    shift: u32,
    /// Whether each word is a whole entry of the list. Empty if none is.
    alone: Vec<bool>,
    /// If the list is one phrase, the types of its first word and of its second, if they are few.
    anchors: Option<[Vec<u32>; 2]>,
}

#[derive(Clone, Copy)]
struct Node {
    /// 0 where no phrase goes on.
    id: u32,
    phrase: u32,
}

/// The key of an edge. A first word is its own node, so that a pair costs one look-up.
#[inline(always)]
fn edge(node: u32, word: u32) -> u64 {
    u64::from(node) << 32 | u64::from(word)
}

fn anchors(list: &PhraseList) -> Option<[Vec<u32>; 2]> {
    let [path] = &list.words[..] else { return None };
    let types = path.first_chunk()?.map(|word| {
        Vec::from_iter((0..).zip(&*list.of_type).filter(|&(_, &own)| own == word).map(|(id, _)| id))
    });
    Some(types).filter(|types| types.iter().all(|own| own.len() <= FEW_TYPES))
}

/// The offsets in `tokens` at which a type of the first anchors stands before one of the second.
#[inline(always)]
fn anchored(tokens: &[u32], anchors: &[Vec<u32>; 2]) -> Vec<u32> {
    const BLOCK: usize = 64;
    let (mut starts, last) = (Vec::new(), tokens.len() - 1);
    for first in (0..last).step_by(BLOCK) {
        let mut block = [0; BLOCK + 1];
        let length = BLOCK.min(last - first);
        block[..=length].copy_from_slice(&tokens[first..=first + length]);
        let mut hits = [[0_u32; BLOCK]; 2];
        for (side, hits) in hits.iter_mut().enumerate() {
            for &anchor in &anchors[side] {
                for place in 0..BLOCK {
                    hits[place] |= u32::from(block[place + side] & !SPACED == anchor);
                }
            }
        }
        let is_hit = |place: usize| hits[0][place] & hits[1][place];
        if (0..BLOCK).fold(0, |any, place| any | is_hit(place)) != 0 {
            let places = (0..length).filter(|&place| is_hit(place) != 0);
            starts.extend(places.map(|place| (first + place) as u32));
        }
    }
    starts
}

impl<'a> Matcher<'a> {
    /// Among equal phrases, only the first is ever found.
    pub fn new(list: &'a PhraseList) -> Self {
        let bits = (32 * list.words.len()).next_power_of_two().max(1 << 12);
        let mut matcher = Self {
            of_type: &list.of_type,
            edges: HashMap::with_capacity(2 * list.words.len()),
            openings: vec![0; bits / 64],
            shift: 64 - bits.ilog2(),
            alone: Vec::new(),
            anchors: anchors(list),
        };
        let words = list.words.iter().flatten().chain(&*list.of_type).max().map_or(0, |&word| word);
        let mut nodes = words;
        for (phrase, path) in (0..).zip(&list.words) {
            let (mut node, path) = match path[..] {
                [] => continue,
                [word] => {
                    matcher.alone.resize(words as usize + 1, false);
                    matcher.alone[word as usize] = true;
                    (0, &path[..])
                }
                [first, second, ..] => {
                    let bit = matcher.opening(first, second);
                    matcher.openings[bit / 64] |= 1 << (bit % 64);
                    (first, &path[1..])
                }
            };
            for (index, &word) in path.iter().enumerate() {
                let end = Node { id: 0, phrase: NO_PHRASE };
                let next = matcher.edges.entry(edge(node, word)).or_insert(end);
                if index + 1 == path.len() {
                    next.phrase = next.phrase.min(phrase);
                } else if next.id == 0 {
                    nodes += 1;
                    next.id = nodes;
                }
                node = next.id;
            }
        }
        matcher
    }

    #[inline(always)]
    fn opening(&self, first: u32, second: u32) -> usize {
        (edge(first, second).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.shift) as usize
    }

    /// The offsets in `tokens` at which a phrase may start. Picking them out costs no branch.
    fn likely_starts(&self, tokens: &[u32]) -> Vec<u32> {
        if let Some(anchors) = &self.anchors {
            return vectorized(
                #[inline(always)]
                || anchored(tokens, anchors),
            );
        }
        let (mut starts, mut count) = (vec![0; tokens.len()], 0);
        let mut first = self.of_type[type_of(tokens[0])];
        for (offset, &token) in (0_u32..).zip(&tokens[1..]) {
            prefetch_type(self.of_type, tokens, offset as usize);
            let second = self.of_type[type_of(token)];
            let bit = self.opening(first, second);
            starts[count] = offset;
            count += (self.openings[bit / 64] >> (bit % 64) & 1) as usize;
            first = second;
        }
        starts.truncate(count);
        starts
    }

    /// The occurrences that start in `run`, by position and then by length.
    pub fn search(&self, tokens: &[u32], lines: &[u64], run: Range<usize>) -> Vec<Occurrence> {
        let word = |position: usize| self.of_type[type_of(tokens[position])];
        let starts = self.likely_starts(&tokens[run.start..tokens.len().min(run.end + 1)]);
        let mut found = Vec::with_capacity(starts.len());
        let mut line = lines.partition_point(|&start| start <= run.start as u64);
        // In a loop of their own, the first look-ups wait for memory together.
        let opening = |offset: u32| {
            let start = run.start + offset as usize;
            (start, self.edges.get(&edge(word(start), word(start + 1))).copied())
        };
        for (start, mut next) in Vec::from_iter(starts.into_iter().map(opening)) {
            while lines[line] <= start as u64 {
                line += 1;
            }
            let (mut end, line_end) = (start + 2, lines[line] as usize);
            next = next.filter(|_| word(start) != 0 && end <= line_end);
            while let Some(Node { id, phrase }) = next.take() {
                if phrase != NO_PHRASE {
                    let length = (end - start) as u32;
                    found.push(Occurrence { start: start as u64, length, phrase });
                }
                if id != 0 && end < line_end {
                    next = self.edges.get(&edge(id, word(end))).copied();
                    end += 1;
                }
            }
        }
        if !self.alone.is_empty() {
            let single = |start: usize| {
                let phrase = self.edges[&edge(0, word(start))].phrase;
                Occurrence { start: start as u64, length: 1, phrase }
            };
            let is_entry = |&start: &usize| self.alone[word(start) as usize];
            found.extend(run.filter(is_entry).map(single));
            found.sort_by_key(|occurrence| (occurrence.start, occurrence.length));
        }
        found
    }
}
