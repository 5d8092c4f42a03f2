//! The places at which a query matches.

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

use super::pattern::{Pattern, read};
use super::syntax::{Item, check_syntax, literal};
use super::words::{Types, searchable};
use crate::copies::discounted;
use crate::corpus::{Corpus, Quote, TermTable, Terms, Unit};
use crate::runtime::cpu::list_set_bits;
use crate::runtime::{Access, Job, chunks};
use crate::storage::Array;
use crate::{Error, Result, ensure};

/// The tokens in one piece of work, which stay in the cache while each alternative scans them.
const STRETCH: usize = 1 << 17;
/// Where each hit reaches further than this many words, each checks for interruption.
const FAR: usize = 100;
const LENGTH_BITS: u32 = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    pub query: String,
    /// Another query that must match within `window` words.
    pub near: Option<String>,
    pub window: usize,
    /// What a hit, its window and its line never leave.
    pub within: Unit,
    pub terms: Terms,
}

/// Runs of tokens that do not overlap. They are in the order of the text, until they are sorted.
#[derive(Clone)]
pub struct Hits {
    pub(super) corpus: Corpus,
    pub(super) table: Arc<TermTable>,
    /// The token bounds of what a hit stays within, and of the documents.
    units: Array<u64>,
    documents: Array<u64>,
    /// Each hit's first token, and in the low bits its length.
    pub(super) spans: Array<u64>,
}

impl Hits {
    /// Where matches overlap, the earliest is taken. The search may stop at `enough` hits.
    ///
    /// What fails as a query, such as `f(x)` or `1)`, is still found if the text has it as it is.
    pub fn find(
        corpus: &Corpus,
        search: &Search,
        enough: Option<usize>,
        job: &Job,
    ) -> Result<Self> {
        let corpus = &corpus.cut_for(&search.terms, job)?;
        let table = corpus.term_table(&searchable(&search.terms), job)?;
        corpus.check_pos(&search.terms.target_pos)?;
        corpus.check_pos(&search.terms.context_pos)?;
        let types = Types { corpus, table: &table, job };
        let scan = |query: Vec<Vec<Item>>| {
            let pattern = Pattern::new(&query, &search.terms.target_pos, types)?;
            let near = |near| Pattern::new(&read(near, types)?, &search.terms.context_pos, types);
            let near = search.near.as_deref().map(near).transpose()?;
            Self::scan(corpus, table.clone(), (&pattern, near.as_ref()), search, enough, job)
        };
        let found = match read(&search.query, types).and_then(scan) {
            Err(error @ (Error::Input(_) | Error::UnknownWord(_))) => {
                match scan(literal(&search.query)) {
                    Ok(hits) if !hits.is_empty() => Ok(hits),
                    Err(Error::Interrupted) => Err(Error::Interrupted),
                    _ => Err(error),
                }
            }
            found => found,
        };
        if found
            .as_ref()
            .map_or_else(|error| matches!(error, Error::UnknownWord(_)), Self::is_empty)
        {
            check_syntax(&search.query)?;
        }
        found
    }

    fn scan(
        corpus: &Corpus,
        table: Arc<TermTable>,
        (pattern, near): (&Pattern, Option<&Pattern>),
        search: &Search,
        enough: Option<usize>,
        job: &Job,
    ) -> Result<Self> {
        let (units, documents) =
            (corpus.bounds(search.within, job)?, corpus.bounds(Unit::Document, job)?);
        units.load(job)?;
        let hits =
            Self { corpus: corpus.clone(), table, units, documents, spans: Array::default() };

        if enough.is_none() && near.is_some() {
            // Otherwise each hit would look up the checksums of its whole line.
            corpus.tokens.load(job)?;
        }
        let near = near.map(|near| (near, search.window));
        let (mut spans, mut free) =
            (job.buffer(Access::Sequential).expecting(corpus.tokens.len() / 8), 0);
        let (size, mut start) = (corpus.tokens.len(), 0);
        while start < size && enough.is_none_or(|enough| spans.len() < enough.max(1)) {
            // Rounds grow, so that a common word's first hits come from the start of the text.
            let end = if enough.is_some() { size.min(2 * start + STRETCH) } else { size };
            let matches = |stretch| hits.matches(stretch, pattern, near, job);
            job.ordered(chunks(start..end, STRETCH), matches, |mut found| {
                found.retain(|&packed| {
                    let span = unpack(packed);
                    let is_free = span.start >= free;
                    free = if is_free { span.end } else { free };
                    is_free
                });
                spans.extend(&found)
            })?;
            start = end;
        }
        if start == size {
            corpus.tokens.all()?;
        }
        Ok(Self { spans: spans.into(), ..hits })
    }

