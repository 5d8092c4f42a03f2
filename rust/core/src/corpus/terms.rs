//! From types to the words that are counted. Worked out once for each distinct token.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::{Corpus, Split, Token};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::{Array, Strings, StringsWriter};
use crate::words::{Interner, Spelling, Stem, is_word};
use crate::{Result, ensure};

/// In [`TermTable::of_type`]: punctuation, which takes no slot in a window.
pub const NO_SLOT: u32 = u32::MAX;
/// In [`TermTable::of_type`]: a stop word, which keeps its slot.
pub const STOPPED: u32 = u32::MAX - 1;

/// How tokens become words. `None` means: as usual for the way that the text was split.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    pub lowercase: Option<bool>,
    pub normalize: Option<bool>,
    pub punctuation: Option<bool>,
    pub stop_words: BTreeSet<String>,
    /// Take the lemma from the annotation.
    pub lemma: bool,
    /// The user's own replacements for folded words.
    pub lemmas: BTreeMap<String, String>,
    pub stem: Option<Stem>,
    /// Append `_n`, `_v` and so on.
    pub tag: bool,
    pub target_pos: BTreeSet<String>,
    pub context_pos: BTreeSet<String>,
}

impl Terms {
    /// With every `None` settled.
    #[must_use]
    pub fn for_split(&self, split: Split) -> Self {
        let given = split == Split::Given;
        Self {
            lowercase: self.lowercase.or(Some(!given)),
            normalize: self.normalize.or(Some(!given)),
            punctuation: self.punctuation.or(Some(given)),
            ..self.clone()
        }
    }

    pub fn spelling(&self) -> Spelling {
        let (normalize, lowercase) = (self.normalize == Some(true), self.lowercase == Some(true));
        Spelling { normalize, lowercase, stem: self.stem }
    }

    /// Whether a word can differ from its token by more than [`Spelling`] accounts for.
    pub fn renames(&self) -> bool {
        self.lemma || self.tag || !self.lemmas.is_empty()
    }

    /// The stem of a word, leaving its tag alone.
    pub fn stem_of<'a>(&self, word: &'a str) -> Cow<'a, str> {
        match word.rsplit_once('_').filter(|_| self.tag && self.stem.is_some()) {
            Some((word, tag)) => format!("{}_{tag}", self.spelling().stem(word)).into(),
            None => self.spelling().stem(word),
        }
    }

    fn check_layers(&self, corpus: &Corpus) -> Result<()> {
        let remedy = "read CoNLL-U, vertical or spaCy text that has it";
        ensure!(
            corpus.layers.lemma || !self.lemma,
            Input,
            "the corpus has no lemma layer: {remedy}, give your own lemmas, or use a stemmer"
        );
        let tags = self.tag || !self.target_pos.is_empty() || !self.context_pos.is_empty();
        ensure!(corpus.layers.pos || !tags, Input, "the corpus has no POS layer: {remedy}");
        Ok(())
    }
}

/// The short tag for a Universal Dependencies or Penn Treebank part of speech.
pub fn tag_letter(pos: &str) -> Cow<'static, str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| pos.starts_with(prefix));
    Cow::Borrowed(match pos {
        "NOUN" | "PROPN" => "n",
        "VERB" | "AUX" | "MD" => "v",
        "ADJ" => "a",
        "ADV" => "r",
        "ADP" | "IN" => "p",
        "CCONJ" | "SCONJ" | "CONJ" | "CC" => "c",
        "PRP" | "PRP$" | "WP" => "pron",
        "" => "x",
        _ if starts(&["NN", "NP"]) => "n",
        _ if starts(&["VB", "VV", "VH"]) => "v",
        _ if starts(&["JJ"]) => "a",
        _ if starts(&["RB"]) => "r",
        _ => return pos.to_lowercase().into(),
    })
}

/// The terms of a corpus's types.
pub struct TermTable {
    /// With every `None` settled.
    pub terms: Terms,
    /// What identifies each term: its stem, if there is a stemmer.
    pub keys: Strings,
    /// Each type's term, [`NO_SLOT`] or [`STOPPED`].
    pub of_type: Array<u32>,
    /// With a stemmer: the words before stemming, and which of them names each term.
    names: Option<(Strings, Array<u32>)>,
}

impl TermTable {
    /// The word that users see for a term.
    #[inline]
    pub fn name(&self, term: usize) -> &str {
        match &self.names {
            Some((words, chosen)) => words.get(chosen.verified()[term] as usize),
            None => self.keys.get(term),
        }
    }

