//! Vectors for words and phrases that an embedding does not list.

mod contexts;
mod glimpses;
mod reading;
mod spelling;

use self::contexts::{Surroundings, informativeness};
pub(super) use self::glimpses::Glimpses;
use self::reading::Reading;
pub(super) use self::spelling::Spellings;
use super::Embedding;
use super::vector::{add_scaled, normalize};
use crate::corpus::{Corpus, NO_SLOT, Terms, Unit};
use crate::count::Selection;
use crate::phrases::PhraseList;
use crate::runtime::Job;
use crate::storage::remember;
use crate::words::is_word;
use crate::{Error, Result, ensure};

/// Only this many of the first words are compared by spelling.
const MOST_SPELLINGS: usize = 500_000;
/// The weights of an unknown word's contexts and of its look-alikes. That of its parts is 1.
const SEEN: f32 = 0.9;
const LOOK_ALIKES: f32 = 0.3;
/// What joins the parts of a word.
const JOINERS: [char; 8] = ['-', '‐', '‑', '–', '/', '.', '\'', '’'];

impl Embedding {
    /// Learns to infer from the text that the vectors were made from. `every` has all its words.
    pub(super) fn taught(
        self,
        corpus: &Corpus,
        of_type: &[u32],
        every: &Selection,
        within: Unit,
        job: &Job,
    ) -> Result<Self> {
        let bounds = corpus.bounds(within, job)?;
        let around = Surroundings::new(&self, corpus, of_type, bounds.all()?, job)?;
        let (induction, glimpses) =
            (around.induction(job)?, Glimpses::new(&around, corpus, every, job)?);
        let mut taught = self;
        (taught.induction, taught.glimpses) = (induction.into(), glimpses);
        Ok(taught)
    }

    fn listed(&self, word: &str) -> Option<usize> {
        let row = self.words.find(word).or_else(|| self.words.find(&word.to_lowercase()));
        row.map(|row| row as usize)
    }

    /// The vector of `text` if it is listed, with its parts joined in any way. Otherwise the sum of
    /// its words, which spaces divide, and underscores if they mark no tags.
    pub fn infer_from_spelling(&self, text: &str, job: &Job) -> Result<Vec<f32>> {
        let has_tags = self.settings["terms"]["tag"] == true;
        let divides = |c: char| c.is_whitespace() || c == '_' && !has_tags;
        let rejoined = |joiner| self.listed(&text.replace(|c| divides(c) || c == '-', joiner));
        if let Some(row) =
            self.listed(text).or_else(|| [" ", "-", "_"].into_iter().find_map(rejoined))
        {
            return Ok(self.row(row)?.to_vec());
        }
        let unlike = |word: &str| {
            let message =
                format!("no known word is spelt like {word:?}: give sentences that use it");
            Error::UnknownWord(message)
        };
        let mut sum = vec![0.0; self.dim];
        for word in text.split(divides).filter(|word| !word.is_empty()) {
            match self.direction(word, job)? {
                Some(direction) => add_scaled(&mut sum, 1.0, &direction),
                None if is_word(word) => return Err(unlike(word)),
                None => {}
            }
        }
        if !normalize(&mut sum) {
            return Err(unlike(text));
        }
        Ok(self.centre(job)?.restored(&sum))
    }

    /// A word's centred vector, or the best guess at it if there is anything to go on.
    fn direction(&self, word: &str, job: &Job) -> Result<Option<Vec<f32>>> {
        job.check()?;
        let centre = self.centre(job)?;
        let centred = |row: usize| {
            let mut vector = self.row(row)?.to_vec();
            centre.remove_from(&mut vector);
            Result::Ok(vector)
        };
        if let Some(row) = self.listed(word).or_else(|| self.listed(&word.replace(JOINERS, ""))) {
            return centred(row).map(Some);
        }
        let (seen_with, shares) = (self.glimpses.of(word, self)?, self.shares()?);
        let contexts = seen_with.iter().map(|&row| (row, informativeness(shares(row))));
        let mut sum = vec![0.0; self.dim];
        if let Some(direction) = self.direction_from(contexts, job)? {
            add_scaled(&mut sum, SEEN, &direction);
        }
        if word.contains(JOINERS) {
            for part in word.split(JOINERS).filter(|part| !part.is_empty()) {
                if let Some(direction) = self.direction(part, job)? {
                    add_scaled(&mut sum, part.len() as f32 / word.len() as f32, &direction);
                }
            }
        } else {
            let word = self.words.lookup().spelling.fold(word);
            let index =
                || Spellings::new(self.words.words(), self.word_count().min(MOST_SPELLINGS), job);
            let alike = remember(&self.spellings, index)?.alike(&word, None, &mut Vec::new());
            let alike = alike.into_iter().map(|(row, share)| (row, LOOK_ALIKES * share));
            for (row, weight) in alike.chain(Reading::of(&word, !seen_with.is_empty(), self)?.parts)
            {
                add_scaled(&mut sum, weight, &centred(row)?);
            }
        }
        Ok(normalize(&mut sum).then_some(sum))
    }

    /// The centred vector of a word that has these weighted `contexts`, if they say anything.
    fn direction_from(
        &self,
        contexts: impl Iterator<Item = (usize, f64)>,
        job: &Job,
    ) -> Result<Option<Vec<f32>>> {
        let mut sum = contexts::sum(contexts, self, job)?;
        if !self.induction.is_empty() {
            let given = std::mem::replace(&mut sum, vec![0.0; self.dim]);
            for (weight, image) in given.into_iter().zip(self.induction.all()?.chunks(self.dim)) {
                add_scaled(&mut sum, weight, image);
            }
        }
        Ok(normalize(&mut sum).then_some(sum))
    }

    /// A vector for `text` from the words around it in `sentences`.
    pub fn infer_from_use(&self, text: &str, sentences: &Corpus, job: &Job) -> Result<Vec<f32>> {
        let spelling = &self.words.lookup().spelling;
        let terms = Terms { lowercase: Some(true), stem: spelling.stem, ..Terms::default() };
        let list = PhraseList::typed(sentences, &[text].into_iter().collect(), &terms, job)?;
        let uses = list.locate(sentences, job)?.occurrences;
        ensure!(!uses.is_empty(), Input, "{text:?} does not occur in the sentences");
        let row = |type_id| match sentences.token(type_id).form {
            form if !is_word(form) => NO_SLOT,
            form => self.listed(form).unwrap_or(self.words.len()) as u32,
        };
        let of_type = Vec::from_iter((0..sentences.types.len()).map(row));
        let bounds = sentences.bounds(Unit::Line, job)?;
        let around = Surroundings::new(self, sentences, &of_type, bounds.all()?, job)?;
        let contexts = uses.iter().flat_map(|found| around.contexts(found.span()));
        let alone = || Error::Input(format!("no known word is near {text:?}: give more sentences"));
        Ok(self.centre(job)?.restored(&self.direction_from(contexts, job)?.ok_or_else(alone)?))
    }
}
