//! The sentences behind each link, kept so that a saved model can show them without its corpus.

use std::ops::Range;

use super::statements::{Statement, by_link};
use crate::Result;
use crate::corpus::{Corpus, SPACED, type_of};
use crate::runtime::{Access, Job};
use crate::storage::{Array, Record, Store};

/// The most sentences that are kept for a link.
const KEPT: usize = 3;
/// The most tokens that are quoted before and after the two words.
const REACH: usize = 30;
const NONE: u32 = u32::MAX;

pub struct Quote {
    pub sentence: String,
    pub source: String,
}

/// The text is not `Strings`, which would be read and checked in full on opening.
pub struct Quotes {
    /// For each link, how many sentences state it, and then [`KEPT`] quotes or [`NONE`].
    links: Array<u32>,
    /// Quote `i` has its sentence at `bounds[2i]..bounds[2i + 1]`, and then its source.
    bounds: Array<u64>,
    text: Array<u8>,
}

impl Quotes {
    /// `statements` must be sorted.
    pub fn new(corpus: &Corpus, statements: &[Statement], job: &Job) -> Result<Self> {
        job.begin("quoting", 0);
        let mut table = job.buffer(Access::Random);
        // The places of each match to be quoted, and its place in the table.
        let mut wanted = job.buffer::<[u64; 3]>(Access::Random);
        for link in by_link(statements) {
            let direct = link.partition_point(|statement| statement.direct > 0.0);
            table.push(u32::try_from(direct).unwrap_or(u32::MAX))?;
            let quoted = link.iter().take(direct.clamp(1, KEPT));
            for (Statement { places: [a, b], .. }, slot) in quoted.zip(table.len()..) {
                wanted.push([*a.min(b), *a.max(b), slot as u64])?;
            }
            table.extend(&[NONE; KEPT])?;
        }
        job.check()?;
        wanted.sort_unstable();

        let work = |run: &[[u64; 3]]| {
            let (mut quotes, mut last, mut places) = (Vec::new(), 0..0, None);
            for &[first, second, slot] in run {
                if places.replace([first, second]) == Some([first, second]) {
                    quotes.push((slot as usize, None));
                    continue;
                }
                let line = corpus.line_at(first as usize)?;
                let span = sentence(corpus, line, first as usize..second as usize + 1)?;
                let is_new = std::mem::replace(&mut last, span.clone()) != span;
                let quote = is_new
                    .then(|| Ok::<_, crate::Error>([corpus.text(span)?, corpus.source(line)?]));
                quotes.push((slot as usize, quote.transpose()?));
            }
            Ok(quotes)
        };
        let (mut bounds, mut text) =
            (job.zeros(Access::Sequential, 1)?, job.buffer(Access::Sequential));
        job.ordered(wanted.chunks(1 << 12), work, |quotes| {
            for (slot, quote) in quotes {
                for part in quote.iter().flatten() {
                    text.extend(part.as_bytes())?;
                    bounds.push(text.len() as u64)?;
                }
                table[slot] = (bounds.len() / 2 - 1) as u32;
            }
            Ok(())
        })?;
        Ok(Self { links: table.into(), bounds: bounds.into(), text: text.into() })
    }

    /// A link's number of sentences, and then the numbers of its quotes.
    pub fn entry(&self, link: usize) -> Result<&[u32]> {
        self.links.get(link * (KEPT + 1)..(link + 1) * (KEPT + 1))
    }

    pub fn of(&self, link: usize) -> Result<Vec<Quote>> {
        let entry = self.entry(link)?;
        let part = |index: usize| -> Result<String> {
            let bounds = self.bounds.get(index..index + 2)?;
            let bytes = self.text.get(bounds[0] as usize..bounds[1] as usize)?;
            Ok(String::from_utf8_lossy(bytes).into_owned())
        };
        let mut quotes: Vec<_> = entry[1..].iter().filter(|&&it| it != NONE).collect();
        quotes.dedup();
        let quote = |&id: &u32| {
            Ok(Quote { sentence: part(2 * id as usize)?, source: part(2 * id as usize + 1)? })
        };
        quotes.into_iter().map(quote).collect()
    }
}

/// `span`, widened to the nearest full stops. Unlike the sentence segmenter, it need not read
/// the whole line.
fn sentence(corpus: &Corpus, line: usize, span: Range<usize>) -> Result<Range<usize>> {
    let (line, tokens) = (corpus.line_span(line)?, corpus.tokens.all()?);
    let starts = |&place: &usize| match corpus.token(type_of(tokens[place - 1])).form {
        "." | "!" | "?" | "।" => tokens[place] & SPACED != 0,
        form => form == "。",
    };
    let (first, last) =
        (line.start.max(span.start.saturating_sub(REACH)), line.end.min(span.end + REACH));
    let start = (first + 1..=span.start).rev().find(starts).unwrap_or(first);
    Ok(start..(span.end..last).find(starts).unwrap_or(last))
}

impl Store for Quotes {
    fn store(&self) -> Record {
        Record::default()
            .with_array("links", &self.links)
            .with_array("bounds", &self.bounds)
            .with_array("text", &self.text)
    }

    fn restore(record: &Record) -> Result<Self> {
        let (links, bounds) = (record.array("links")?, record.array("bounds")?);
        Ok(Self { links, bounds, text: record.array("text")? })
    }
}