    fn new(corpus: &Corpus, terms: Terms, job: &Job) -> Result<Self> {
        terms.check_layers(corpus)?;
        let types = corpus.types.len();
        if corpus.split == Split::Given && terms == Terms::default().for_split(Split::Given) {
            let mut of_type = job.zeros(Access::Random, types)?;
            of_type.iter_mut().zip(0..).for_each(|(term, id)| *term = id);
            return Ok(Self {
                terms,
                keys: corpus.types.clone(),
                of_type: of_type.into(),
                names: None,
            });
        }
        job.begin("listing words", 0);
        let (words, mut of_type) = {
            let namer = Namer::new(&terms);
            relabel(types, |id| namer.word(corpus.token(id)), job)?
        };
        if terms.stem.is_none() {
            return Ok(Self { terms, keys: words, of_type: of_type.into(), names: None });
        }

        let (stems, stem_of) = relabel(words.len(), |id| Ok(terms.stem_of(words.get(id))), job)?;
        let mut frequencies = job.zeros::<u64>(Access::Random, words.len())?;
        let (stem_of, frequencies) = (&*stem_of, &mut *frequencies);
        for (word, frequency) in of_type.iter_mut().zip(corpus.type_frequencies(job)?) {
            if *word < STOPPED {
                frequencies[*word as usize] += frequency;
                *word = stem_of[*word as usize];
            }
        }
        // The commonest form names a stem. A singular does even if its plural is far commoner,
        // but not if it is so rare that the plural is probably no plural.
        let claim = |word: usize| {
            let singular = terms.stem == Some(Stem::Plural)
                && words.get(word) == stems.get(stem_of[word] as usize);
            (frequencies[word] * if singular { 50 } else { 1 }, std::cmp::Reverse(words.get(word)))
        };
        let mut chosen = job.zeros(Access::Random, stems.len())?;
        let names = &mut *chosen;
        names.fill(u32::MAX);
        for (word, &stem) in stem_of.iter().enumerate() {
            let name = &mut names[stem as usize];
            if *name == u32::MAX || claim(word) > claim(*name as usize) {
                *name = word as u32;
            }
        }
        Ok(Self {
            terms,
            keys: stems,
            of_type: of_type.into(),
            names: Some((words, chosen.into())),
        })
    }
}

/// A word, or [`NO_SLOT`] or [`STOPPED`].
type Label<'a> = std::result::Result<Cow<'a, str>, u32>;

/// Applies every step of the terms but the stemmer.
struct Namer<'a> {
    terms: &'a Terms,
    spelling: Spelling,
    stop_words: HashSet<Cow<'a, str>>,
    lemmas: HashMap<Cow<'a, str>, &'a str>,
}

impl<'a> Namer<'a> {
    fn new(terms: &'a Terms) -> Self {
        let spelling = terms.spelling();
        let stop_words = terms.stop_words.iter().map(|word| spelling.fold(word)).collect();
        let lemmas =
            terms.lemmas.iter().map(|(word, lemma)| (spelling.fold(word), &**lemma)).collect();
        Self { terms, spelling, stop_words, lemmas }
    }

    fn word(&self, token: Token<'a>) -> Label<'a> {
        let kept = match self.terms.punctuation {
            Some(true) => !self.spelling.normalize || !token.form.trim().is_empty(),
            _ => is_word(token.form),
        };
        if !kept {
            return Err(NO_SLOT);
        }
        let lemma = self.terms.lemma && !token.lemma.is_empty();
        let mut word = self.spelling.fold(if lemma { token.lemma } else { token.form });
        if !self.lemmas.is_empty()
            && let Some(&lemma) = self.lemmas.get(&*word)
        {
            word = lemma.into();
        }
        if self.is_stopped(&word)
            || self.terms.renames() && self.is_stopped(&self.spelling.fold(token.form))
        {
            return Err(STOPPED);
        }
        Ok(if self.terms.tag { format!("{word}_{}", tag_letter(token.pos)).into() } else { word })
    }

    /// A list that has `the` also stops `The`, where case is kept.
    fn is_stopped(&self, word: &str) -> bool {
        const PLAIN: Spelling = Spelling { normalize: true, lowercase: true, stem: None };
        let plain = self.spelling.normalize && self.spelling.lowercase;
        !self.stop_words.is_empty()
            && (self.stop_words.contains(word)
                || !plain && self.stop_words.contains(&*PLAIN.fold(word)))
    }
}

/// Numbers the distinct labels of `count` items, and gives each item its label's number.
fn relabel<'a>(
    count: usize,
    label: impl Fn(usize) -> Label<'a> + Sync,
    job: &Job,
) -> Result<(Strings, Buffer<u32>)> {
    let (mut distinct, mut ids) =
        (Interner::new(count, job)?, job.buffer(Access::Random).expecting(count));
    let work = |(): &mut (), run: Range<usize>| {
        let (mut words, mut marks) = (StringsWriter::new(job)?, Vec::with_capacity(run.len()));
        for item in run {
            marks.push(match label(item) {
                Ok(word) => words.push(&word).map(|()| 0)?,
                Err(mark) => mark,
            });
        }
        Ok((words.finish(), marks))
    };
    job.ordered(
        chunks(0..count, 1 << 13),
        || (),
        work,
        |(words, mut marks)| {
            let mut new = Vec::with_capacity(words.len());
            distinct.intern_all(words.len(), |index| words.get(index), &mut new)?;
            marks.iter_mut().filter(|mark| **mark == 0).zip(new).for_each(|(mark, id)| *mark = id);
            ids.extend(&marks)
        },
    )?;
    Ok((distinct.finish(), ids))
}

impl Corpus {
    /// The table for `terms`. The last one is remembered.
    pub fn term_table(&self, terms: &Terms, job: &Job) -> Result<Arc<TermTable>> {
        let terms = terms.for_split(self.split);
        // Never waits: another thread may have held the lock when this process was forked.
        let last = self.cache.terms.try_lock().ok().and_then(|last| last.clone());
        if let Some(table) = last.filter(|table| table.terms == terms) {
            return Ok(table);
        }
        let table = Arc::new(TermTable::new(self, terms, job)?);
        if let Ok(mut last) = self.cache.terms.try_lock() {
            *last = Some(table.clone());
        }
        Ok(table)
    }
}
