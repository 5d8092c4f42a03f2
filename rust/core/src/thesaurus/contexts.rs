//! The words around each entry, counted by place.
//!
//! The counts are their own index: the words that have `the` just before them are the words that
//! `the` has just after it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lists::{Lists, ListsWriter, Packer};
use super::weights::Weights;
use crate::Result;
use crate::corpus::{Corpus, NO_SLOT, type_of};
use crate::count::Stream;
use crate::count::cells::Total;
use crate::count::rows::{Counter, Surroundings};
use crate::phrases::{Located, Occurrence};
use crate::runtime::{Access, Buffer, Job, chunks, cpu};
use crate::storage::{Array, Record, Rows, Store};

/// The `WIDTH` words around each entry, half on each side, shared out in order among `PLACES`.
#[derive(Clone)]
pub struct Contexts<const WIDTH: usize, const PLACES: usize> {
    /// Each type's word, as in a [`Selection`](crate::count::Selection).
    of_type: Array<u32>,
    /// For each word and place, the words there.
    around_words: Lists,
    /// For each phrase and place, the words there.
    around_phrases: Lists,
    /// For each word and place, the phrases that have the word in that place.
    phrases_with: Lists,
}

/// What contexts are counted from.
pub struct Source<'a> {
    pub corpus: &'a Corpus,
    pub words: usize,
    pub phrases: &'a Located,
    /// No context crosses one of these token bounds.
    pub bounds: &'a [u64],
    pub weights: &'a Weights,
}

impl<const WIDTH: usize, const PLACES: usize> Contexts<WIDTH, PLACES> {
    /// The contexts, and the sum of the squared weights in each part of each entry's.
    ///
    /// Its places are those of the thesaurus from `first_place` on.
    pub fn count(
        &Source { corpus, words, phrases, bounds, weights }: &Source,
        of_type: Vec<u32>,
        first_place: usize,
        job: &Job,
    ) -> Result<(Self, Vec<f64>)> {
        let square = |entry: usize, place: usize, word: u32, count: u64| {
            let context = weights.context(first_place + place, word as usize);
            let weight = weights.of(count, weights.of_entry[entry], context);
            f64::from(weight * weight)
        };
        let of_words = |job: &Job| {
            let (gap, pad) = (words as u32, WIDTH / 2);
            let stream = Stream { of_type: &of_type, gap, bounds, pad, subsample: None };
            let stream = stream.write(corpus, job)?;
            let around = Placed::<WIDTH, PLACES, true> { stream: stream.verified(), words };
            around.count(around.stream, 0..words, square, job)
        };
        let of_phrases = |job: &Job| {
            let beside = beside::<WIDTH>(corpus, &phrases.occurrences, &of_type, bounds, job)?;
            let mut targets = job.zeros(Access::Sequential, phrases.occurrences.len())?;
            targets.iter_mut().zip(&*phrases.occurrences).for_each(|(id, own)| *id = own.phrase);
            let around = Placed::<WIDTH, PLACES, false> { stream: &beside, words };
            let counted =
                around.count(&targets, words..words + phrases.names.len(), square, job)?;
            Ok((inverted(&counted.0, words, PLACES, job)?, counted))
        };
        let ((around_words, mut squares), (phrases_with, (around_phrases, more))) =
            job.both(of_words, of_phrases)?;
        squares.extend(more);
        Ok((Self { of_type: of_type.into(), around_words, around_phrases, phrases_with }, squares))
    }

    /// Whether these are the contexts of so many words, and of so many entries in all.
    pub fn fits(&self, words: usize, entries: usize) -> bool {
        [self.around_words.count(), self.phrases_with.count()] == [words * PLACES; 2]
            && self.around_words.count() + self.around_phrases.count() == entries * PLACES
    }

    pub fn is_of(&self, corpus: &Corpus) -> bool {
        self.of_type.len() == corpus.types.len()
    }

    fn word_count(&self) -> usize {
        self.around_words.count() / PLACES
    }

    /// Passes on each `(place, word, count)` of an entry, in that order.
    #[inline(always)]
    pub fn of_entry(&self, entry: usize, mut visit: impl FnMut(usize, usize, u64)) -> Result<()> {
        let (lists, row) = match entry.checked_sub(self.word_count()) {
            None => (&self.around_words, entry),
            Some(phrase) => (&self.around_phrases, phrase),
        };
        for place in 0..PLACES {
            lists.get(row * PLACES + place)?.for_each(|(word, count)| visit(place, word, count));
        }
        Ok(())
    }

