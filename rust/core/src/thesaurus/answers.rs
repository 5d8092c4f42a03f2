//! Which of the best-scoring entries a thesaurus lists.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::Thesaurus;
use crate::Result;
use crate::corpus::Terms;
use crate::words::{Language, Spelling, Stem, is_word, singular};

pub struct FunctionWords<'a> {
    terms: &'a Terms,
    words: BTreeSet<&'static str>,
}

impl<'a> FunctionWords<'a> {
    pub fn new(language: Option<Language>, terms: &'a Terms) -> Self {
        Self { terms, words: language.map(Language::function_words).unwrap_or_default() }
    }

    /// Where case or tags are kept, `US` and `will_n` are not among them.
    pub fn contains(&self, word: &str) -> bool {
        let (word, tag) = untagged(word, self.terms);
        tag != "n" && self.words.contains(word)
    }
}

pub struct Answers<'a> {
    terms: &'a Terms,
    function_words: FunctionWords<'a>,
    is_english: bool,
    spelling: Spelling,
}

/// Consecutive words of an entry.
struct Run {
    words: Vec<String>,
    is_whole: bool,
    ends_name: bool,
}

/// The runs of the entries so far, by their stems.
type Listed = HashMap<Vec<String>, Vec<Run>>;

impl<'a> Answers<'a> {
    pub fn new(thesaurus: &'a Thesaurus) -> Result<Self> {
        let language = thesaurus.language.as_deref().map(Language::named).transpose()?;
        let stem = language.and_then(|language| Stem::try_from(language.name.to_owned()).ok());
        Ok(Self {
            terms: &thesaurus.options.terms,
            function_words: FunctionWords::new(language, &thesaurus.options.terms),
            is_english: language == Some(Language::ENGLISH),
            spelling: Spelling { stem, ..Spelling::PLAIN },
        })
    }

    /// A test to put to the entries from the best down, each with whether it is a name.
    ///
    /// It refuses punctuation, function words unless `query` begins and ends with one, and whatever
    /// repeats the query or an earlier answer: another form of it, a part of it or an extension.
    pub fn to(&self, query: &str, is_name: bool) -> impl FnMut(&str, bool) -> bool {
        let folded = self.spelling.fold(query);
        let mut edges = folded.split(' ').take(1).chain(folded.rsplit(' ').take(1));
        let wants_content = !edges.all(|word| self.function_words.contains(word));
        let mut listed = Listed::new();
        self.add(&mut listed, query, is_name);
        move |entry, is_name| {
            entry.split(' ').any(|word| is_word(untagged(word, self.terms).0))
                && !(wants_content
                    && entry.split(' ').all(|word| self.function_words.contains(word)))
                && self.add(&mut listed, entry, is_name)
        }
    }

    /// Adds an entry unless it repeats an earlier one, and says whether it did.
    fn add(&self, listed: &mut Listed, entry: &str, is_name: bool) -> bool {
        let plain = |word| {
            let word = self.spelling.fold(untagged(word, self.terms).0);
            let bare = word.strip_suffix("'s").unwrap_or(&word);
            if self.is_english { singular(bare).into_owned() } else { word.into_owned() }
        };
        let words = Vec::from_iter(entry.split(' ').map(plain));
        let stems = Vec::from_iter(words.iter().map(|word| self.spelling.stem(word).into_owned()));
        let spans = (1..=words.len()).flat_map(|end| (0..end).map(move |start| start..end));
        let runs = Vec::from_iter(spans.map(|span| {
            let (is_whole, ends_name) =
                (span.len() == words.len(), is_name && span.end == words.len());
            (&stems[span.clone()], Run { words: words[span].to_vec(), is_whole, ends_name })
        }));
        let repeats = |(stems, run): &(&[String], Run)| {
            listed.get(*stems).into_iter().flatten().any(|earlier| self.repeats(run, earlier))
        };
        let is_new = !runs.iter().any(repeats);
        if is_new {
            for (stems, run) in runs {
                listed.entry(stems.to_vec()).or_default().push(run);
            }
        }
        is_new
    }

    /// Whether two runs with the same stems make one of their entries a repeat of the other.
    fn repeats(&self, first: &Run, second: &Run) -> bool {
        // A name with more words before it names something else, as `New Mexico` does.
        let are_two_names =
            first.ends_name && second.ends_name && first.is_whole != second.is_whole;
        // English stems also join words that are derived from one root.
        let are_forms = |(a, b): (&String, &String)| {
            !self.is_english
                || self.spelling.common_form(a) == self.spelling.common_form(b)
                || is_participle(a, b)
                || is_participle(b, a)
        };
        (first.is_whole || second.is_whole)
            && !are_two_names
            && first.words.iter().zip(&second.words).all(are_forms)
    }
}

/// A word and its tag, which is empty if the terms add none.
pub fn untagged<'a>(word: &'a str, terms: &Terms) -> (&'a str, &'a str) {
    word.rsplit_once('_').filter(|_| terms.tag).unwrap_or((word, ""))
}

/// Whether `word` is the English `verb` with `-ed` or `-ing`, given that the two have one stem.
/// Two participles are not forms of each other: as adjectives they may be opposites.
fn is_participle(word: &str, verb: &str) -> bool {
    let root = word.strip_suffix("ed").or(word.strip_suffix("ing"));
    root.is_some_and(|root| root.starts_with(verb.strip_suffix(['e', 'y']).unwrap_or(verb)))
}
