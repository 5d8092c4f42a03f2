//! The one test of a corpus's language.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::Result;
use crate::corpus::Corpus;
use crate::runtime::Job;
use crate::words::{Language, Spelling};

/// The commonest words are looked for among this many types, or in annotated text ten times more.
const TYPES: usize = 300;

impl Corpus {
    /// The language of most of the text, if it is one of those that have a stop list.
    pub fn language(&self, job: &Job) -> Result<Option<Language>> {
        let most = if self.layers.pos { 10 * TYPES } else { TYPES };
        let mut commonest = BinaryHeap::new();
        for (id, &frequency) in self.type_frequencies(job)?.iter().enumerate() {
            let entry = (Reverse(frequency), self.types.get(id), id);
            if frequency > 0 && (commonest.len() < most || commonest.peek() > Some(&entry)) {
                commonest.push(entry);
                if commonest.len() > most {
                    commonest.pop();
                }
            }
        }
        let mut words = BTreeMap::<String, u64>::new();
        for (Reverse(frequency), _, id) in commonest {
            *words.entry(Spelling::PLAIN.fold(self.token(id).form).into()).or_default() +=
                frequency;
        }
        let mut words = Vec::from_iter(words);
        words.sort_by_key(|&(_, frequency)| Reverse(frequency));
        Ok(Language::of(&words))
    }
}