    /// The matches that start in a stretch, overlapping or not.
    fn matches(
        &self,
        stretch: Range<usize>,
        pattern: &Pattern,
        near: Option<(&Pattern, usize)>,
        job: &Job,
    ) -> Result<Vec<u64>> {
        let (first, end) = (stretch.start, stretch.end + pattern.longest);
        let tokens = self.corpus.tokens.get(first..end.min(self.corpus.tokens.len()))?;
        let (mut found, mut units) = (Vec::new(), self.units());
        let (masks, mut places) = (pattern.candidates(tokens, stretch.len()), Vec::new());
        list_set_bits(masks.len(), |index| masks[index], &mut places);
        let places = places.into_iter().map(|place| place as usize);
        if pattern.longest == 1 && near.is_none() {
            return Ok(places.map(|place| pack(first + place, 1)).collect());
        }
        for (tried, place) in places.enumerate() {
            if tried % (1 << 10) == 0 {
                job.check()?;
            }
            let Some(mut length) = pattern.length_at(&tokens[place..]) else { continue };
            let start = first + place;
            if length > 1 || near.is_some() {
                let unit = units.seek(start).1;
                if start + length > unit.end {
                    match pattern.length_at(&tokens[place..unit.end - first]) {
                        Some(shorter) => length = shorter,
                        None => continue,
                    }
                }
                if let Some((near, window)) = near {
                    check_if_far(window, job)?;
                    if !self.is_near(start..start + length, unit, near, window)? {
                        continue;
                    }
                }
            }
            found.push(pack(start, length));
        }
        Ok(found)
    }

    fn is_near(
        &self,
        span: Range<usize>,
        unit: Range<usize>,
        near: &Pattern,
        window: usize,
    ) -> Result<bool> {
        let (before, after) = self.corpus.sides(&span, &unit)?;
        let left = self.table.reach(before.iter().rev(), window);
        Ok(near.touches(after, 0..self.table.reach(after.iter(), window))
            || near.touches(before, before.len() - left..before.len()))
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The tokens of a hit.
    #[inline]
    pub(super) fn span(&self, hit: usize) -> Range<usize> {
        unpack(self.spans.verified()[hit])
    }

    pub(super) fn units(&self) -> Cursor<'_> {
        Cursor { bounds: self.units.verified(), index: 0 }
    }

    pub(super) fn documents(&self) -> Cursor<'_> {
        Cursor { bounds: self.documents.verified(), index: 0 }
    }

    /// How many hits each document has. The hits must be in the order of the text.
    pub fn per_document(&self) -> Vec<u64> {
        let (mut counts, mut documents) = (vec![0; self.documents.len() - 1], self.documents());
        let mut rest = self.spans.verified();
        while let Some(&first) = rest.first() {
            let (document, tokens) = documents.seek(unpack(first).start);
            let end = pack(tokens.end, 0);
            let count = rest.iter().take_while(|&&span| span < end).count();
            (counts[document], rest) = (count as u64, &rest[count..]);
        }
        counts
    }

    /// The hits at these places, in this order.
    #[must_use]
    pub fn take(&self, hits: impl IntoIterator<Item = usize>) -> Self {
        let spans: Vec<_> = hits.into_iter().map(|hit| self.spans.verified()[hit]).collect();
        Self { spans: spans.into(), ..self.clone() }
    }

    /// The hits, and the words' frequencies, as if these documents were not there.
    pub fn without(&self, is_left_out: &[bool], job: &Job) -> Result<Self> {
        ensure!(is_left_out.len() == self.corpus.document_count(), Input, "mark each document");
        let mut documents = self.documents();
        let counts = |&hit: &usize| !is_left_out[documents.seek(self.span(hit).start).0];
        let kept = self.take((0..self.len()).filter(counts));
        Ok(Self {
            corpus: discounted(&self.corpus, |document| is_left_out[document], job)?,
            ..kept
        })
    }

    /// Some of the hits as they were written, with up to `width` words on each side.
    pub fn quotes(&self, hits: Range<usize>, width: usize, job: &Job) -> Result<Vec<Quote>> {
        let quote_each = |run: Range<usize>| {
            let mut units = self.units();
            let quote = |hit| {
                check_if_far(width, job)?;
                let span = self.span(hit);
                let unit = units.seek(span.start).1;
                self.corpus.quote(span, unit, width, &self.table)
            };
            run.map(quote).collect::<Result<Vec<_>>>()
        };
        Ok(job.map(chunks(hits, 1 << 10), quote_each)?.into_iter().flatten().collect())
    }
}

#[inline]
fn pack(start: usize, length: usize) -> u64 {
    (start as u64) << LENGTH_BITS | length as u64
}

#[inline]
fn unpack(packed: u64) -> Range<usize> {
    let start = (packed >> LENGTH_BITS) as usize;
    start..start + (packed % (1 << LENGTH_BITS)) as usize
}

fn check_if_far(words: usize, job: &Job) -> Result<()> {
    if words > FAR { job.check() } else { Ok(()) }
}

/// Finds the line or document of each of many tokens, quickly if they ascend.
pub(super) struct Cursor<'a> {
    bounds: &'a [u64],
    index: usize,
}

impl Cursor<'_> {
    /// The number and the tokens of the one that holds `position`.
    #[inline]
    pub fn seek(&mut self, position: usize) -> (usize, Range<usize>) {
        let (bounds, reached) = (self.bounds, |&bound: &u64| bound <= position as u64);
        let (mut index, mut stride) =
            (if reached(&bounds[self.index]) { self.index } else { 0 }, 1);
        while bounds.get(index + stride).is_some_and(reached) {
            (index, stride) = (index + stride, 2 * stride);
        }
        index += bounds[index + 1..bounds.len().min(index + stride)].partition_point(reached);
        self.index = index;
        (index, bounds[index] as usize..bounds[index + 1] as usize)
    }
}
