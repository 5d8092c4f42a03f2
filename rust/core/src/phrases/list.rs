//! A list of phrases, as the words that a corpus's tokens are compared with.

use std::borrow::Cow;
use std::cmp::Reverse;

use hashbrown::hash_map::Entry;
use hashbrown::{HashMap, HashSet};

use crate::corpus::{Corpus, Namer, Split, Terms, Token};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::{Strings, StringsWriter};
use crate::words::{Interner, Vocabulary};
use crate::{Result, ensure};

/// The most tokens in a phrase.
pub(crate) const LONGEST: usize = 100;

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
        let mut phrases = cut(corpus, phrases, terms, job)?;
        let terms = unfiltered(terms, corpus);
        let namer = Namer::new(&terms);
        for (word, _) in phrases.iter_mut().flatten() {
            let token = Token { form: word, ..Token::default() };
            let named = Namer::word(&namer, token).unwrap_or_default();
            if named != *word {
                *word = named.into_owned();
            }
        }
        if terms.lemma {
            let words = phrases.iter().flatten().map(|(word, _)| Cow::from(word.clone())).collect();
            let lemmas = commonest_lemmas(corpus, &namer, &words, job)?;
            for (word, _) in phrases.iter_mut().flatten() {
                lemmas.get(word.as_str()).into_iter().for_each(|lemma| *word = lemma.to_string());
            }
        }
        let mut names = StringsWriter::new(job)?;
        for phrase in &phrases {
            let spaced =
                phrase.iter().flat_map(|(word, spaced)| [if *spaced { " " } else { "" }, word]);
            names.push(String::from_iter(spaced).trim_start())?;
        }
        Self::new(corpus, names.finish(), &phrases, &terms, job)
    }

    /// The [`names`](Self::names) of another list, which mean the same in every corpus.
    pub fn named(corpus: &Corpus, names: &Strings, terms: &Terms, job: &Job) -> Result<Self> {
        let phrases = cut(corpus, names, terms, job)?;
        Self::new(corpus, names.clone(), &phrases, &unfiltered(terms, corpus), job)
    }

    fn new(
        corpus: &Corpus,
        names: Strings,
        phrases: &[Cut],
        terms: &Terms,
        job: &Job,
    ) -> Result<Self> {
        let mut keys = Interner::new(phrases.len(), job)?;
        let mut outlines = vec![false; 1 << OUTLINE_BITS];
        let (mut numbers, mut words) = (HashMap::new(), Vec::with_capacity(phrases.len()));
        for phrase in phrases {
            let mut path = Vec::with_capacity(phrase.len());
            for (word, _) in phrase {
                path.push(match numbers.entry(word.as_str()) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let key = terms.key(word);
                        outline(&key).into_iter().for_each(|slot| outlines[slot] = true);
                        *new.insert(keys.intern(&key)? + 1)
                    }
                });
            }
            words.push(path);
        }

        // Only a user's own lemma is not yet folded.
        let find = |word: Cow<str>| match terms.lemmas.is_empty() {
            true => keys.find(&terms.stem_of(&word)),
            false => keys.find(&terms.key(&word)),
        };
        let keeps_letters = terms.stem.is_none() && !terms.renames();
        let is_in_none = |form| keeps_letters && outline(form).is_some_and(|slot| !outlines[slot]);
        const RUN: usize = 1 << 13;
        let (namer, mut of_type) =
            (Namer::new(terms), job.zeros(Access::Random, corpus.types.len())?);
        job.each((0..).step_by(RUN).zip(of_type.chunks_mut(RUN)), |(first, numbers)| {
            for (type_id, number) in (first..).zip(numbers) {
                let token = corpus.token(type_id);
                if !is_in_none(token.form) {
                    *number = namer.word(token).ok().and_then(find).map_or(0, |key| key + 1);
                }
            }
            Ok(())
        })?;
        Ok(Self { names, words, of_type })
    }

    /// For each entry, the name of the first that has the same words.
    pub fn first_names(&self) -> Strings {
        let mut firsts = HashMap::with_capacity(self.words.len());
        let entries = self.names.iter().zip(&self.words);
        entries.map(|(name, path)| *firsts.entry(path).or_insert(name)).collect()
    }

    /// The entries that can have rows beside `words`: those of several tokens that repeat no other.
    #[must_use]
    pub fn beside(self, words: &Vocabulary) -> Self {
        let mut seen = HashSet::with_capacity(self.words.len());
        // A caller's own token may have a space in it, and then keeps its name.
        let spaced: Strings = words.words().iter().filter(|word| word.contains(' ')).collect();
        let is_word = |name: &str| {
            if name.contains(' ') { &spaced } else { words.words() }.position(name).is_some()
        };
        let is_kept = Vec::from_iter(
            (self.names.iter().zip(&self.words))
                .map(|(name, path)| path.len() > 1 && !is_word(name) && seen.insert(path)),
        );
        drop(seen);
        let (names, words): (Vec<_>, _) = (self.names.iter().zip(self.words).zip(is_kept))
            .filter_map(|(entry, is_kept)| is_kept.then_some(entry))
            .unzip();
        Self { names: names.into_iter().collect(), words, of_type: self.of_type }
    }
}

const OUTLINE_BITS: u32 = 18;

/// A hash that ignores case, of a word that is all ASCII letters. It spares most types the folding.
fn outline(word: &str) -> Option<usize> {
    let hash = word.bytes().try_fold(0_u32, |hash, byte| {
        byte.is_ascii_alphabetic()
            .then(|| (hash ^ u32::from(byte | 0x20)).wrapping_mul(0x9E37_79B1))
    })?;
    Some((hash >> (32 - OUTLINE_BITS)) as usize)
}

/// `terms` without the steps that drop or tag a token.
pub(super) fn unfiltered(terms: &Terms, corpus: &Corpus) -> Terms {
    let mut terms = terms.for_corpus(corpus);
    (terms.punctuation, terms.tag) = (Some(true), false);
    (terms.numbers, terms.addresses, terms.emoji) = (None, None, None);
    terms.stop_words.clear();
    terms
}

/// A phrase's tokens, and whether a space comes before each.
type Cut = Vec<(String, bool)>;

fn cut(corpus: &Corpus, phrases: &Strings, terms: &Terms, job: &Job) -> Result<Vec<Cut>> {
    // Raw text is cut by rule, which spares a question about one phrase the table of all terms.
    let by_rule = |phrase: &str| corpus.split == Split::Unicode && phrase.trim().contains(' ');
    let table =
        (!phrases.iter().all(by_rule)).then(|| corpus.term_table(terms, job)).transpose()?;
    let spelling = terms.for_corpus(corpus).spelling();
    let cut = |phrase| {
        let tokens = match &table {
            Some(table) if !by_rule(phrase) => corpus.query_tokens(phrase, table),
            _ => spelling.cut(phrase.trim()),
        };
        ensure!(
            tokens.len() <= LONGEST,
            Limit,
            "a phrase has at most {LONGEST} words, but \"{phrase:.40}...\" has {}",
            tokens.len()
        );
        Ok(tokens)
    };
    let runs = job.map(chunks(0..phrases.len(), 1 << 11), |run| {
        run.map(|phrase| cut(phrases.get(phrase))).collect::<Result<Vec<_>>>()
    })?;
    Ok(runs.into_iter().flatten().collect())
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
