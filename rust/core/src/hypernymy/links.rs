//! Adding matches up into links between words.

use std::cmp::Reverse;

use super::matcher::Match;
use super::matrix::{Cell, build};
use crate::Result;
use crate::runtime::Job;
use crate::storage::{Array, Sparse};

/// Added to a word's total before its shares are taken, so that one match is not the whole truth.
pub const DOUBT: f32 = 2.0;
/// The weight of a second step. It is above 1 because shares thin out with each step.
const ONWARD: f32 = 2.0;
/// The weight with which a broader word gets the support of those that are used like it.
const SIDEWAYS: f32 = 0.5;

/// Orders matches by their pair of words, then the most trusted first, then by place in the text.
pub fn sort(matches: &mut [Match]) {
    matches.sort_unstable_by_key(|it| (it.words, Reverse(it.weight.to_bits()), it.places));
}

/// The runs of sorted matches that have the same pair of words.
pub fn links(matches: &[Match]) -> impl Iterator<Item = &[Match]> {
    matches.chunk_by(|a, b| a.words == b.words)
}

/// The logarithm, so that a phrase that is repeated in a thousand articles does not drown the rest.
fn strength(link: &[Match]) -> f32 {
    link.iter().map(|it| it.weight).sum::<f32>().ln_1p()
}

/// For each word, the summed strength of its links as the narrower word and as the broader.
pub fn totals(matches: &[Match], words: usize) -> Array<f32> {
    let mut totals = vec![0.0; 2 * words];
    for link in links(matches) {
        let [narrower, broader] = link[0].words;
        totals[2 * narrower as usize] += strength(link);
        totals[2 * broader as usize + 1] += strength(link);
    }
    totals.into()
}

/// A cell for each link: its share of its narrower word's total.
pub fn stated(matches: &[Match], totals: &[[f32; 2]], job: &Job) -> Result<Sparse<f32>> {
    let fill = |(): &mut (), word: usize, cells: &mut Vec<Cell>| {
        let rest = &matches[matches.partition_point(|it| (it.words[0] as usize) < word)..];
        let own = links(rest).take_while(|link| link[0].words[0] as usize == word);
        cells.extend(own.map(|it| (it[0].words[1], strength(it) / (totals[word][0] + DOUBT))));
        Ok(())
    };
    build((totals.len(), totals.len()), job, || (), fill)
}

/// How much of each broader word's support passes on to a word: because it is stated to be a kind
/// of that word (dog to animal), or because the two are used alike (animal to creature).
pub fn inward(
    stated: &Sparse<f32>,
    similar: &Sparse<f32>,
    totals: &[[f32; 2]],
    job: &Job,
) -> Result<Sparse<f32>> {
    let kinds = stated.transposed(job)?;
    let fill = |(): &mut (), word: usize, cells: &mut Vec<Cell>| {
        cells.extend(kinds.row(word)?.cells().map(|(kind, share)| (kind, ONWARD * share)));
        if !cells.is_empty() {
            cells.extend(similar.row(word)?.cells().map(|(it, weight)| (it, SIDEWAYS * weight)));
        }
        cells.retain(|&(other, _)| other as usize != word && totals[other as usize][1] > 0.0);
        cells.sort_by_key(|cell| cell.0);
        cells.dedup_by(|next, cell| {
            let same = next.0 == cell.0;
            cell.1 += if same { next.1 } else { 0.0 };
            same
        });
        Ok(())
    };
    build((totals.len(), totals.len()), job, || (), fill)
}
