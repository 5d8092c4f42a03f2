//! A corpus as lines of classed words.

use std::ops::Range;

use super::classes::Grammar;
use super::extent::{Extent, LONGEST_TERM};
use super::line::{Line, Place};
use super::word::Word;
use crate::Result;
use crate::corpus::{Corpus, type_of};
use crate::count::Selection;
use crate::runtime::{Job, chunks_by_cost};

pub struct Text<'a> {
    pub tokens: &'a [u32],
    /// How many words there are. A token whose word is not below this is not counted.
    pub known: u32,
    /// Whether terms of several words can be read off it.
    pub has_compounds: bool,
    lines: &'a [u64],
    of_type: &'a [u32],
    /// What all lines have in common.
    blank: Line<'a>,
}

impl<'a> Text<'a> {
    pub fn new(
        corpus: &'a Corpus,
        grammar: &Grammar<'_>,
        words: &'a [Word],
        selection: &'a Selection,
        job: &Job,
    ) -> Result<Self> {
        let Grammar { english, head_first, .. } = *grammar;
        let knows_nouns = english || corpus.layers.pos;
        Ok(Self {
            tokens: corpus.tokens.load(job)?,
            known: selection.vocabulary.len() as u32,
            has_compounds: english && !head_first,
            lines: corpus.lines.load(job)?,
            of_type: selection.of_type.verified(),
            blank: Line { start: 0, tokens: &[], words, knows_nouns, head_first },
        })
    }

    /// Where each line starts, and where the last ends.
    pub fn line_bounds(&self) -> &'a [u64] {
        self.lines
    }

    /// The lines, in runs of about equal work.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let lines = self.lines;
        chunks_by_cost(0..lines.len() - 1, 1 << 17, move |line| lines[line + 1] - lines[line])
    }

    /// The lines of a run, whose tokens count as work done.
    pub fn lines(&self, run: Range<usize>, job: &Job) -> impl DoubleEndedIterator<Item = Line<'a>> {
        job.advance(self.lines[run.end] - self.lines[run.start]);
        run.map(|number| self.line(number))
    }

    #[inline]
    pub fn line(&self, number: usize) -> Line<'a> {
        let (start, end) = (self.lines[number], self.lines[number + 1]);
        Line { start, tokens: &self.tokens[start as usize..end as usize], ..self.blank }
    }

    #[inline]
    pub fn type_at(&self, position: u64) -> usize {
        type_of(self.tokens[position as usize])
    }

    #[inline]
    pub fn word_of(&self, id: usize) -> u32 {
        self.of_type[id]
    }

    #[inline]
    pub fn word_at(&self, position: u64) -> u32 {
        self.word_of(self.type_at(position))
    }

    #[inline]
    pub fn has_mark(&self, position: u64, mark: u32) -> bool {
        self.blank.words[self.type_at(position)].has(mark)
    }

    /// Whether the tokens at `first` and at the later position `last` are in the same line.
    fn share_line(&self, first: u64, last: u64) -> bool {
        self.lines[self.lines.partition_point(|&start| start <= first)] > last
    }

    /// Whether the token at `position` has one before it in its line, and that one `fits`.
    #[inline]
    pub fn follows(&self, position: u64, fits: impl Fn(u64) -> bool) -> bool {
        position > 0 && fits(position - 1) && self.share_line(position - 1, position)
    }

    /// Whether the noun at `head` is plural or has an article of its own: "*poets*", "a young *poet*".
    pub fn is_counted(&self, head: u64) -> bool {
        self.has_mark(head, Word::PLURAL)
            || (0..head)
                .rev()
                .take(LONGEST_TERM + 1)
                .find(|&at| !self.blank.words[self.type_at(at)].is_content())
                .is_some_and(|at| self.has_mark(at, Word::ARTICLE) && self.share_line(at, head))
    }

    /// Whether the token at `position` is reversed by the one before it.
    #[inline]
    pub fn is_denied(&self, position: u64) -> bool {
        let word = |position| self.blank.words[self.type_at(position)];
        self.follows(position, |before| word(before).denies(word(position)))
    }

    #[inline]
    pub fn extent(&self, line: &Line<'_>, head: Place) -> Extent {
        if self.has_compounds { line.extent(head) } else { Extent::NONE }
    }
}
