//! Finding each word's occurrences, document by document.

use std::ops::Range;

use super::uses::Uses;
use crate::copies::{LEFT_OUT, discounted};
use crate::corpus::{Corpus, Unit};
use crate::count::positions::{Part, Positions};
use crate::count::sides::Sides;
use crate::count::{Context, Decay, Options, Selection, Slots, Window};
use crate::phrases::{Located, PhraseList};
use crate::runtime::{Job, chunks_by_cost};
use crate::storage::{Array, Strings};
use crate::words::Vocabulary;
use crate::{Error, Result, ensure};

/// Positions that share one entry in the table of documents.
const STRIDE: usize = 128;
/// About how many occurrences make one piece of work.
const BLOCK: u64 = 1 << 13;
/// Words that together fill less than one slot in this many are picked out before they are sorted.
const FEW: u64 = 8;

/// A corpus as streams of words and contexts, as counting with a flat window sees it.
pub struct Index {
    /// The single words, and then the phrases.
    pub words: Vocabulary,
    pub contexts: Vocabulary,
    pub(super) corpus: Corpus,
    pub(super) options: Options,
    window: Window,
    /// The single words.
    pub(super) rows: Selection,
    pub(super) located: Located,
    pub(super) phrases: Uses,
    pub(super) targets: Array<u32>,
    stream: Array<u32>,
    /// Document `i` is the positions `starts[i]..starts[i + 1]` of both streams.
    starts: Vec<usize>,
    /// Each document's unit of chance, or [`LEFT_OUT`].
    pub(super) units: Vec<u32>,
    /// The document of every [`STRIDE`]th position.
    hints: Vec<u32>,
}

/// One word's occurrences, and which of them each of its documents, or units, has.
#[derive(Default)]
pub(super) struct Occurrences {
    pub spans: Vec<Slots>,
    pub documents: Vec<(u32, Range<usize>)>,
}

impl Index {
    /// `units` has a number for each document. Those with the same one are resampled together.
    pub fn new(
        corpus: &Corpus,
        options: &Options,
        phrases: &Strings,
        units: Vec<u32>,
        job: &Job,
    ) -> Result<Self> {
        options.check()?;
        let window = match &options.context {
            Context::Window(
                plain @ Window { decay: Decay::Flat, mark: None, subsample: None, .. },
            ) => plain.clone(),
            _ => {
                let message = "the context must be a Window without decay, mark or subsample";
                return Err(Error::Input(message.into()));
            }
        };
        ensure!(corpus.document_count() < 1 << 32, Limit, "there are over 2^32 documents");
        let corpus = &corpus.cut_for(&options.terms, job)?;
        let fits = units.iter().all(|&unit| unit == LEFT_OUT || (unit as usize) < units.len());
        ensure!(fits && units.len() == corpus.document_count(), Input, "give each document a unit");
        let documents = corpus.bounds(Unit::Document, job)?;
        let corpus = discounted(corpus, |document| units[document] == LEFT_OUT, job)?;

        let (terms, table) = (&options.terms, corpus.term_table(&options.terms, job)?);
        let select =
            |pos, most| Selection::new(&corpus, &table, pos, options.min_count, most, None, job);
        let rows = select(&terms.target_pos, None)?;
        let same = terms.context_pos == terms.target_pos && options.max_contexts.is_none();
        let columns =
            if same { rows.clone() } else { select(&terms.context_pos, options.max_contexts)? };
        let list = PhraseList::typed(&corpus, phrases, &table.terms, job)?;
        let located = list.rows(&corpus, &rows.vocabulary, options.min_count, job)?;
        let streams = window.streams(&corpus, &rows, &columns, &located.occurrences, None, job)?;

        let (targets, gap) = (streams.targets.verified(), rows.vocabulary.len() as u32);
        let starts = starts(targets, gap, streams.bounds.verified(), documents.verified());
        let mut hints = Vec::new();
        for (document, end) in (0..).zip(&starts[1..]) {
            hints.resize(end.div_ceil(STRIDE), document);
        }
        Ok(Self {
            words: located.after(&rows.vocabulary)?,
            contexts: columns.vocabulary,
            corpus,
            options: Options { terms: table.terms.clone(), ..options.clone() },
            window,
            rows,
            phrases: Uses::of_phrases(&located, gap, streams.spans, job)?,
            located,
            targets: streams.targets,
            stream: streams.contexts,
            starts,
            units,
            hints,
        })
    }

    pub fn document_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many of [`words`](Self::words) are single words.
    pub fn word_count(&self) -> usize {
        self.rows.vocabulary.len()
    }

    /// The positions of a document in both streams.
    pub(super) fn span(&self, document: usize) -> Range<usize> {
        self.starts[document]..self.starts[document + 1]
    }

