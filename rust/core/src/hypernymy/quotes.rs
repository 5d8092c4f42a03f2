//! The sentences behind each link, kept so that a saved model can show them without its corpus.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use serde::Serialize;

use super::grammar::{Class, Word};
use super::pages::{Pages, PagesWriter, compress};
use super::sorting::sort_by_key;
use super::statements::{Statement, by_link, whole_links};
use crate::Result;
use crate::corpus::{Corpus, SPACED, type_of};
use crate::runtime::{Access, Job, chunks};
use crate::storage::{Array, Record, Store};

/// The most sentences that are kept for a link.
const KEPT: usize = 3;
/// The most tokens that are quoted before and after the two words.
const REACH: usize = 30;
/// Words that are more tokens apart than this are taken to be in different sentences.
const LONGEST_SENTENCE: usize = 250;
/// The most quotes and brackets that close after a sentence's full stop.
const CLOSERS: usize = 2;
const NONE: u32 = u32::MAX;
const LINKS_ON_PAGE: usize = 512;
/// A quote's number is this many times its page, plus its place on the page.
const QUOTES_ON_PAGE: usize = 1024;
/// Ends a sentence or a source. No UTF-8 has this byte.
const END: u8 = 0xff;

#[derive(PartialEq)]
pub struct Quote {
    pub sentence: String,
    pub source: String,
}

/// How much of the text states a pair.
#[derive(Clone, Copy, Serialize)]
pub struct Tally {
    pub sentences: u32,
    /// A model of format version 1 did not count them.
    pub documents: Option<u32>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { sentences: 0, documents: Some(0) }
    }
}

/// Where a link is stated.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Citation {
    sentences: u32,
    /// 0 if that is not known.
    documents: u32,
    /// Numbers of quotes, and then [`NONE`].
    quotes: [u32; KEPT],
}

pub struct Quotes {
    /// A [`Citation`] for each link.
    citations: Pages,
    /// Each quote's sentence and then its source.
    text: Pages,
}

impl Quotes {
    /// `statements` must be sorted.
    pub fn new(
        corpus: &Corpus,
        classes: &[Word],
        statements: &[Statement],
        job: &Job,
    ) -> Result<Self> {
        job.begin("quoting", 0);
        let sentences = Sentences { corpus, classes, tokens: corpus.tokens.all()? };
        let mut citations = job.buffer(Access::Random);
        // The places of each match to be quoted, and its slot among the citations' quotes.
        let mut wanted = job.buffer::<[u64; 3]>(Access::Random);
        let work = |run: Range<usize>| sentences.cite(whole_links(statements, run));
        job.ordered(chunks(0..statements.len(), 1 << 14), work, |(cited, places)| {
            let first = (citations.len() * KEPT) as u64;
            places.iter().try_for_each(|&[a, b, slot]| wanted.push([a, b, first + slot]))?;
            citations.extend(&cited)
        })?;
        sort_by_key(&mut wanted, |&places| places, job)?;

        let lines = corpus.lines.all()?;
        let work = |(page, run): (usize, &[[u64; 3]])| {
            let (mut text, mut numbers) = (Vec::new(), Vec::with_capacity(run.len()));
            let (mut next, mut last) = (page * QUOTES_ON_PAGE, 0..0);
            let mut line = corpus.line_at(run[0][0] as usize)?;
            for same in run.chunk_by(|a, b| a[..2] == b[..2]) {
                let [first, second, _] = same[0].map(|place| place as usize);
                line +=
                    lines[line + 1..].iter().take_while(|&&start| start <= first as u64).count();
                let span = sentences.around(line, first..second + 1)?;
                if std::mem::replace(&mut last, span.clone()) != span {
                    for part in [corpus.text(span)?, corpus.source(line)?] {
                        text.extend_from_slice(part.as_bytes());
                        text.push(END);
                    }
                    next += 1;
                }
                numbers.extend(same.iter().map(|&[.., slot]| (slot as usize, next as u32 - 1)));
            }
            Ok((compress(&text), numbers))
        };
        let mut text = PagesWriter::new(job)?;
        job.ordered(wanted.chunks(QUOTES_ON_PAGE).enumerate(), work, |(page, numbers)| {
            for (slot, number) in numbers {
                citations[slot / KEPT].quotes[slot % KEPT] = number;
            }
            text.push(&page)
        })?;
        Ok(Self { citations: paged(&citations, job)?, text: text.finish() })
    }

