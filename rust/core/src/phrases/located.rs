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

    /// The phrases that get rows [beside](Self::beside) `words`: those that occur `min_count`
    /// times, by descending frequency and then by code point.
    pub fn rows(
        self,
        corpus: &Corpus,
        words: &Vocabulary,
        min_count: u64,
        job: &Job,
    ) -> Result<Located> {
        let Located { names, frequencies, mut occurrences, .. } =
            self.beside(words).locate(corpus, job)?;
        let (mut kept, rare): (Vec<_>, Vec<_>) = (0..names.len())
            .filter(|&phrase| frequencies[phrase] > 0)
            .partition(|&phrase| frequencies[phrase] >= min_count);
        kept.sort_unstable_by_key(|&phrase| (Reverse(frequencies[phrase]), names.get(phrase)));

        let mut rows = vec![u32::MAX; names.len()];
        (0..).zip(&kept).for_each(|(row, &phrase)| rows[phrase] = row);
        occurrences.iter_mut().for_each(|own| own.phrase = rows[own.phrase as usize]);
        if !rare.is_empty() {
            occurrences.retain(|own| own.phrase != u32::MAX);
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
        let lookup = Lookup { rare: self.rare.clone().into(), ..Lookup::default() };
        joined(words, &Vocabulary::new(self.names.clone(), self.frequencies.clone().into(), lookup))
    }
}

/// The vocabulary of `words` and then `phrases`, with the words' look-up rule.
pub fn joined(words: &Vocabulary, phrases: &Vocabulary) -> Result<Vocabulary> {
    let mut lookup = words.lookup().clone();
    lookup.rare = [lookup.rare.all()?, phrases.lookup().rare.all()?].concat().into();
    let frequencies = [words.frequencies().all()?, phrases.frequencies().all()?].concat();
    let names = words.words().iter().chain(phrases.words().iter()).collect();
    Ok(Vocabulary::new(names, frequencies.into(), lookup))
}
