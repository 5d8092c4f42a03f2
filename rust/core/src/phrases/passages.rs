//! How often terms occur in those passages of a general text that are about their subject.

use std::cmp::Reverse;
use std::ops::Range;

use super::PhraseList;
use super::matcher::Matcher;
use crate::Result;
use crate::corpus::{Corpus, type_of};
use crate::runtime::{Job, chunks};

/// Tokens in a passage.
const PASSAGE: usize = 256;

impl PhraseList {
    /// Each entry's frequency in the `share` of the corpus's passages that are nearest the subject.
    ///
    /// A passage is as near as the `weights` of its distinct words add up to. There is a weight for
    /// each entry, and only those of single words count.
    pub fn in_passages(
        &self,
        corpus: &Corpus,
        weights: &[f32],
        share: f64,
        job: &Job,
    ) -> Result<Vec<u64>> {
        let (tokens, lines) = (corpus.tokens.load(job)?, corpus.lines.load(job)?);
        let mut of_word =
            vec![0.0; 1 + self.words.iter().flatten().max().map_or(0, |&word| word as usize)];
        for (path, &weight) in self.words.iter().zip(weights).filter(|(path, _)| path.len() == 1) {
            of_word[path[0] as usize] = weight;
        }
        job.begin("comparing with the reference", tokens.len() as u64);
        let score = |last_seen: &mut Vec<usize>, run: Range<usize>| {
            job.advance(run.len() as u64);
            let passage = |span: Range<usize>| {
                let mut sum = 0_f32;
                for &token in &tokens[span.clone()] {
                    let word = self.of_type[type_of(token)] as usize;
                    let is_new = std::mem::replace(&mut last_seen[word], span.end) != span.end;
                    sum += of_word[word] * f32::from(is_new);
                }
                // The bits of floats that are not negative are in the floats' order.
                (Reverse(sum.to_bits()), span.start)
            };
            Ok(Vec::from_iter(chunks(run, PASSAGE).map(passage)))
        };
        let runs = chunks(0..tokens.len(), PASSAGE << 9);
        let mut passages = job.map_with(runs, || vec![0; of_word.len()], score)?.concat();
        passages.sort_unstable();
        passages.truncate((passages.len() as f64 * share) as usize);

        let (matcher, mut frequencies) = (Matcher::new(self), vec![0; self.words.len()]);
        let search = |group: &[(Reverse<u32>, usize)]| {
            let spans = group.iter().map(|&(_, start)| start..tokens.len().min(start + PASSAGE));
            Ok(Vec::from_iter(spans.flat_map(|span| matcher.search(tokens, lines, span))))
        };
        job.ordered(passages.chunks(1 << 7), search, |found| {
            found.iter().for_each(|occurrence| frequencies[occurrence.phrase as usize] += 1);
            Ok(())
        })?;
        Ok(frequencies)
    }
}
