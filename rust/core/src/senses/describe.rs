//! What a person needs to recognise a sense: its typical contexts and sentences.

use hashbrown::HashMap;
use serde::Serialize;

use super::encoder::Encoder;
use super::text::{Line, Neighbor, Text};
use crate::Result;
use crate::measure::{Best, Hit};
use crate::words::Vocabulary;

const CONTEXTS: usize = 20;
const EXAMPLES: usize = 5;
/// How many of the most central occurrences are tried as examples.
const CANDIDATES: usize = 25;
/// How many words to each side are counted as contexts, and shown in an example.
const NEAR: u32 = 5;
const WIDTH: usize = 10;

#[derive(Serialize)]
pub(super) struct Description<'a> {
    pub contexts: Vec<(&'a str, f32)>,
    pub examples: Vec<Line>,
}

/// The words near these occurrences of `target`, by local mutual information times rarity, for
/// each occurrence.
pub(super) fn contexts<'a>(
    occurrences: &[&[Neighbor]],
    target: u32,
    encoder: &Encoder,
    words: &'a Vocabulary,
) -> Vec<(&'a str, f32)> {
    let (mut counts, mut total) = (HashMap::<u32, f32>::new(), 0.0);
    for &(row, distance) in occurrences.iter().copied().flatten() {
        if distance <= NEAR && row != target {
            *counts.entry(row).or_default() += 1.0;
            total += 1.0;
        }
    }
    let mut best = Best::new(CONTEXTS, false);
    for (id, count) in counts {
        let (share, rarity) = (encoder.shares[id as usize], encoder.rarity[id as usize]);
        let score = count * (count / (total * share)).ln() * rarity / occurrences.len() as f32;
        if score > 0.0 {
            best.offer(Hit { id, score: score.into() });
        }
    }
    best.finish().iter().map(|hit| (words.words().get(hit.id as usize), hit.score as f32)).collect()
}

/// The most central occurrences, given as `(cosine, position)`, each from a line of its own and
/// without repeated text.
pub(super) fn examples(mut occurrences: Vec<(f32, usize)>, text: &Text) -> Result<Vec<Line>> {
    occurrences.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut shown, mut lines) = (Vec::<Line>::new(), Vec::new());
    for &(_, position) in occurrences.iter().take(CANDIDATES) {
        let (example, line) = (text.line(position, WIDTH)?, text.corpus.line_at(position)?);
        if !lines.contains(&line) && shown.iter().all(|other| other[..3] != example[..3]) {
            shown.push(example);
            lines.push(line);
        }
        if shown.len() == EXAMPLES {
            break;
        }
    }
    Ok(shown)
}
