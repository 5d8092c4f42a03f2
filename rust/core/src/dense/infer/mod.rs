//! Vectors for words and phrases that an embedding does not list.

mod contexts;
mod spelling;

use self::contexts::Surroundings;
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

impl Embedding {
    /// Learns to infer from the text that the vectors were made from.
    pub(super) fn with_induction(
        mut self,
        corpus: &Corpus,
        of_type: &[u32],
        within: Unit,
        job: &Job,
    ) -> Result<Self> {
        let induction = Surroundings::new(&self, corpus, of_type, within, job)?.induction(job)?;
        self.induction = induction.into();
        Ok(self)
    }

    /// The vector of `text` if it is listed. Otherwise one from its words, which spaces divide,
    /// and underscores if they mark no tags: each listed word's own, and for the others one from
    /// their spelling.
    pub fn infer_from_spelling(&self, text: &str, job: &Job) -> Result<Vec<f32>> {
        let listed = |word: &str| self.words.find(word).or(self.words.find(&word.to_lowercase()));
        if let Some(row) = listed(text).or(listed(&text.replace('_', " "))) {
            return Ok(self.row(row as usize)?.to_vec());
        }
        let (centre, mut sum) = (self.centre(job)?, vec![0.0; self.dim]);
        let index =
            || Spellings::new(self.words.words(), self.word_count().min(MOST_SPELLINGS), job);
        let unlike = |word: &str| {
            let message =
                format!("no known word is spelt like {word:?}: give sentences that use it");
            Error::UnknownWord(message)
        };
        let has_tags = self.settings["terms"]["tag"] == true;
        for word in text
            .split(|c: char| c.is_whitespace() || c == '_' && !has_tags)
            .filter(|w| !w.is_empty())
        {
            let sources = match listed(word) {
                Some(row) => vec![(row as usize, 1.0)],
                None => {
                    let word = self.words.lookup().spelling.fold(word);
                    remember(&self.spellings, index)?.alike(&word, &mut Vec::new())
                }
            };
            if sources.is_empty() && is_word(word) {
                return Err(unlike(word));
            }
            // A guess from words that disagree is short, and so counts less than a listed word.
            let evidence: f32 = sources.iter().map(|(_, weight)| weight).sum();
            for (row, weight) in sources {
                let mut vector = self.row(row)?.to_vec();
                centre.remove_from(&mut vector);
                add_scaled(&mut sum, weight / evidence, &vector);
            }
        }
        if !normalize(&mut sum) {
            return Err(unlike(text));
        }
        Ok(centre.restored(&sum))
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
            form => (self.words.find(form).or_else(|| self.words.find(&form.to_lowercase())))
                .unwrap_or(self.words.len() as u32),
        };
        let of_type = Vec::from_iter((0..sentences.types.len()).map(row));
        let around = Surroundings::new(self, sentences, &of_type, Unit::Line, job)?;
        let mut sum = vec![0.0; self.dim];
        around.sum(uses.iter().map(|found| found.span()), &mut sum)?;
        if !self.induction.is_empty() {
            let contexts = std::mem::replace(&mut sum, vec![0.0; self.dim]);
            for (weight, image) in contexts.into_iter().zip(self.induction.all()?.chunks(self.dim))
            {
                add_scaled(&mut sum, weight, image);
            }
        }
        ensure!(normalize(&mut sum), Input, "no known word is near {text:?}: give more sentences");
        Ok(self.centre(job)?.restored(&sum))
    }
}
