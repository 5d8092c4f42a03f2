//! What a count is asked for, what it records of that, and which counts can be added.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Counts, Scheme, Window};
use crate::corpus::{Split, Terms};
use crate::storage::Strings;
use crate::{Error, Result, ensure};

/// What a word is counted with.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Context {
    Window(Window),
    /// The document that it is in.
    Documents,
    /// Each other word of its document, once.
    Baskets,
    Dependencies {
        scheme: Scheme,
    },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub context: Context,
    pub terms: Terms,
    pub min_count: u64,
    pub max_contexts: Option<usize>,
}

/// Rows and columns that the caller has chosen, in place of those that frequency would choose.
#[derive(Default)]
pub struct Fixed {
    pub words: Option<Strings>,
    pub contexts: Option<Strings>,
    /// The phrases of the vocabulary that `words` come from. They keep their names.
    pub named_phrases: Strings,
    /// More phrases, as a user typed them. With fixed `words` they keep their order, and otherwise
    /// they get rows if they occur enough.
    pub phrases: Strings,
    /// Whether the words' rows are left empty, since only the phrases' are wanted.
    pub only_phrases: bool,
    /// Where the corpus is in a longer text, if it is a part of one.
    pub part: Option<Part>,
    /// Whether the counts are packed as they are made, so that a window never holds them whole.
    pub packed: bool,
    /// Whether the counts keep the places of their phrases, which spares a thesaurus the search.
    pub located: bool,
}

/// What a part of a text must know to be subsampled as the whole would be.
pub struct Part {
    /// For each unbroken stretch of whole lines, where it starts here and in the whole text.
    pub stretches: Vec<[usize; 2]>,
    /// Of the fixed words, in the whole text.
    pub frequencies: Vec<u64>,
    /// Of all words that have a row, in the whole text.
    pub total: u64,
}

/// How counts were made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    #[serde(flatten)]
    pub options: Options,
    pub split: Split,
    /// Whether the caller chose the rows and the columns.
    pub fixed: bool,
    /// Whether `min_count`, `max_contexts` or a fixed vocabulary left any word or context out.
    pub pruned: bool,
    /// False for a sum of pruned or subsampled counts, which is not a count of the joined text.
    pub exact: bool,
    /// How many rows, which are the last, belong to phrases.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub phrases: usize,
    /// A fingerprint of the phrases that were looked for, in any order.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub phrase_list: u32,
}

fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

impl Fixed {
    /// The rows and columns of other counts. If those have no columns, the columns stay open.
    pub fn like(counts: &Counts) -> Self {
        let (names, words) = (counts.words.words(), counts.word_count());
        Self {
            words: Some(names.iter().take(words).collect()),
            contexts: Some(counts.contexts.words().clone()).filter(|contexts| !contexts.is_empty()),
            named_phrases: names.iter().skip(words).collect(),
            ..Self::default()
        }
    }
}

impl Options {
    pub fn check(&self) -> Result<()> {
        ensure!(self.max_contexts != Some(0), Input, "max_contexts must be at least 1");
        self.context.check()
    }
}

impl Context {
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Window(window) => window.check(),
            _ => Ok(()),
        }
    }
}

impl Settings {
    /// The settings of the sum of `parts`, or the reason that they cannot be added.
    pub(super) fn of_sum(parts: &[&Counts], approximate: bool) -> Result<Option<Self>> {
        let all: Vec<&Settings> = parts.iter().filter_map(|part| part.settings.as_ref()).collect();
        let Some(&first) = all.first() else { return Ok(None) };
        ensure!(
            all.len() == parts.len(),
            Input,
            "cannot add counts from a corpus to counts from a matrix, whose settings are unknown"
        );
        let Options { context, terms, .. } = &first.options;
        let lemmas = joint_lemmas(parts)?;
        let acronyms = all.iter().flat_map(|made| made.options.terms.acronyms.clone()).collect();
        // Each part has the lemmas and acronyms of its own text.
        let choices = |terms: &Terms| Terms {
            lemmas: BTreeMap::new(),
            acronyms: <_>::default(),
            ..terms.clone()
        };
        for other in &all {
            let unlike = [
                ("tokenisations", other.split != first.split),
                ("contexts", other.options.context != *context),
                ("terms", choices(&other.options.terms) != choices(terms)),
            ];
            if let Some((what, _)) = unlike.iter().find(|difference| difference.1) {
                return Err(Error::Input(format!(
                    "cannot add counts that were made with different {what}"
                )));
            }
        }
        ensure!(
            *context != Context::Documents,
            Input,
            "cannot add counts over different documents: join the corpora and count them"
        );
        let same_contexts =
            parts.iter().all(|part| part.contexts.words() == parts[0].contexts.words());
        let stemmed_inside = terms.stem.is_some()
            && !same_contexts
            && !matches!(context, Context::Baskets | Context::Window(Window { mark: None, .. }));
        ensure!(
            !stemmed_inside,
            Input,
            "cannot add marked or dependency contexts of stems, since each part names its stems in its own way: join the corpora and count them"
        );

        let same_words = parts.iter().all(|part| part.words.words() == parts[0].words.words());
        let fixed = same_words && all.iter().all(|made| made.fixed);
        let same_phrases = all.iter().all(|made| made.phrase_list == first.phrase_list);
        ensure!(
            same_phrases || fixed || approximate,
            Input,
            "these counts were made with different phrases, so their sum would miss some uses of \
             each: give every part the same list, or use Counts.sum(..., approximate=True)"
        );
        let pruned = all.iter().any(|made| made.pruned);
        let sampled = matches!(context, Context::Window(window) if window.subsample.is_some());
        let exact = (fixed && same_contexts || !pruned && same_phrases)
            && !sampled
            && all.iter().all(|made| made.exact);
        ensure!(
            exact || approximate,
            Input,
            "these counts were pruned or subsampled, so their sum would not be the count of the joined text: \
         join the corpora and count them, count with min_count=1 or one fixed vocabulary, or use \
         Counts.sum(..., approximate=True)"
        );
        // Unpruned parts have every word, whatever they asked for, and so has their sum.
        let mut options =
            Options { terms: Terms { lemmas, acronyms, ..terms.clone() }, ..first.options.clone() };
        if !pruned {
            (options.min_count, options.max_contexts) = (1, None);
        }
        Ok(Some(Settings { options, fixed, pruned, exact, ..first.clone() }))
    }
}

/// All the parts' own lemmas. A lemma function leaves each part only those of its own words.
fn joint_lemmas(parts: &[&Counts]) -> Result<BTreeMap<String, String>> {
    let own = || {
        parts.iter().flat_map(|part| Some((part, &part.settings.as_ref()?.options.terms.lemmas)))
    };
    let all: BTreeMap<_, _> = own().flat_map(|(_, lemmas)| lemmas.clone()).collect();
    for (part, lemmas) in own() {
        let results: HashSet<_> = lemmas.values().collect();
        for (word, lemma) in &all {
            let kept = || !results.contains(word) && part.words.words().position(word).is_some();
            let differs = lemmas.get(word).map_or_else(kept, |own| own != lemma);
            ensure!(
                !differs,
                Input,
                "cannot add counts that were made with different terms: they disagree on the lemma of {word:?}"
            );
        }
    }
    Ok(all)
}
