//! The passages that mention each word, which show what a term is discussed with.

use std::ops::Range;

use hashbrown::HashSet;

use super::compounds::Numbering;
use super::grammar::{Text, Word};
use super::pages::{Pages, PagesWriter, compress};
use crate::Result;
use crate::corpus::{prefetch_type, type_of};
use crate::runtime::{Access, Job, chunks_by_cost};
use crate::storage::{Array, Record, Store};

/// A passage is a line, unless that has fewer tokens than the first of these or more than the second.
const PASSAGE: (u64, u64) = (32, 256);
/// About how many uses of words a page covers.
const PAGE: u64 = 1 << 14;

pub struct Mentions {
    /// How many passages the text has.
    pub passages: u32,
    /// The first word of each page.
    firsts: Array<u32>,
    /// For each word in turn: the steps from one of its passages to the next, and then a 0.
    /// Passages are numbered from 1.
    pages: Pages,
}

impl Mentions {
    pub fn none(job: &Job) -> Result<Self> {
        Ok(Self { passages: 0, firsts: Array::default(), pages: PagesWriter::new(job)?.finish() })
    }

    /// `classes` and `uses` are those of the text's types. The model has this many `words`.
    pub fn new(
        numbering: &Numbering<'_>,
        words: usize,
        (classes, uses): (&[Word], &[u64]),
        job: &Job,
    ) -> Result<Self> {
        let text = numbering.text;
        let number = |(id, class): (usize, &Word)| {
            numbering.word(text.word_of(id)).filter(|_| class.is_content()).unwrap_or(u32::MAX)
        };
        let of_type: Vec<_> = classes.iter().enumerate().map(number).collect();
        let mut room = vec![1; words];
        for (&word, &count) in of_type.iter().zip(uses).filter(|&(&word, _)| word != u32::MAX) {
            room[word as usize] += count;
        }
        let pages: Vec<_> = chunks_by_cost(0..words, PAGE, |word| room[word]).collect();
        let share = room.iter().sum::<u64>().div_ceil(job.threads() as u64);
        let shares =
            chunks_by_cost(0..pages.len(), share, |page| room[pages[page].clone()].iter().sum());
        let index =
            Indexer { tokens: text.tokens, ends: &passage_ends(text), of_type, room: &room };

        job.begin("indexing passages", 0);
        let mut writer = PagesWriter::new(job)?;
        job.ordered(
            shares,
            |share| index.compressed(&pages[share], job),
            |frames| frames.iter().try_for_each(|frame| writer.push(frame)),
        )?;
        Ok(Self {
            passages: index.ends.len() as u32,
            firsts: pages.iter().map(|page| page.start as u32).collect::<Vec<_>>().into(),
            pages: writer.finish(),
        })
    }

    /// The passages that have all of some words. The rarest word counts first, and one that
    /// would leave no passage is passed over.
    pub fn of_all(&self, words: impl Iterator<Item = u32>) -> Result<Vec<u32>> {
        let mut seen = HashSet::new();
        let mut lists = words
            .filter(|&word| seen.insert(word))
            .map(|word| self.of(word))
            .collect::<Result<Vec<_>>>()?;
        lists.sort_by_key(Vec::len);
        let narrow = |passages: Vec<u32>, others: Vec<u32>| {
            let shared = passages.iter().filter(|passage| others.binary_search(passage).is_ok());
            Some(shared.copied().collect::<Vec<_>>())
                .filter(|shared| !shared.is_empty())
                .unwrap_or(passages)
        };
        Ok(lists.into_iter().filter(|list| !list.is_empty()).reduce(narrow).unwrap_or_default())
    }

    /// The passages that have a word, in order and numbered from 0. A function word has none.
    fn of(&self, word: u32) -> Result<Vec<u32>> {
        let firsts = self.firsts.verified();
        let Some(page) = firsts.partition_point(|&first| first <= word).checked_sub(1) else {
            return Ok(Vec::new());
        };
        let steps = self.pages.get::<u32>(page)?;
        let own = steps.split(|&step| step == 0).nth((word - firsts[page]) as usize);
        let take = |passage: &mut u32, &step: &u32| {
            *passage = passage.saturating_add(step);
            (*passage <= self.passages).then_some(*passage - 1)
        };
        Ok(own.unwrap_or_default().iter().scan(0, take).collect())
    }
}

/// Where each passage ends. Short lines are joined, and long ones cut.
fn passage_ends(text: &Text<'_>) -> Vec<u64> {
    let (mut ends, mut start) = (Vec::new(), 0);
    for &end in text.line_bounds() {
        while end - start >= PASSAGE.0 {
            start = end.min(start + PASSAGE.1);
            ends.push(start);
        }
    }
    ends.extend(Some(text.tokens.len() as u64).filter(|&end| end > start));
    ends
}

/// Each thread reads the whole text for its own words, so that no lists have to be merged.
struct Indexer<'a> {
    tokens: &'a [u32],
    ends: &'a [u64],
    /// The word of each type that is indexed.
    of_type: Vec<u32>,
    /// The most numbers that each word can need.
    room: &'a [u64],
}

impl Indexer<'_> {
    /// Some successive pages, each given by its words.
    fn compressed(&self, pages: &[Range<usize>], job: &Job) -> Result<Vec<Vec<u8>>> {
        let (first, end) = (pages[0].start, pages[pages.len() - 1].end);
        let mut starts = vec![0];
        for &room in &self.room[first..end] {
            starts.push(starts[starts.len() - 1] + room as usize);
        }
        let mut steps = job.zeros::<u32>(Access::Random, starts[end - first])?;
        // For each word: where its next step goes, and its last passage.
        let mut cursors: Vec<_> = starts[..end - first].iter().map(|&start| (start, 0)).collect();
        let (mut start, mut found) = (0, [0; PASSAGE.1 as usize]);
        for (passage, &end) in (1..).zip(self.ends) {
            if passage & 0xfff == 0 {
                job.check()?;
            }
            // Which tokens are this thread's is unpredictable, so they are picked without a branch.
            let mut count = 0;
            for (position, &token) in (start..).zip(&self.tokens[start..end as usize]) {
                prefetch_type(&self.of_type, self.tokens, position);
                found[count] = (self.of_type[type_of(token)] as usize).wrapping_sub(first);
                count += usize::from(found[count] < cursors.len());
            }
            for &word in &found[..count] {
                let (next, last) = cursors[word];
                steps[next] = passage - last;
                cursors[word] = (next + usize::from(passage > last), passage);
            }
            start = end as usize;
        }
        let frame = |page: &Range<usize>| {
            let lists =
                page.clone().map(|word| &steps[starts[word - first]..=cursors[word - first].0]);
            compress(&lists.collect::<Vec<_>>().concat())
        };
        Ok(pages.iter().map(frame).collect())
    }
}

impl Store for Mentions {
    fn store(&self) -> Record {
        self.pages.store().with_array("firsts", &self.firsts).with_value("passages", &self.passages)
    }

    fn restore(record: &Record) -> Result<Self> {
        let (firsts, pages) = (record.verified_array::<u32>("firsts")?, Pages::restore(record)?);
        if firsts.len() != pages.len() {
            return Err(Record::invalid("firsts"));
        }
        Ok(Self { passages: record.value("passages")?, firsts, pages })
    }
}
