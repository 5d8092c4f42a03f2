//! A corpus seen through an embedding's vocabulary.

use std::ops::Range;
use std::sync::Arc;

use crate::Result;
use crate::corpus::{Corpus, NO_SLOT, STOPPED, TermTable, Terms, type_of};
use crate::runtime::{Job, chunks};
use crate::words::Vocabulary;

/// The row of a word that has no vector. It keeps its slot in a window.
const UNKNOWN: u32 = STOPPED;

/// A word near an occurrence: its row, and how many words away it is.
pub(super) type Neighbor = (u32, u32);

/// An occurrence as written: left, word, right and source.
pub type Line = [String; 4];

pub(super) struct Text<'a> {
    pub corpus: &'a Corpus,
    table: Arc<TermTable>,
    pub tokens: &'a [u32],
    /// Each type's row, [`UNKNOWN`] or [`NO_SLOT`].
    rows: Vec<u32>,
}

impl<'a> Text<'a> {
    pub fn new(corpus: &'a Corpus, terms: &Terms, words: &Vocabulary, job: &Job) -> Result<Self> {
        let table = corpus.term_table(terms, job)?;
        let find = |run: Range<usize>| {
            Ok(run.map(|term| words.find(table.name(term)).unwrap_or(UNKNOWN)).collect::<Vec<_>>())
        };
        let of_term = job.map(chunks(0..table.keys.len(), 1 << 14), find)?.concat();
        let row = |&term: &u32| of_term.get(term as usize).copied().unwrap_or(term);
        let rows = table.of_type.verified().iter().map(row).collect();
        Ok(Self { corpus, tokens: corpus.tokens.load(job)?, table, rows })
    }

    /// The rows of a document's words, without its punctuation.
    pub fn document(&self, document: usize) -> Result<Vec<u32>> {
        let (bounds, lines) = (self.corpus.lines.all()?, self.corpus.lines_of(document)?);
        Ok(self.words(bounds[lines.start] as usize..bounds[lines.end] as usize).collect())
    }

    /// The occurrence at `position`, with `width` words on each side.
    pub fn line(&self, position: usize, width: usize) -> Result<Line> {
        let hit = self.corpus.hit(position, width, &self.table)?;
        Ok([hit.left, hit.word, hit.right, hit.source])
    }

    /// How often each of the first `words` rows occurs.
    pub fn frequencies(&self, words: usize, job: &Job) -> Result<Vec<u64>> {
        let mut totals = vec![0; words];
        for (&row, count) in self.rows.iter().zip(self.corpus.type_frequencies(job)?) {
            if row < UNKNOWN {
                totals[row as usize] += count;
            }
        }
        Ok(totals)
    }

    /// For each type, the place in `rows` of its word, if it is there.
    pub fn places(&self, rows: &[u32]) -> Vec<Option<u32>> {
        let places: hashbrown::HashMap<_, _> = rows.iter().zip(0..).collect();
        self.rows.iter().map(|row| places.get(row).copied()).collect()
    }

    /// The known words within `window` words of `position`, in its line.
    pub fn around(&self, position: usize, window: usize) -> Result<Vec<Neighbor>> {
        let line = self.corpus.line_span(self.corpus.line_at(position)?)?;
        let (left, right) = (self.words(line.start..position), self.words(position + 1..line.end));
        Ok(neighbors(left, right, window))
    }

    fn words(&self, span: Range<usize>) -> impl DoubleEndedIterator<Item = u32> {
        let rows = self.tokens[span].iter().map(|&token| self.rows[type_of(token)]);
        rows.filter(|&row| row != NO_SLOT)
    }
}

/// The known words among the last `window` of `left` and the first `window` of `right`.
pub(super) fn neighbors(
    left: impl DoubleEndedIterator<Item = u32>,
    right: impl Iterator<Item = u32>,
    window: usize,
) -> Vec<Neighbor> {
    let both = left.rev().zip(1..).take(window).chain(right.zip(1..).take(window));
    let mut found = Vec::with_capacity(2 * window);
    found.extend(both.filter(|&(row, _)| row != UNKNOWN));
    found
}