    /// The document that has these slots.
    pub(super) fn document_of(&self, slots: Slots) -> usize {
        // A phrase of dropped words may have no slot. The padding before a document is its own.
        let position = slots.range().end - 1;
        let mut document = self.hints[position / STRIDE] as usize;
        while self.starts[document + 1] <= position {
            document += 1;
        }
        document
    }

    /// The contexts around a position.
    pub(super) fn contexts_around(&self) -> Sides<'_> {
        let (left, right) = (self.window.left as usize, self.window.right as usize);
        Sides { stream: self.stream.verified(), gap: self.contexts.len() as u32, left, right }
    }

    /// The words that have a position among their contexts.
    pub(super) fn words_around(&self) -> Sides<'_> {
        let (left, right) = (self.window.right as usize, self.window.left as usize);
        Sides { stream: self.targets.verified(), gap: self.word_count() as u32, left, right }
    }

    /// The result of `work` on each of `words`, which must be in increasing order.
    pub(super) fn map_words<S: Send, O: Send>(
        &self,
        words: &[u32],
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, u32, &Occurrences) -> Result<O> + Sync,
        job: &Job,
    ) -> Result<Vec<O>> {
        let known = words.last().is_none_or(|&last| (last as usize) < self.words.len());
        ensure!(known && words.is_sorted(), Input, "words must be known and in order");
        let map = |words: &[u32], targets: &[u32], spans: Option<&[Slots]>| {
            self.map_targets(words, targets, spans, &state, &work, job)
        };
        let (single, phrases) =
            words.split_at(words.partition_point(|&word| (word as usize) < self.word_count()));
        let frequencies = self.words.frequencies().verified();
        let occurrences: u64 = single.iter().map(|&word| frequencies[word as usize]).sum();
        let mut results = if FEW * occurrences < self.targets.len() as u64 {
            let uses = Uses::of_words(self, single, job)?;
            map(single, &uses.rows, Some(&uses.spans))?
        } else {
            map(single, self.targets.verified(), None)?
        };
        results.extend(map(phrases, &self.phrases.rows, Some(&self.phrases.spans))?);
        Ok(results)
    }

    /// `spans` has the slots of each of `targets`, unless they are the stream itself.
    fn map_targets<S: Send, O: Send>(
        &self,
        words: &[u32],
        targets: &[u32],
        spans: Option<&[Slots]>,
        state: &(impl Fn() -> S + Sync),
        work: &(impl Fn(&mut S, u32, &Occurrences) -> Result<O> + Sync),
        job: &Job,
    ) -> Result<Vec<O>> {
        let parts = Part::split(targets, self.words.len(), 1 << 31, job)?;
        let frequency =
            |id: usize| parts.iter().map(|part| part.frequency(id..id + 1)).sum::<u64>();
        let (room, mut results) = ((job.budget().spare() as u64 / 8).max(1 << 21), Vec::new());
        // Positions are listed for as many words at a time as the budget has room for.
        for ids in chunks_by_cost(0..self.words.len(), room, frequency) {
            let place = |id: usize| words.partition_point(|&word| (word as usize) < id);
            let batch = &words[place(ids.start)..place(ids.end)];
            let (Some(&first), Some(&last)) = (batch.first(), batch.last()) else { continue };
            let ids = first as usize..last as usize + 1;
            let positions = job.map(&parts, |part| part.sort(targets, ids.clone(), job))?;
            let block = |(own, found): &mut (S, Occurrences), places: Range<usize>| {
                let each = |&word: &u32| {
                    job.check()?;
                    self.find(word, &positions, spans, found);
                    work(own, word, found)
                };
                batch[places].iter().map(each).collect::<Result<Vec<_>>>()
            };
            job.ordered_with(
                chunks_by_cost(0..batch.len(), BLOCK, |at| 16 + frequency(batch[at] as usize)),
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

    fn find(&self, word: u32, parts: &[Positions], all: Option<&[Slots]>, found: &mut Occurrences) {
        let Occurrences { spans, documents } = found;
        spans.clear();
        documents.clear();
        for part in parts {
            let (offsets, count) = part.from(word as usize);
            let places = offsets[..count].iter().map(|&offset| part.base() + offset as usize);
            spans.extend(places.map(|place| all.map_or(Slots::new(place, 1), |all| all[place])));
        }
        let mut kept = 0;
        spans.retain(|&slots| {
            let document = self.document_of(slots) as u32;
            match documents.last_mut() {
                Some((last, places)) if *last == document => places.end += 1,
                _ if self.units[document as usize] == LEFT_OUT => return false,
                _ => documents.push((document, kept..kept + 1)),
            }
            kept += 1;
            true
        });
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
            starts.len()
                + documents[starts.len()..].iter().take_while(|&&start| start <= bound).count(),
            position,
        );
    }
    starts
}