    /// The quotes of a model of format version 1, which were not compressed.
    pub fn migrated(record: &Record, job: &Job) -> Result<Self> {
        let (links, bounds, bytes): (Array<u32>, Array<u64>, Array<u8>) =
            (record.array("links")?, record.array("bounds")?, record.array("text")?);
        let cite =
            |&[sentences, quotes @ ..]: &[u32; 4]| Citation { sentences, documents: 0, quotes };
        let citations: Vec<_> = links.all()?.as_chunks().0.iter().map(cite).collect();
        let parts: Vec<_> = bounds.all()?.windows(2).collect();
        let work = |parts: &[&[u64]]| {
            let mut page = Vec::new();
            for part in parts {
                page.extend_from_slice(bytes.get(part[0] as usize..part[1] as usize)?);
                page.push(END);
            }
            Ok(compress(&page))
        };
        let mut text = PagesWriter::new(job)?;
        job.ordered(parts.chunks(2 * QUOTES_ON_PAGE), work, |page| text.push(&page))?;
        Ok(Self { citations: paged(&citations, job)?, text: text.finish() })
    }

    fn page(&self, page: usize) -> Result<Vec<Citation>> {
        self.citations.get(page)
    }

    fn citation(&self, link: usize) -> Result<Citation> {
        Ok(self.page(link / LINKS_ON_PAGE)?[link % LINKS_ON_PAGE])
    }

    /// How many sentences state each link.
    pub fn sentences(&self) -> Result<Vec<u32>> {
        let mut counts = Vec::new();
        for page in 0..self.citations.len() {
            counts.extend(self.page(page)?.iter().map(|citation| citation.sentences));
        }
        Ok(counts)
    }

    pub fn tally(&self, link: usize) -> Result<Tally> {
        let Citation { sentences, documents, .. } = self.citation(link)?;
        Ok(Tally { sentences, documents: (documents > 0 || sentences == 0).then_some(documents) })
    }

    pub fn of(&self, link: usize) -> Result<Vec<Quote>> {
        let mut quotes = Vec::new();
        for number in self.citation(link)?.quotes.into_iter().filter(|&number| number != NONE) {
            let page = self.text.get::<u8>(number as usize / QUOTES_ON_PAGE)?;
            let mut parts =
                page.split(|&byte| byte == END).skip(2 * (number as usize % QUOTES_ON_PAGE));
            let mut next = || String::from_utf8_lossy(parts.next().unwrap_or(&[])).into_owned();
            quotes.push(Quote { sentence: next(), source: next() });
        }
        quotes.dedup();
        Ok(quotes)
    }
}

fn paged(citations: &[Citation], job: &Job) -> Result<Pages> {
    let mut pages = PagesWriter::new(job)?;
    let work = |run: &[Citation]| Ok(compress(run));
    job.ordered(citations.chunks(LINKS_ON_PAGE), work, |page| pages.push(&page))?;
    Ok(pages.finish())
}

/// Finds sentences by their full stops. Unlike the sentence segmenter, it need not read whole lines.
struct Sentences<'a> {
    corpus: &'a Corpus,
    classes: &'a [Word],
    tokens: &'a [u32],
}

