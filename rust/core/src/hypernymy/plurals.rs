//! The names that are shown in the plural, although they are counted in the singular: *Beatles*.

use super::compounds::Numbering;
use super::grammar::{Cue, Cues, Word};
use crate::Result;
use crate::corpus::Corpus;
use crate::storage::{Array, Record, Store, Strings};
use crate::words::Vocabulary;

/// One spelling with a capital must make up more than this share of a word's uses.
const USUAL: f64 = 0.75;

#[derive(Default)]
pub struct Plurals {
    /// In order.
    words: Array<u32>,
    spellings: Strings,
}

impl Plurals {
    /// `classes`, `cues` and `uses` are those of the text's types, and `words` are the model's.
    pub fn new(
        corpus: &Corpus,
        numbering: &Numbering<'_>,
        words: &Vocabulary,
        (classes, cues, uses): (&[Word], &[Cues], &[u64]),
    ) -> Result<Self> {
        let (frequencies, spelling) = (words.frequencies().all()?, &words.lookup().spelling);
        let usual = |(id, class): (usize, &Word)| {
            let is_plural_name = class.has(Word::PLURAL) && class.has(Word::CAPITAL);
            let word = numbering.word(numbering.text.word_of(id)).filter(|_| is_plural_name)?;
            // Without an article, its capital may only have begun a sentence.
            let is_usual = cues.get(id)?.of(Cue::AfterArticle) > 0
                && uses[id] as f64 > USUAL * frequencies[word as usize] as f64;
            let shown = is_usual.then(|| spelling.fold(corpus.token(id).form))?;
            (shown != words.words().get(word as usize)).then_some((word, shown))
        };
        let mut found: Vec<_> = classes.iter().enumerate().filter_map(usual).collect();
        found.sort_unstable();
        Ok(Self {
            words: found.iter().map(|&(word, _)| word).collect::<Vec<_>>().into(),
            spellings: found.iter().map(|(_, shown)| &**shown).collect(),
        })
    }

    pub fn of(&self, word: u32) -> Option<&str> {
        Some(self.spellings.get(self.words.verified().binary_search(&word).ok()?))
    }
}

impl Store for Plurals {
    fn store(&self) -> Record {
        Record::default().with_array("words", &self.words).with_part("spellings", &self.spellings)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self { words: record.verified_array("words")?, spellings: record.part("spellings")? })
    }
}
