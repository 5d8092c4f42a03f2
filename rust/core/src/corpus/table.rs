//! The term of each of a corpus's types, worked out once so that a token costs one look-up.
//!
//! Terms are numbered in the order of their first types, whatever the number of threads.

use std::ops::Range;
use std::sync::Arc;

use super::terms::{Label, Namer};
use super::{Corpus, Split, Terms};
use crate::Result;
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::{Array, Strings, StringsWriter};
use crate::words::{Interner, Stem};

/// In [`TermTable::of_type`]: punctuation, which takes no slot in a window.
pub const NO_SLOT: u32 = u32::MAX;
/// In [`TermTable::of_type`]: a stop word or another dropped word, which keeps its slot.
pub const STOPPED: u32 = u32::MAX - 1;

/// Types or words in one piece of work.
const RUN: usize = 1 << 13;

/// The terms of a corpus's types.
pub struct TermTable {
    /// With every `None` settled.
    pub terms: Terms,
    /// What identifies each term: its stem, or the form that its variant spellings share.
    pub keys: Strings,
    /// Each type's term, [`NO_SLOT`] or [`STOPPED`].
    pub of_type: Array<u32>,
    /// Where keys are not words: the words, and which of them names each term.
    names: Option<(Strings, Array<u32>)>,
}

impl TermTable {
    /// The word that users see for a term.
    #[inline]
    pub fn name(&self, term: usize) -> &str {
        match &self.names {
            Some((words, chosen)) => words.get(chosen.verified()[term] as usize),
            None => self.keys.get(term),
        }
    }

    /// The stems if there is a stemmer, and else the words in each of their spellings.
    pub fn listed(&self) -> &Strings {
        self.names
            .as_ref()
            .filter(|_| self.terms.stem.is_none())
            .map_or(&self.keys, |(words, _)| words)
    }

    fn new(corpus: &Corpus, terms: Terms, job: &Job) -> Result<Self> {
        terms.check_layers(corpus)?;
        corpus.check_cut_for(&terms)?;
        let types = corpus.types.len();
        if corpus.split == Split::Given && terms == Terms::default().for_corpus(corpus) {
            let mut of_type = job.zeros(Access::Random, types)?;
            of_type.iter_mut().zip(0..).for_each(|(term, id)| *term = id);
            return Ok(Self {
                terms,
                keys: corpus.types.clone(),
                of_type: of_type.into(),
                names: None,
            });
        }
        job.begin("listing words", 0);
        let (words, of_type) = {
            let namer = Namer::new(&terms);
            relabel(types, types, |id| namer.word(corpus.token(id)), job)?
        };
        match stems(&words, &terms, job)? {
            Some(stems) => Self::stemmed(corpus, terms, words, stems, of_type, job),
            None => Ok(Self { terms, keys: words, of_type: of_type.into(), names: None }),
        }
    }

    /// The table in which those of `words` that have one stem are one term.
    fn stemmed(
        corpus: &Corpus,
        terms: Terms,
        words: Strings,
        (stems, stem_of): (Strings, Buffer<u32>),
        mut of_type: Buffer<u32>,
        job: &Job,
    ) -> Result<Self> {
        let mut frequencies = job.zeros::<u64>(Access::Random, words.len())?;
        let (stem_of, frequencies) = (&*stem_of, &mut *frequencies);
        let types = of_type.iter_mut().zip(corpus.type_frequencies(job)?).enumerate();
        for (id, (word, &frequency)) in types.filter(|(_, (word, _))| **word < STOPPED) {
            // STRASSE does not show how the word is spelled.
            let is_telling = terms.stem.is_some()
                || frequency < 2
                || corpus.token(id).form.contains(char::is_lowercase);
            frequencies[*word as usize] += if is_telling { frequency } else { frequency.min(1) };
            *word = stem_of[*word as usize];
        }
        // The commonest form names a stem. A singular does even if its plural is far commoner,
        // but not if it is so rare that the plural is probably no plural.
        let claim = |word: usize| {
            let is_key = words.get(word) == stems.get(stem_of[word] as usize);
            let weight = if is_key && terms.stem == Some(Stem::Plural) { 50 } else { 1 };
            let is_fuller = terms.stem.is_none() && !is_key;
            (frequencies[word] * weight, is_fuller, std::cmp::Reverse(words.get(word)))
        };
        let mut chosen = job.zeros(Access::Random, stems.len())?;
        let names = &mut *chosen;
        names.fill(u32::MAX);
        for (word, &stem) in stem_of.iter().enumerate() {
            let name = &mut names[stem as usize];
            if *name == u32::MAX || claim(word) > claim(*name as usize) {
                *name = word as u32;
            }
        }
        Ok(Self {
            terms,
            keys: stems,
            of_type: of_type.into(),
            names: Some((words, chosen.into())),
        })
    }
}

