//! Finding each word's occurrences, document by document.

use std::ops::Range;

use crate::corpus::{Corpus, NO_SLOT, Unit};
use crate::count::positions::{Part, Positions};
use crate::count::sides::Sides;
use crate::count::stream::MAX_PAD;
use crate::count::{Context, Decay, Options, Selection, Stream, Window};
use crate::runtime::{Job, chunks_by_cost};
use crate::storage::Array;
use crate::words::Vocabulary;
use crate::{Error, Result, ensure};

/// Positions that share one entry in the table of documents.
const STRIDE: usize = 128;
/// About how many occurrences make one piece of work.
const BLOCK: u64 = 1 << 13;

/// A corpus as streams of words and contexts, as counting with a flat window sees it.
pub struct Index {
    pub words: Vocabulary,
    pub contexts: Vocabulary,
    window: Window,
    pub(super) min_count: u64,
    pub(super) targets: Array<u32>,
    stream: Array<u32>,
    /// Document `i` is the positions `starts[i]..starts[i + 1]` of both streams.
    pub(super) starts: Vec<usize>,
    /// The document of every [`STRIDE`]th position.
    hints: Vec<u32>,
    parts: Vec<Part>,
}

/// One word's positions in order, and which of them each of its documents has.
#[derive(Default)]
pub(super) struct Occurrences {
    pub positions: Vec<usize>,
    pub documents: Vec<(u32, Range<usize>)>,
}

impl Index {
    pub fn new(corpus: &Corpus, options: &Options, job: &Job) -> Result<Self> {
        options.check()?;
        let window = match &options.context {
            Context::Window(
                it @ Window { decay: Decay::Flat, mark: None, subsample: None, .. },
            ) => it.clone(),
            _ => {
                let message = "the context must be a Window without decay, mark or subsample";
                return Err(Error::Input(message.into()));
            }
        };
        ensure!(corpus.document_count() < 1 << 32, Limit, "there are over 2^32 documents");
        let corpus = &corpus.cut_for(&options.terms, job)?;
        let (terms, table) = (&options.terms, corpus.term_table(&options.terms, job)?);
        let select =
            |pos, most| Selection::new(corpus, &table, pos, options.min_count, most, None, job);
        let rows = select(&terms.target_pos, None)?;
        let same = terms.context_pos == terms.target_pos && options.max_contexts.is_none();
        let columns =
            if same { rows.clone() } else { select(&terms.context_pos, options.max_contexts)? };

        let bounds = corpus.bounds(window.within, job)?;
        let (bounds, pad) = (bounds.verified(), MAX_PAD.min(window.left.max(window.right) as _));
        let write = |own: &Selection, other: &Selection| {
            let [gap, other_gap] = [own, other].map(|it| it.vocabulary.len() as u32);
            let ids = own.of_type.verified().iter().zip(other.of_type.verified());
            let closes = |ids| window.close_gaps && ids == (gap, other_gap);
            let of_type: Vec<_> =
                ids.map(|(&id, &other)| if closes((id, other)) { NO_SLOT } else { id }).collect();
            Stream { of_type: &of_type, gap, bounds, pad, subsample: None }.write(corpus, job)
        };
        let targets = write(&rows, &columns)?;
        let stream = if same { targets.clone() } else { write(&columns, &rows)? };

        let (words, documents) = (rows.vocabulary, corpus.bounds(Unit::Document, job)?);
        let starts = starts(targets.verified(), words.len() as u32, bounds, documents.verified());
        let mut hints = Vec::new();
        for (document, end) in (0..).zip(&starts[1..]) {
            hints.resize(end.div_ceil(STRIDE), document);
        }
        let parts = Part::split(targets.verified(), words.len(), 1 << 31, job)?;
        let (contexts, min_count) = (columns.vocabulary, options.min_count);
        Ok(Self { words, contexts, window, min_count, targets, stream, starts, hints, parts })
    }

    pub fn document_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The contexts around a position.
    pub(super) fn contexts_around(&self) -> Sides<'_> {
        let (left, right) = (self.window.left as usize, self.window.right as usize);
        Sides { stream: self.stream.verified(), gap: self.contexts.len() as u32, left, right }
    }

    /// The words that have a position among their contexts.
    pub(super) fn words_around(&self) -> Sides<'_> {
        let (left, right) = (self.window.right as usize, self.window.left as usize);
        Sides { stream: self.targets.verified(), gap: self.words.len() as u32, left, right }
    }

    /// The result of `work` on each of `words`, which must be in increasing order.
    pub(super) fn map_words<S, O: Send>(
        &self,
        words: &[u32],
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u32, &Occurrences) -> Result<O> + Sync,
        job: &Job,
    ) -> Result<Vec<O>> {
        let known = words.last().is_none_or(|&last| (last as usize) < self.words.len());
        ensure!(known && words.is_sorted(), Input, "words must be known and in order");
        let frequencies = self.words.frequencies().verified();
        let (room, mut results) = ((job.budget().spare() as u64 / 8).max(1 << 21), Vec::new());
        // Positions are listed for as many words at a time as the budget has room for.
        for ids in chunks_by_cost(0..self.words.len(), room, |word| frequencies[word]) {
            let place = |id: usize| words.partition_point(|&word| (word as usize) < id);
            let batch = &words[place(ids.start)..place(ids.end)];
            let (Some(&first), Some(&last)) = (batch.first(), batch.last()) else { continue };
            let ids = first as usize..last as usize + 1;
            let sort = |part| Part::sort(part, self.targets.verified(), ids.clone(), job);
            let positions = job.map(&self.parts, sort)?;
            let block = |(own, found): &mut (S, Occurrences), places: Range<usize>| {
                let each = |&word: &u32| {
                    job.check()?;
                    self.find(word, &positions, found);
                    work(own, word, found)
                };
                batch[places].iter().map(each).collect::<Result<Vec<_>>>()
            };
            job.ordered_with(
                chunks_by_cost(0..batch.len(), BLOCK, |at| 16 + frequencies[batch[at] as usize]),
                || (state(), Occurrences::default()),
                block,
                |done| {
                    job.advance(done.len() as u64);
                    results.extend(done);
                    Ok(())
                },
            )?;
        }
        Ok(results)
    }

    fn find(&self, word: u32, parts: &[Positions], found: &mut Occurrences) {
        let Occurrences { positions, documents } = found;
        positions.clear();
        documents.clear();
        for part in parts {
            let (offsets, count) = part.from(word as usize);
            positions.extend(offsets[..count].iter().map(|&offset| part.base() + offset as usize));
        }
        for (place, &position) in positions.iter().enumerate() {
            let mut document = self.hints[position / STRIDE];
            while self.starts[document as usize + 1] <= position {
                document += 1;
            }
            match documents.last_mut() {
                Some((last, places)) if *last == document => places.end += 1,
                _ => documents.push((document, place..place + 1)),
            }
        }
    }
}

/// Where each document bound falls in a stream, which has padding after each of the `units`.
fn starts(stream: &[u32], gap: u32, units: &[u64], documents: &[u64]) -> Vec<usize> {
    // Bounds at 0 share the padding that opens the stream.
    let units = &units[units.partition_point(|&bound| bound == 0) - 1..];
    let paddings = (0..stream.len()).filter(|&position| stream[position] == gap + 1);
    let mut starts = Vec::with_capacity(documents.len());
    for (&bound, position) in units.iter().zip(paddings) {
        starts.resize(
            starts.len() + documents[starts.len()..].iter().take_while(|&&it| it <= bound).count(),
            position,
        );
    }
    starts
}
