//! Reading an unknown word as known ones: a compound, a word with affixes, or a misspelling.
//!
//! A reading costs its negative log probability, and the cheapest is taken. Lengths are in bytes,
//! so that a character of a large script counts for more than a letter.

use crate::Result;
use crate::dense::Embedding;

/// Shorter words are found inside too many others.
const SHORTEST_PART: usize = 4;
/// A shorter word is an edit away from too many others.
const SHORTEST_MISSPELT: usize = 5;
/// A word that occurs in the text is more likely meant as it is.
const SHORTEST_MISSPELT_IF_SEEN: usize = 8;
const LONGEST_WORD: usize = 100;
/// The cost of a byte that belongs to no part, and that of a letter that is wrong, missing, extra
/// or swapped with the next.
const LEFT_OVER: f64 = 5.0;
const EDIT: f64 = 8.0;
const MOST_EDITS: usize = 2;

/// Known words, by row, each with the share of the unknown word that it accounts for.
#[derive(Clone, Default)]
pub struct Reading {
    cost: f64,
    pub parts: Vec<(usize, f32)>,
}

impl Reading {
    pub fn of(word: &str, is_seen: bool, embedding: &Embedding) -> Result<Self> {
        if word.len() > LONGEST_WORD {
            return Ok(Self::default());
        }
        let shares = embedding.shares()?;
        let cost = |row: usize| -shares(row).ln();
        let mut best = Self::compound(word, embedding, cost);
        if word.len() >= if is_seen { SHORTEST_MISSPELT_IF_SEEN } else { SHORTEST_MISSPELT } {
            let (bytes, names) = (word.as_bytes(), embedding.words.words());
            for (row, name) in names.iter().enumerate().take(embedding.word_count()) {
                let other = name.as_bytes();
                // Few slips touch both ends of a word.
                let is_near = other.len().abs_diff(bytes.len()) <= MOST_EDITS
                    && (other.first() == bytes.first() || other.last() == bytes.last());
                if is_near && cost(row) + EDIT < best.cost {
                    let edits = strsim::osa_distance(word, name);
                    let cost = cost(row) + EDIT * edits as f64;
                    if edits <= MOST_EDITS && cost < best.cost {
                        best = Self { cost, parts: vec![(row, 1.0)] };
                    }
                }
            }
        }
        Ok(best)
    }

    /// The cheapest division into known words and bytes that are left over (Viterbi's algorithm).
    fn compound(word: &str, embedding: &Embedding, cost: impl Fn(usize) -> f64) -> Self {
        let mut upto = vec![Self::default()];
        for end in 1..=word.len() {
            let mut best = upto[end - 1].clone();
            best.cost += LEFT_OVER;
            for (start, before) in
                upto.iter().enumerate().take((end + 1).saturating_sub(SHORTEST_PART))
            {
                let found = word.get(start..end).and_then(|part| embedding.listed(part));
                if let Some(row) = found.filter(|&row| before.cost + cost(row) < best.cost) {
                    best = Self { cost: before.cost + cost(row), parts: before.parts.clone() };
                    best.parts.push((row, (end - start) as f32 / word.len() as f32));
                }
            }
            upto.push(best);
        }
        upto.swap_remove(word.len())
    }
}