/// The distinct stems of `words`, and each word's. `None` if there is no stemmer and no variant.
///
/// Most words are their own stems, and so distinct already. Only the other stems need a table.
fn stems(words: &Strings, terms: &Terms, job: &Job) -> Result<Option<(Strings, Buffer<u32>)>> {
    const OWN: u32 = u32::MAX;
    if !terms.spelling().merges() {
        return Ok(None);
    }
    let other = |id| {
        let word = words.get(id);
        Some(terms.stem_of(word)).filter(|stem| stem != word).ok_or(OWN)
    };
    let (others, mut stem_of) = relabel(words.len(), 0, other, job)?;
    if terms.stem.is_none() && others.is_empty() {
        return Ok(None);
    }
    job.each((0..).step_by(RUN).zip(stem_of.chunks_mut(RUN)), |(first, stems)| {
        for (word, stem) in (first..).zip(stems).filter(|(_, stem)| **stem == OWN) {
            *stem = others.position(words.get(word)).unwrap_or(OWN);
        }
        Ok(())
    })?;
    let (mut stems, mut numbers) = (StringsWriter::new(job)?, vec![None; others.len()]);
    for (word, stem) in words.iter().zip(&mut *stem_of) {
        let shared = Some(*stem).filter(|&other| other != OWN);
        let next = stems.count() as u32;
        *stem = shared.map_or(next, |other| *numbers[other as usize].get_or_insert(next));
        if *stem == next {
            stems.push(shared.map_or(word, |other| others.get(other as usize)))?;
        }
    }
    Ok(Some((stems.finish(), stem_of)))
}

/// Numbers the distinct labels of `count` items, of which there may be `expected`, and gives each
/// item its label's number.
fn relabel<'a>(
    count: usize,
    expected: usize,
    label: impl Fn(usize) -> Label<'a> + Sync,
    job: &Job,
) -> Result<(Strings, Buffer<u32>)> {
    let (mut distinct, mut ids) =
        (Interner::new(expected, job)?, job.buffer(Access::Random).expecting(count));
    let work = |run: Range<usize>| {
        let (mut words, mut marks) = (StringsWriter::new(job)?, Vec::with_capacity(run.len()));
        for item in run {
            marks.push(match label(item) {
                Ok(word) => words.push(&word).map(|()| 0)?,
                Err(mark) => mark,
            });
        }
        Ok((words.finish(), marks))
    };
    job.ordered(chunks(0..count, RUN), work, |(words, mut marks)| {
        let mut new = Vec::with_capacity(words.len());
        distinct.intern_all(words.len(), |index| words.get(index), &mut new)?;
        marks.iter_mut().filter(|mark| **mark == 0).zip(new).for_each(|(mark, id)| *mark = id);
        ids.extend(&marks)
    })?;
    Ok((distinct.finish(), ids))
}

impl Corpus {
    /// The table for `terms`. The last one is remembered.
    pub fn term_table(&self, terms: &Terms, job: &Job) -> Result<Arc<TermTable>> {
        let terms = terms.for_corpus(self);
        // Never waits: another thread may have held the lock when this process was forked.
        let last = self.cache.terms.try_lock().ok().and_then(|last| last.clone());
        if let Some(table) = last.filter(|table| table.terms == terms) {
            return Ok(table);
        }
        let table = Arc::new(TermTable::new(self, terms, job)?);
        if let Ok(mut last) = self.cache.terms.try_lock() {
            *last = Some(table.clone());
        }
        Ok(table)
    }
}
