//! A list of phrases, as the words that a corpus's tokens are compared with.

use std::borrow::Cow;
use std::cmp::Reverse;

use hashbrown::{HashMap, HashSet};

use crate::corpus::{Corpus, Namer, Terms, Token};
use crate::runtime::{Access, Buffer, Job};
use crate::storage::Strings;
use crate::words::Interner;
use crate::{Result, ensure};

/// The most tokens in a phrase.
const LONGEST: usize = 100;

/// Phrases that have been cut and folded as a corpus's text is.
///
/// Case, stems and lemmas apply to a phrase's words. Filters and tags do not, so a stop list leaves
/// "statue of liberty" whole. Punctuation is a word like any other: "york times" does not occur in
/// "York, times", and "St. Louis" needs its full stop.
pub struct PhraseList {
    /// Each phrase as it is shown: folded, with single spaces.
    pub names: Strings,
    /// Each phrase's words, as numbers from 1.
    pub(super) words: Vec<Vec<u32>>,
    /// Each type's number, or 0 if it is in no phrase.
    pub(super) of_type: Buffer<u32>,
}

impl PhraseList {
    /// Phrases as a user typed them. With lemmas, each word stands for its commonest reading.
    pub fn typed(corpus: &Corpus, phrases: &Strings, terms: &Terms, job: &Job) -> Result<Self> {
        let terms = unfiltered(terms, corpus);
        let namer = Namer::new(&terms);
        let fold = |form| namer.word(Token { form, ..Token::default() }).unwrap_or_default();
        if !terms.lemma {
            return Self::new(corpus, phrases, &terms, fold, job);
        }
        let words = phrases.iter().flat_map(|phrase| cut(corpus, phrase)).map(|(_, word)| word);
        let lemmas = commonest_lemmas(corpus, &namer, &words.map(fold).collect(), job)?;
        let lemma = |form| {
            let word = fold(form);
            lemmas.get(&word).cloned().unwrap_or(word)
        };
        Self::new(corpus, phrases, &terms, lemma, job)
    }

    /// The [`names`](Self::names) of another list, which mean the same in every corpus.
    pub fn named(corpus: &Corpus, names: &Strings, terms: &Terms, job: &Job) -> Result<Self> {
        Self::new(corpus, names, &unfiltered(terms, corpus), Cow::from, job)
    }

    fn new<'a>(
        corpus: &Corpus,
        phrases: &'a Strings,
        terms: &Terms,
        fold: impl Fn(&'a str) -> Cow<'a, str>,
        job: &Job,
    ) -> Result<Self> {
        let mut keys = Interner::new(phrases.len(), job)?;
        let (mut names, mut words) = (Vec::new(), Vec::new());
        for phrase in phrases.iter() {
            job.check()?;
            let (mut name, mut numbers) = (String::new(), Vec::new());
            for (spaced, word) in cut(corpus, phrase) {
                let word = fold(word);
                name.extend([if spaced && !name.is_empty() { " " } else { "" }, &word]);
                numbers.push(keys.intern(&terms.stem_of(&word))? + 1);
            }
            ensure!(
                numbers.len() <= LONGEST,
                Limit,
                "a phrase has at most {LONGEST} words, but {name:.40}... has {}",
                numbers.len()
            );
            names.push(name);
            words.push(numbers);
        }

        let (namer, mut of_type) =
            (Namer::new(terms), job.zeros(Access::Random, corpus.types.len())?);
        const RUN: usize = 1 << 13;
        job.each((0..).step_by(RUN).zip(of_type.chunks_mut(RUN)), |(first, numbers)| {
            for (type_id, number) in (first..).zip(numbers) {
                let word = namer.word(corpus.token(type_id)).ok();
                *number =
                    word.and_then(|word| keys.find(&terms.stem_of(&word))).map_or(0, |key| key + 1);
            }
            Ok(())
        })?;
        Ok(Self { names: names.into_iter().collect(), words, of_type })
    }

    /// How many tokens a phrase has.
    pub fn length(&self, phrase: usize) -> usize {
        self.words[phrase].len()
    }
}

/// `terms` without the steps that drop or tag a token.
pub(super) fn unfiltered(terms: &Terms, corpus: &Corpus) -> Terms {
    let mut terms = terms.for_split(corpus.split);
    (terms.punctuation, terms.tag) = (Some(true), false);
    terms.stop_words.clear();
    terms
}

/// A phrase's tokens, and whether a space comes before each.
fn cut<'a>(_corpus: &Corpus, phrase: &'a str) -> Vec<(bool, &'a str)> {
    phrase.split_whitespace().map(|word| (true, word)).collect()
}

/// For each of `words`, the commonest lemma among the tokens that have it as form or as lemma.
fn commonest_lemmas<'a>(
    corpus: &'a Corpus,
    namer: &Namer<'a>,
    words: &HashSet<Cow<'a, str>>,
    job: &Job,
) -> Result<HashMap<Cow<'a, str>, Cow<'a, str>>> {
    let mut readings: HashMap<_, u64> = HashMap::new();
    for (type_id, &frequency) in corpus.type_frequencies(job)?.iter().enumerate() {
        let token = corpus.token(type_id);
        let [form, lemma] = [Token { lemma: "", ..token }, token].map(|token| namer.word(token));
        let (Ok(form), Ok(lemma)) = (form, lemma) else { continue };
        let names = [Some(form).filter(|form| *form != lemma), Some(lemma.clone())];
        for word in names.into_iter().flatten().filter(|word| words.contains(word)) {
            *readings.entry((word, lemma.clone())).or_default() += frequency;
        }
    }
    let mut readings = Vec::from_iter(readings);
    readings.sort_unstable_by_key(|((_, lemma), often)| (*often, Reverse(lemma.clone())));
    Ok(readings.into_iter().map(|(reading, _)| reading).collect())
}
