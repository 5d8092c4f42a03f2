//! Which of the best-scoring entries a thesaurus lists.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::Thesaurus;
use crate::Result;
use crate::corpus::Terms;
use crate::words::{Language, Spelling, is_word, singular};

/// With more than this share of its uses in a longer name, a name is a fragment of that.
const MOSTLY: f64 = 0.75;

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
    /// How often the entry is used, if it is a name and this run could be one by itself.
    name_uses: Option<u64>,
}

/// The runs of the entries so far, by their stems.
type Listed = HashMap<Vec<String>, Vec<Run>>;

impl<'a> Answers<'a> {
    pub fn new(thesaurus: &'a Thesaurus) -> Result<Self> {
        let language = thesaurus.language.as_deref().map(Language::named).transpose()?;
        Ok(Self {
            terms: &thesaurus.options.terms,
            function_words: FunctionWords::new(language, &thesaurus.options.terms),
            is_english: language == Some(Language::ENGLISH),
            spelling: language.map_or(Spelling::PLAIN, |known| Spelling::stemming(known.name)),
        })
    }

    /// A test to put to the entries from the best down, each with its uses if it is a name.
    ///
    /// It refuses punctuation, function words unless `query` begins and ends with one, and whatever
    /// repeats the query or an earlier answer: another form of it, a part of it or an extension.
    pub fn to(&self, query: &str, name_uses: Option<u64>) -> impl FnMut(&str, Option<u64>) -> bool {
        let folded = self.spelling.fold(query);
        let mut edges = folded.split(' ').take(1).chain(folded.rsplit(' ').take(1));
        let wants_content = !edges.all(|word| self.function_words.contains(word));
        let mut listed = Listed::new();
        // `York` is no answer for `New York`, though `New York` is one for `York`.
        self.add(&mut listed, query, name_uses.filter(|_| !query.contains(' ')));
        move |entry, name_uses| {
            entry.split(' ').any(|word| is_word(untagged(word, self.terms).0))
                && !(wants_content
                    && entry.split(' ').all(|word| self.function_words.contains(word)))
                && self.add(&mut listed, entry, name_uses)
        }
    }

    /// Adds an entry unless it repeats an earlier one, and says whether it did.
    fn add(&self, listed: &mut Listed, entry: &str, name_uses: Option<u64>) -> bool {
        let plain = |word| {
            let word = self.spelling.fold(untagged(word, self.terms).0);
            let bare = word.strip_suffix("'s").unwrap_or(&word);
            if self.is_english { singular(bare).into_owned() } else { word.into_owned() }
        };
        let words = Vec::from_iter(entry.split(' ').map(plain));
        let stems = Vec::from_iter(words.iter().map(|word| self.spelling.stem(word).into_owned()));
        let written = Vec::from_iter(entry.split(' ').map(|word| self.spelling.fold(word)));
        // "Republic of China" gives China a title, and "United States" ends in no name.
        let starts_name = |start: usize| {
            let is_titled = start > 0 && self.function_words.contains(&written[start - 1]);
            let is_plural = singular(&written[start]) != written[start];
            !(is_titled || self.is_english && is_plural && start > 0)
        };
        let spans = (1..=words.len()).flat_map(|end| (0..end).map(move |start| start..end));
        let runs = Vec::from_iter(spans.map(|span| {
            let is_whole = span.len() == words.len();
            let name_uses =
                name_uses.filter(|_| span.end == words.len() && starts_name(span.start));
            (&stems[span.clone()], Run { words: words[span].to_vec(), is_whole, name_uses })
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
        // A name with more words before it names something else, as `New Mexico` does, unless the
        // shorter is seldom used without them, as `Zealand` is.
        let (shorter, longer) = if first.is_whole { (first, second) } else { (second, first) };
        let are_two_names = !longer.is_whole
            && (shorter.name_uses.zip(longer.name_uses))
                .is_some_and(|(all, within)| within as f64 <= MOSTLY * all as f64);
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
