//! Which of the best-scoring entries a thesaurus lists.

use std::collections::BTreeSet;

use hashbrown::HashSet;

use super::Thesaurus;
use crate::Result;
use crate::corpus::Terms;
use crate::words::{Language, Spelling, Stem, is_word, singular};

pub struct Answers<'a> {
    terms: &'a Terms,
    function_words: BTreeSet<&'static str>,
    is_english: bool,
    spelling: Spelling,
}

impl<'a> Answers<'a> {
    pub fn new(thesaurus: &'a Thesaurus) -> Result<Self> {
        let language = thesaurus.language.as_deref().map(Language::named).transpose()?;
        let stem = language.and_then(|language| Stem::try_from(language.name.to_owned()).ok());
        Ok(Self {
            terms: &thesaurus.options.terms,
            function_words: language.map(Language::function_words).unwrap_or_default(),
            is_english: language == Some(Language::ENGLISH),
            spelling: Spelling { stem, ..Spelling::PLAIN },
        })
    }

    /// A test to put to the entries from the best down.
    ///
    /// It refuses punctuation, function words unless `query` is one, and whatever
    /// repeats the query or an earlier answer: another form of it, a part of it or an extension.
    pub fn to(&self, query: &str) -> impl FnMut(&str) -> bool {
        let wants_content = !self.function_words.contains(&*self.bare(query));
        let mut listed = Listed::default();
        listed.add(self.stems(query));
        move |entry| {
            let bare = self.bare(entry);
            is_word(&bare)
                && !(wants_content && self.function_words.contains(&*bare))
                && listed.add(self.stems(entry))
        }
    }

    /// In lower case, and without a tag.
    fn bare(&self, entry: &str) -> String {
        let tagged = entry.rsplit_once('_').filter(|_| self.terms.tag);
        self.spelling.fold(tagged.map_or(entry, |(word, _)| word)).into_owned()
    }

    fn stems(&self, entry: &str) -> Vec<String> {
        let stem = |word| {
            let word = if self.is_english { singular(word) } else { word.into() };
            self.spelling.stem(&word).into_owned()
        };
        self.bare(entry).split(' ').map(stem).collect()
    }
}

/// The stems of the entries so far: of each whole one, and of each run of its words.
#[derive(Default)]
struct Listed {
    wholes: HashSet<Vec<String>>,
    runs: HashSet<Vec<String>>,
}

impl Listed {
    /// Adds an entry unless it holds an earlier one or lies within one, and says whether it did.
    fn add(&mut self, stems: Vec<String>) -> bool {
        let runs = || (1..=stems.len()).flat_map(|length| stems.windows(length));
        let is_new = !self.runs.contains(&stems) && runs().all(|run| !self.wholes.contains(run));
        if is_new {
            self.runs.extend(runs().map(<[String]>::to_vec));
            self.wholes.insert(stems);
        }
        is_new
    }
}