    /// As [`of_entry`](Self::of_entry), for the occurrences of a phrase that is not stored.
    pub fn of_occurrences(
        &self,
        corpus: &Corpus,
        occurrences: &[Occurrence],
        bounds: &[u64],
        job: &Job,
        mut visit: impl FnMut(usize, usize, u64),
    ) -> Result<()> {
        let beside = beside::<WIDTH>(corpus, occurrences, self.of_type.load(job)?, bounds, job)?;
        let mut counts = BTreeMap::new();
        for (at, &word) in beside.iter().enumerate() {
            if (word as usize) < self.word_count() {
                *counts.entry((at % WIDTH * PLACES / WIDTH, word as usize)).or_default() += 1;
            }
        }
        counts.into_iter().for_each(|((place, word), count)| visit(place, word, count));
        Ok(())
    }

    /// Passes on each entry that has `word` in `place`, with the count.
    #[inline(always)]
    pub fn with(&self, place: usize, word: usize, mut visit: impl FnMut(usize, u64)) -> Result<()> {
        let (opposite, words) = (PLACES - 1 - place, self.word_count());
        self.around_words.get(word * PLACES + opposite)?.for_each(|(id, count)| visit(id, count));
        let phrases = self.phrases_with.get(word * PLACES + place)?;
        phrases.for_each(|(phrase, count)| visit(words + phrase, count));
        Ok(())
    }
}

impl<const WIDTH: usize, const PLACES: usize> Store for Contexts<WIDTH, PLACES> {
    fn store(&self) -> Record {
        Record::default()
            .with_array("of_type", &self.of_type)
            .with_part("around_words", &self.around_words)
            .with_part("around_phrases", &self.around_phrases)
            .with_part("phrases_with", &self.phrases_with)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self {
            of_type: record.array("of_type")?,
            around_words: record.part("around_words")?,
            around_phrases: record.part("around_phrases")?,
            phrases_with: record.part("phrases_with")?,
        })
    }
}

/// The words around each position: of a running text if `IN_TEXT`, and otherwise of a list that
/// [`beside`] made. Ids from `words` up stand for none.
#[derive(Clone, Copy)]
struct Placed<'a, const WIDTH: usize, const PLACES: usize, const IN_TEXT: bool> {
    stream: &'a [u32],
    words: usize,
}

impl<const WIDTH: usize, const PLACES: usize, const IN_TEXT: bool> Surroundings
    for Placed<'_, WIDTH, PLACES, IN_TEXT>
{
    fn width(&self) -> usize {
        self.words * PLACES
    }

    fn reach(&self) -> u64 {
        WIDTH as u64
    }

    fn most(&self) -> u128 {
        WIDTH as u128
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        let first = Self::first(position);
        cpu::prefetch(self.stream, first);
        cpu::prefetch(self.stream, first + WIDTH - usize::from(!IN_TEXT));
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        let first = Self::first(position);
        for slot in 0..WIDTH {
            let past_target = usize::from(IN_TEXT && slot >= WIDTH / 2);
            let (id, place) =
                (self.stream[first + slot + past_target] as usize, slot * PLACES / WIDTH);
            let (column, none) = (place * self.words + id, self.width() + place);
            let column = std::hint::select_unpredictable(id < self.words, column, none);
            add(column as u32, T::from(1));
        }
    }
}