impl Sentences<'_> {
    fn follows_stop(&self, place: usize) -> bool {
        let class = |place: usize| self.classes[type_of(self.tokens[place])];
        let form = |place: usize| self.corpus.token(type_of(self.tokens[place])).form;
        let is_spaced = |place: usize| self.tokens[place] & SPACED != 0;
        let closes = |place: usize| {
            (class(place).is(Class::Quote) || class(place).is(Class::Close)) && !is_spaced(place)
        };
        let mut before = (place.saturating_sub(CLOSERS + 1)..place).rev();
        let stop = before.find(|&earlier| !closes(earlier));
        stop.filter(|&stop| class(stop).is_full_stop()).is_some_and(|stop| {
            // Not `"Why?" he asked`
            let goes_on = stop + 1 < place && form(place).starts_with(char::is_lowercase);
            let needs_no_space = form(stop).ends_with(['。', '！', '？']) && !closes(place);
            (is_spaced(place) || needs_no_space) && !goes_on
        })
    }

    /// `span`, widened to the nearest full stops.
    fn around(&self, line: usize, span: Range<usize>) -> Result<Range<usize>> {
        let line = self.corpus.line_span(line)?;
        let starts = |&place: &usize| self.follows_stop(place);
        let (first, last) =
            (line.start.max(span.start.saturating_sub(REACH)), line.end.min(span.end + REACH));
        let start = (first + 1..=span.start).rev().find(starts).unwrap_or(first);
        Ok(start..(span.end..last).find(starts).unwrap_or(last))
    }

    fn is_within_one(&self, first: usize, last: usize) -> Result<bool> {
        Ok(last - first <= LONGEST_SENTENCE
            && !(first + 1..=last).any(|place| self.follows_stop(place))
            && self.corpus.line_at(first)? == self.corpus.line_at(last)?)
    }

    /// A citation for each link of some statements, still without its quotes, and for each of those
    /// the two places and its slot among them all.
    fn cite(&self, statements: &[Statement]) -> Result<(Vec<Citation>, Vec<[u64; 3]>)> {
        let (mut citations, mut wanted, mut picked) = (Vec::new(), Vec::new(), Vec::new());
        for link in by_link(statements) {
            let direct = &link[..link.partition_point(|statement| statement.direct > 0.0)];
            self.pick(direct, &mut picked)?;
            let (count, documents) = (
                picked.len(),
                picked.chunk_by(|&a, &b| link[a].document == link[b].document).count(),
            );
            picked.sort_unstable();
            let quoted = if direct.is_empty() { &[0] } else { &picked[..count.min(KEPT)] };
            for (&index, slot) in quoted.iter().zip(citations.len() * KEPT..) {
                let [a, b] = link[index].places;
                wanted.push([a.min(b), a.max(b), slot as u64]);
            }
            citations.push(Citation {
                sentences: u32::try_from(count).unwrap_or(u32::MAX),
                documents: documents as u32,
                quotes: [NONE; KEPT],
            });
        }
        Ok((citations, wanted))
    }

    /// Sets `picked` to the lowest index in `statements` for each of their sentences, in the order
    /// of the text.
    fn pick(&self, statements: &[Statement], picked: &mut Vec<usize>) -> Result<()> {
        // In "A poodle has curls. It is a dog.", the later sentence makes the statement.
        let place = |index: usize| {
            let [a, b] = statements[index].places;
            a.max(b) as usize
        };
        picked.clear();
        picked.extend(0..statements.len());
        picked.sort_unstable_by_key(|&index| place(index));
        let mut last = 0;
        for next in 1..picked.len() {
            let index = picked[next];
            if self.is_within_one(place(picked[last]), place(index))? {
                picked[last] = picked[last].min(index);
            } else {
                last += 1;
                picked[last] = index;
            }
        }
        picked.truncate(last + 1);
        Ok(())
    }
}

impl Store for Quotes {
    fn store(&self) -> Record {
        Record::default().with_part("citations", &self.citations).with_part("text", &self.text)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self { citations: record.part("citations")?, text: record.part("text")? })
    }
}
