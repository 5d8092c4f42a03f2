//! Which of the best-scoring entries a thesaurus lists.

use std::collections::BTreeSet;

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
        let mut listed = vec![self.stems(query)];
        move |entry| {
            let (bare, stems) = (self.bare(entry), self.stems(entry));
            let within = |long: &[String], short: &[String]| {
                long.windows(short.len().max(1)).any(|run| run == short)
            };
            let is_new = is_word(&bare)
                && !(wants_content && self.function_words.contains(&*bare))
                && !listed.iter().any(|other| within(other, &stems) || within(&stems, other));
            listed.extend(is_new.then_some(stems));
            is_new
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
