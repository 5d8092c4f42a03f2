//! Vectors for words and phrases that an embedding does not list.

mod contexts;
mod reading;
mod spelling;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use self::contexts::Surroundings;
use self::reading::{Reading, ends_in_known_word, letters};
pub(super) use self::spelling::Spellings;
use super::Embedding;
use super::vector::{add_scaled, normalize};
use crate::corpus::{Corpus, NO_SLOT, Terms, Unit};
use crate::phrases::PhraseList;
use crate::runtime::Job;
use crate::storage::remember;
use crate::words::is_word;
use crate::{Error, Result, ensure};

/// Only this many of the first words are compared by spelling.
const MOST_SPELLINGS: usize = 500_000;
/// The weight of an unknown word's look-alikes. That of its parts is 1.
const LOOK_ALIKES: f32 = 0.3;
/// The share of a word that its parts and its look-alikes must account for between them.
const ENOUGH: f32 = 0.5;

/// Punctuation or a symbol, other than the underscore that may mark a tag.
fn is_break(character: char) -> bool {
    let breaks = GeneralCategoryGroup::Punctuation.union(GeneralCategoryGroup::Symbol);
    character != '_' && breaks.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

impl Embedding {
    /// Learns to infer from the text that the vectors were made from.
    pub(super) fn taught(
        mut self,
        corpus: &Corpus,
        of_type: &[u32],
        bounds: &[u64],
        job: &Job,
    ) -> Result<Self> {
        let induction = Surroundings::new(&self, corpus, of_type, bounds, job)?.induction(job)?;
        self.induction = induction.into();
        Ok(self)
    }

    fn listed(&self, word: &str) -> Option<usize> {
        let row = self.words.find(word).or_else(|| self.words.find(&word.to_lowercase()));
        row.map(|row| row as usize)
    }

    /// The row of `text`, with or without hyphens or dots. In a number, those change the meaning.
    fn listed_unbroken(&self, text: &str) -> Option<usize> {
        let unbroken = || self.listed(&text.replace(['-', '‐', '‑', '.'], ""));
        self.listed(text).or_else(|| text.contains(char::is_alphabetic).then(unbroken)?)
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

    /// A word's centred vector, or the best guess at it if there is enough to go on.
    fn direction(&self, word: &str, job: &Job) -> Result<Option<Vec<f32>>> {
        job.check()?;
        let centre = self.centre(job)?;
        let centred = |row: usize| {
            let mut vector = self.row(row)?.to_vec();
            centre.remove_from(&mut vector);
            Result::Ok(vector)
        };
        if let Some(row) = self.listed_unbroken(word) {
            return centred(row).map(Some);
        }
        let (mut sum, mut evidence) = (vec![0.0; self.dim], 0.0);
        if word.contains(is_break) {
            let parts = word.split(is_break).filter(|part| !part.is_empty());
            let whole = parts.clone().map(letters).sum::<usize>() as f32;
            for part in parts {
                if let Some(direction) = self.direction(part, job)? {
                    let share = letters(part) as f32 / whole;
                    add_scaled(&mut sum, share, &direction);
                    evidence += share;
                }
            }
        } else {
            let word = self.words.lookup().spelling.fold(word);
            let reading = Reading::of(&word, self)?;
            if reading.parts.is_empty() && ends_in_known_word(&word, self) {
                return Ok(None);
            }
            let index =
                || Spellings::new(self.words.words(), self.word_count().min(MOST_SPELLINGS), job);
            let alike = remember(&self.spellings, index)?.alike(&word, None, &mut Vec::new());
            for (weight, found) in [(LOOK_ALIKES, alike), (1.0, reading.parts)] {
                for (row, share) in found {
                    add_scaled(&mut sum, weight * share, &centred(row)?);
                    evidence += share;
                }
            }
        }
        Ok((evidence >= ENOUGH && normalize(&mut sum)).then_some(sum))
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
        let mut sum = contexts::sum(contexts, self, job)?;
        if !self.induction.is_empty() {
            let given = std::mem::replace(&mut sum, vec![0.0; self.dim]);
            for (weight, image) in given.into_iter().zip(self.induction.all()?.chunks(self.dim)) {
                add_scaled(&mut sum, weight, image);
            }
        }
        ensure!(normalize(&mut sum), Input, "no known word is near {text:?}: give more sentences");
        Ok(self.centre(job)?.restored(&sum))
    }
}
