//! Where phrases occur, and which of them get rows.

use std::cmp::Reverse;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::PhraseList;
use super::matcher::Matcher;
use crate::Result;
use crate::corpus::Corpus;
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::Strings;
use crate::words::{Lookup, Vocabulary};

/// One use of a phrase. It lies within a line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Occurrence {
    /// The position of its first token in the corpus.
    pub start: u64,
    pub length: u32,
    pub phrase: u32,
}

impl Occurrence {
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

/// Phrases with all their occurrences, those that overlap or lie within others included.
pub struct Located {
    pub names: Strings,
    pub frequencies: Vec<u64>,
    /// By position, and then by length.
    pub occurrences: Buffer<Occurrence>,
    /// The fingerprints of phrases that occur, but too seldom to be kept.
    rare: Vec<u64>,
}

impl PhraseList {
    /// Every entry, in the list's order. An entry that repeats an earlier one has no occurrences.
    pub fn locate(&self, corpus: &Corpus, job: &Job) -> Result<Located> {
        let (tokens, lines) = (corpus.tokens.load(job)?, corpus.lines.load(job)?);
        let (matcher, mut frequencies) = (Matcher::new(self), vec![0; self.names.len()]);
        let mut occurrences = job.buffer(Access::Sequential).expecting(tokens.len() / 4);
        job.begin("locating phrases", tokens.len() as u64);
        let search = |run: Range<usize>| {
            job.advance(run.len() as u64);
            Ok(matcher.search(tokens, lines, run))
        };
        job.ordered(chunks(0..tokens.len(), 1 << 16), search, |found| {
            found.iter().for_each(|occurrence| frequencies[occurrence.phrase as usize] += 1);
            occurrences.extend(&found)
        })?;
        Ok(Located { names: self.names.clone(), frequencies, occurrences, rare: Vec::new() })
    }

    /// The phrases that get rows beside `words`: those of several tokens that occur `min_count`
    /// times, by descending frequency and then by code point.
    pub fn rows(
        &self,
        corpus: &Corpus,
        words: &Vocabulary,
        min_count: u64,
        job: &Job,
    ) -> Result<Located> {
        let Located { names, frequencies, mut occurrences, .. } = self.locate(corpus, job)?;
        // A caller's own token may have a space in it, and then keeps its name.
        let spaced: Strings = words.words().iter().filter(|word| word.contains(' ')).collect();
        let (mut kept, rare): (Vec<_>, Vec<_>) = (0..names.len())
            .filter(|&phrase| self.length(phrase) > 1 && frequencies[phrase] > 0)
            .filter(|&phrase| {
                let name = names.get(phrase);
                if name.contains(' ') { &spaced } else { words.words() }.position(name).is_none()
            })
            .partition(|&phrase| frequencies[phrase] >= min_count);
        kept.sort_unstable_by_key(|&phrase| (Reverse(frequencies[phrase]), names.get(phrase)));

        let mut rows = vec![None; names.len()];
        (0..).zip(&kept).for_each(|(row, &phrase)| rows[phrase] = Some(row));
        if frequencies.iter().zip(&rows).all(|(&often, row)| often == 0 || row.is_some()) {
            for occurrence in occurrences.iter_mut() {
                occurrence.phrase = rows[occurrence.phrase as usize].unwrap_or_default();
            }
        } else {
            let all = std::mem::replace(&mut occurrences, job.buffer(Access::Sequential));
            for &occurrence in all.iter() {
                if let Some(phrase) = rows[occurrence.phrase as usize] {
                    occurrences.push(Occurrence { phrase, ..occurrence })?;
                }
            }
        }
        Ok(Located {
            names: kept.iter().map(|&phrase| names.get(phrase)).collect(),
            frequencies: kept.iter().map(|&phrase| frequencies[phrase]).collect(),
            occurrences,
            rare: rare.iter().map(|&phrase| Lookup::fingerprint(names.get(phrase))).collect(),
        })
    }
}

impl Located {
    /// Whether a phrase that occurs was left out.
    pub fn pruned(&self) -> bool {
        !self.rare.is_empty()
    }

    /// `words` and then the phrases, so that each word keeps its id.
    pub fn after(&self, words: &Vocabulary) -> Result<Vocabulary> {
        let mut lookup = words.lookup().clone();
        lookup.rare = [lookup.rare.all()?, &self.rare].concat().into();
        let frequencies = [words.frequencies().all()?, &self.frequencies].concat();
        let names = words.words().iter().chain(self.names.iter()).collect();
        Ok(Vocabulary::new(names, frequencies.into(), lookup))
    }
}
