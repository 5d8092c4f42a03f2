//! Adding matches up into links between words.

use std::cmp::Reverse;

use super::matcher::Match;
use super::matrix::{Cell, build, scale_to};
use crate::Result;
use crate::runtime::Job;
use crate::storage::Sparse;

/// Added to a word's total before its shares are taken, so that one match is not the whole truth.
const DOUBT: f32 = 2.0;
/// The weight of a second step. It is above 1 because shares thin out with each step.
const ONWARD: f32 = 2.0;

/// Orders matches by their pair of words, then the most trusted first, then by place in the text.
pub fn sort(matches: &mut [Match]) {
    matches.sort_unstable_by_key(|it| (it.words, Reverse(it.weight.to_bits()), it.places));
}

/// The runs of sorted matches that have the same pair of words.
pub fn links(matches: &[Match]) -> impl Iterator<Item = &[Match]> {
    matches.chunk_by(|a, b| a.words == b.words)
}

/// A cell for each link: its share of the logarithms of its narrower word's summed weights.
pub fn stated(matches: &[Match], words: usize, job: &Job) -> Result<Sparse<f32>> {
    let fill = |(): &mut (), word: usize, cells: &mut Vec<Cell>| {
        let rest = &matches[matches.partition_point(|it| (it.words[0] as usize) < word)..];
        for link in links(rest).take_while(|link| link[0].words[0] as usize == word) {
            cells.push((link[0].words[1], link.iter().map(|it| it.weight).sum::<f32>().ln_1p()));
        }
        let total: f32 = cells.iter().map(|cell| cell.1).sum();
        scale_to(cells, total / (total + DOUBT));
        Ok(())
    };
    build((words, words), job, || (), fill)
}

/// How each word that is stated to be broader passes support on.
pub fn onward(stated: &Sparse<f32>, job: &Job) -> Result<Sparse<f32>> {
    let words = stated.pattern.height();
    let mut is_broader = vec![false; words];
    stated.pattern.columns.load(job)?.iter().for_each(|&word| is_broader[word as usize] = true);
    let fill = |(): &mut (), word: usize, cells: &mut Vec<Cell>| {
        if is_broader[word] {
            cells.extend(stated.row(word)?.cells().map(|(word, share)| (word, ONWARD * share)));
        }
        Ok(())
    };
    build((words, words), job, || (), fill)
}
