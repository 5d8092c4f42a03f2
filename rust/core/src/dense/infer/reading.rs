//! Reading an unknown word as known ones: a compound, a word with affixes, or a misspelling.
//!
//! A reading costs its negative log probability, and the cheapest is taken.

use icu_properties::CodePointMapData;
use icu_properties::props::EastAsianWidth;

use crate::Result;
use crate::dense::Embedding;

/// In [`letters`]. Shorter words are found inside too many others.
const SHORTEST_PART: usize = 4;
/// A shorter word that only ends another is seldom related to it, as `Ovid` is not to `covid`.
/// A lone letter is seldom a prefix, so after one a word needs a letter more.
const SHORTEST_AFTER_PREFIX: usize = 6;
/// The characters that a word needs for one edit, and for two. A shorter word is that close to too
/// many others.
const SHORTEST_MISSPELT: [usize; 2] = [5, 7];
/// In characters.
const LONGEST_WORD: usize = 100;
/// The cost of a letter that belongs to no part, and that of one that is wrong, missing, extra or
/// swapped with the next.
const LEFT_OVER: f64 = 5.0;
const EDIT: f64 = 8.0;

/// The length of `text`, in which a character of Chinese, Japanese or Korean counts as two letters.
pub fn letters(text: &str) -> usize {
    let is_wide =
        |&c: &char| CodePointMapData::<EastAsianWidth>::new().get(c) == EastAsianWidth::Wide;
    text.chars().count() + text.chars().filter(is_wide).count()
}

/// Whether a short word is a few letters and a known word. Its look-alikes would mislead.
pub fn ends_in_known_word(word: &str, embedding: &Embedding) -> bool {
    let mut endings = word.char_indices().skip(1).map(|(start, _)| &word[start..]);
    letters(word) <= SHORTEST_AFTER_PREFIX
        && endings.any(|end| letters(end) >= SHORTEST_PART && embedding.listed(end).is_some())
}

/// Known words, by row, each with the share of the unknown word that it accounts for.
#[derive(Clone, Default)]
pub struct Reading {
    cost: f64,
    pub parts: Vec<(usize, f32)>,
}

impl Reading {
    /// A number has no reading: it has nothing in common with those that share its digits.
    pub fn of(word: &str, embedding: &Embedding) -> Result<Self> {
        let length = word.chars().count();
        if length > LONGEST_WORD || !word.contains(char::is_alphabetic) {
            return Ok(Self::default());
        }
        let shares = embedding.shares()?;
        let cost = |row: usize| -shares(row).ln();
        let mut best = Self::compound(word, embedding, cost);
        let most_edits = SHORTEST_MISSPELT.partition_point(|&shortest| shortest <= length);
        let first = word.chars().next();
        let words = if most_edits == 0 { 0 } else { embedding.word_count() };
        for (row, name) in embedding.words.words().iter().enumerate().take(words) {
            // Few slips touch the first letter.
            let is_near =
                name.chars().next() == first && name.chars().count().abs_diff(length) <= most_edits;
            if is_near && cost(row) + EDIT < best.cost {
                let edits = strsim::osa_distance(word, name);
                let cost = cost(row) + EDIT * edits as f64;
                if edits <= most_edits && cost < best.cost {
                    best = Self { cost, parts: vec![(row, 1.0)] };
                }
            }
        }
        Ok(best)
    }

    /// The cheapest division into known words and letters that are left over (Viterbi's algorithm).
    fn compound(word: &str, embedding: &Embedding, cost: impl Fn(usize) -> f64) -> Self {
        let cuts = Vec::from_iter(word.char_indices().map(|(at, _)| at).chain([word.len()]));
        let (mut upto, whole) = (vec![Self::default()], letters(word) as f32);
        for (last, &end) in cuts[1..].iter().enumerate() {
            let mut best = upto[last].clone();
            best.cost += LEFT_OVER * letters(&word[cuts[last]..end]) as f64;
            for (&start, before) in cuts.iter().zip(&upto) {
                let (part, length) = (&word[start..end], letters(&word[start..end]));
                let prefix = if before.parts.is_empty() { letters(&word[..start]) } else { 0 };
                let shortest = match prefix {
                    0 => SHORTEST_PART,
                    1 => SHORTEST_AFTER_PREFIX + 1,
                    _ => SHORTEST_AFTER_PREFIX,
                };
                let found = if length < shortest { None } else { embedding.listed(part) };
                if let Some(row) = found.filter(|&row| before.cost + cost(row) < best.cost) {
                    best = Self { cost: before.cost + cost(row), parts: before.parts.clone() };
                    best.parts.push((row, length as f32 / whole));
                }
            }
            upto.push(best);
        }
        upto.swap_remove(cuts.len() - 1)
    }
}