impl<const WIDTH: usize, const PLACES: usize, const IN_TEXT: bool>
    Placed<'_, WIDTH, PLACES, IN_TEXT>
{
    /// Where the words around a position begin.
    #[inline(always)]
    fn first(position: usize) -> usize {
        if IN_TEXT { position.wrapping_sub(WIDTH / 2) } else { position * WIDTH }
    }

    /// For each of `entries` and each place, the ids there, over its positions in `targets`. With
    /// them comes the sum of `square(entry, place, id, count)` for each entry and part.
    fn count(
        &self,
        targets: &[u32],
        entries: Range<usize>,
        square: impl Fn(usize, usize, u32, u64) -> f64 + Sync,
        job: &Job,
    ) -> Result<(Lists, Vec<f64>)> {
        let counter = Counter::new(targets, entries.len(), self, job)?;
        let (largest, cells) = counter.bounds(None::<&Counter<Self>>)?;
        let (mut lists, mut squares) = (ListsWriter::new(cells, job), Vec::new());
        let append = |(run, sums): (Packer, Vec<f64>)| {
            squares.extend(sums);
            lists.append(&run)
        };
        let (all, first) = (0..entries.len(), entries.start);
        if largest > u32::MAX.into() {
            counter.count(
                all,
                |row, rows| self.pack::<u64>(first + row, &rows, &square),
                append,
            )?;
        } else {
            counter.count(
                all,
                |row, rows| self.pack::<u32>(first + row, &rows, &square),
                append,
            )?;
        }
        Ok((lists.finish(), squares))
    }

    /// [`count`](Self::count)'s results for the rows of the entries from `first` on.
    fn pack<T: Copy + Into<u64>>(
        &self,
        first: usize,
        rows: &Rows<T>,
        square: impl Fn(usize, usize, u32, u64) -> f64,
    ) -> (Packer, Vec<f64>) {
        let (mut packer, parts) = (Packer::default(), PLACES.div_ceil(2));
        let mut squares = vec![0.0; parts * rows.ends.len()];
        for (row, sums) in squares.chunks_mut(parts).enumerate() {
            let mut rest = rows.span(row);
            for place in 0..PLACES {
                let start = (place * self.words) as u32;
                let is_here = |&column: &u32| column < start + self.words as u32;
                let end = rest.start + rows.columns[rest.clone()].partition_point(is_here);
                let ids = rows.columns[rest.start..end].iter().map(|column| column - start);
                let cells = ids.zip(rows.values[rest.start..end].iter().map(|&n| n.into()));
                let add = |sum, (id, count)| sum + square(first + row, place, id, count);
                sums[place / 2] = cells.clone().fold(sums[place / 2], add);
                packer.push(cells);
                rest.start = end;
            }
        }
        (packer, squares)
    }
}

/// For each word and place, the phrases whose list for that place has the word.
fn inverted(around: &Lists, words: usize, places: usize, job: &Job) -> Result<Lists> {
    let mut starts = vec![0; words * places + 2];
    let each = |visit: &mut dyn FnMut(usize, [u64; 2])| {
        (0..around.count()).try_for_each(|list| {
            let (phrase, place) = ((list / places) as u64, list % places);
            let cells = job.check().and(around.get(list))?;
            cells.for_each(|(word, count)| visit(word * places + place, [phrase, count]));
            Result::Ok(())
        })
    };
    // List `i` is counted at `i + 2`, so that `i + 1` is its cursor and ends as its bound.
    each(&mut |list, _| starts[list + 2] += 1)?;
    (1..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
    let mut cells = job.zeros(Access::Random, starts[starts.len() - 1])?;
    each(&mut |list, cell| {
        cells[starts[list + 1]] = cell;
        starts[list + 1] += 1;
    })?;
    let pack = |run: Range<usize>| {
        let mut packer = Packer::default();
        for own in run.map(|list| &cells[starts[list]..starts[list + 1]]) {
            packer.push(own.iter().map(|&[phrase, count]| (phrase as u32, count)));
        }
        Ok(packer)
    };
    let mut lists = ListsWriter::new(cells.len(), job);
    job.ordered(chunks(0..words * places, 1 << 10), pack, |run| lists.append(&run))?;
    Ok(lists.finish())
}

/// The `WIDTH` words around each occurrence, with [`NO_SLOT`] past the ends of its unit.
fn beside<const WIDTH: usize>(
    corpus: &Corpus,
    occurrences: &[Occurrence],
    of_type: &[u32],
    bounds: &[u64],
    job: &Job,
) -> Result<Buffer<u32>> {
    const RUN: usize = 1 << 12;
    let tokens = corpus.tokens.load(job)?;
    let mut found = job.zeros(Access::Sequential, occurrences.len() * WIDTH)?;
    job.each(found.chunks_mut(RUN * WIDTH).zip(occurrences.chunks(RUN)), |(found, run)| {
        let mut unit = bounds.partition_point(|&bound| bound <= run[0].start) - 1;
        found.fill(NO_SLOT);
        for (ids, occurrence) in found.chunks_mut(WIDTH).zip(run) {
            while bounds[unit + 1] <= occurrence.start {
                unit += 1;
            }
            let (span, start, end) =
                (occurrence.span(), bounds[unit] as usize, bounds[unit + 1] as usize);
            let word = |&token: &u32| Some(of_type[type_of(token)]).filter(|&id| id != NO_SLOT);
            let before = tokens[start..span.start].iter().rev().filter_map(word);
            let after = tokens[span.end.min(end)..end].iter().filter_map(word);
            let (left, right) = ids.split_at_mut(WIDTH / 2);
            left.iter_mut().rev().zip(before).for_each(|(slot, id)| *slot = id);
            right.iter_mut().zip(after).for_each(|(slot, id)| *slot = id);
        }
        Ok(())
    })?;
    Ok(found)
}
