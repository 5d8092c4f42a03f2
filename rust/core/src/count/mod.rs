//! Exact word-by-context totals.
//!
//! Every kind of context is counted in the same way. The text becomes a stream of word ids, a
//! counting sort lists each word's positions, and each row is summed from those positions into one
//! dense accumulator. There is no map of pairs and no merge, and rows are independent, so neither
//! threads nor the memory budget can change a result.
//!
//! Phrases' rows follow the words' and are summed in the same way, from the phrases' occurrences.
//! They add no column and nothing to the totals, so they change nothing about any word.

mod adder;
mod baskets;
pub(crate) mod cells;
mod choice;
mod counts;
mod dependencies;
mod documents;
mod merge;
mod mirror;
pub(crate) mod positions;
pub(crate) mod rows;
pub(crate) mod runs;
mod selection;
mod settings;
pub(crate) mod sides;
pub(crate) mod stream;
pub(crate) mod tally;
pub(crate) mod tree;
mod union;
mod unstored;
mod window;

use std::sync::{Arc, OnceLock};

pub use cells::Cells;
pub use counts::{Counts, Marginals};
pub use dependencies::Scheme;
pub use selection::Selection;
pub use settings::{Context, Fixed, Options, Part, Settings};
pub use stream::{Slots, Stream, Subsample};
pub use window::{Decay, Mark, Window};

use crate::corpus::{Corpus, TermTable};
use crate::phrases::{Located, Occurrence, PhraseList};
use crate::runtime::{Access, Buffer, Job};
use crate::storage::{Packed, Pattern, Strings};
use crate::words::{Lookup, Vocabulary};
use crate::{Result, ensure};

const NO_PAIRS: &str = "no word has a context: if each line holds one word, count within=\"paragraph\" or \"document\"";

/// What every kind of context starts from.
struct Plan<'a> {
    corpus: &'a Corpus,
    table: &'a TermTable,
    options: &'a Options,
    fixed: &'a Fixed,
    rows: Selection,
    phrases: Option<Located>,
    job: &'a Job,
}

/// What every kind of context ends with.
struct Counted {
    contexts: Vocabulary,
    pruned: bool,
    matrix: Matrix,
    denominator: u128,
    symmetric: bool,
}

enum Matrix {
    Plain((Pattern, Cells)),
    Packed(Packed),
}

impl Plan<'_> {
    /// The phrase of each occurrence, and the number of phrases.
    fn phrase_targets(&self) -> Result<(Buffer<u32>, usize)> {
        let occurrences = self.occurrences();
        let mut targets = self.job.zeros(Access::Sequential, occurrences.len())?;
        targets.iter_mut().zip(occurrences).for_each(|(target, found)| *target = found.phrase);
        Ok((targets, self.phrases.as_ref().map_or(0, |phrases| phrases.names.len())))
    }

    fn occurrences(&self) -> &[Occurrence] {
        self.phrases.as_ref().map_or(&[], |phrases| &phrases.occurrences)
    }

    /// The words that are contexts: those `named`, or else the commonest.
    fn context_words(&self, named: Option<&Strings>) -> Result<Selection> {
        let Options { terms, min_count, max_contexts, .. } = self.options;
        let named = named.or(self.fixed.words.as_ref());
        let all = max_contexts.is_none_or(|most| most >= self.rows.vocabulary.len());
        if terms.context_pos == terms.target_pos && all && named == self.fixed.words.as_ref() {
            return Ok(self.rows.clone());
        }
        Selection::new(
            self.corpus,
            self.table,
            &terms.context_pos,
            *min_count,
            *max_contexts,
            named,
            self.job,
        )
    }
}

impl Corpus {
    pub fn count(&self, options: &Options, fixed: &Fixed, job: &Job) -> Result<Counts> {
        self.count_by(options, fixed, job, |plan| match &options.context {
            Context::Window(window) => window.count(plan),
            Context::Documents => documents::count(plan),
            Context::Baskets => baskets::count(plan),
            Context::Dependencies { scheme } => scheme.count(plan),
        })
    }

    /// The words, contexts and settings of the counts of a corpus without tokens, for
    /// [`Counts::filled_from`]. Dependency contexts cannot be known from types, so it has only fixed ones.
    pub fn frame(&self, options: &Options, fixed: &Fixed, job: &Job) -> Result<Counts> {
        if !matches!(options.context, Context::Dependencies { .. }) {
            return self.count(options, fixed, job);
        }
        self.count_by(options, fixed, job, |plan| {
            let contexts =
                Vocabulary::from_words(fixed.contexts.clone().unwrap_or_default(), None)?;
            let nothing = rows::Alongside { contexts: &[], width: contexts.len() };
            let matrix =
                Matrix::Plain(rows::count_rows(&[], plan.rows.vocabulary.len(), &nothing, job)?);
            Ok(Counted { contexts, pruned: false, matrix, denominator: 1, symmetric: false })
        })
    }

    /// The vocabulary's phrases, and then those that were typed.
    fn phrase_list(&self, options: &Options, fixed: &Fixed, job: &Job) -> Result<PhraseList> {
        let typed = || PhraseList::typed(self, &fixed.phrases, &options.terms, job);
        if fixed.named_phrases.is_empty() {
            return typed();
        }
        let more = if fixed.phrases.is_empty() { Strings::default() } else { typed()?.names };
        let names = fixed.named_phrases.iter().chain(more.iter()).collect();
        PhraseList::named(self, &names, &options.terms, job)
    }

    /// The phrases of `list` that get rows, and the list's fingerprint.
    fn phrase_rows(
        &self,
        list: PhraseList,
        options: &Options,
        fixed: &Fixed,
        words: &Vocabulary,
        job: &Job,
    ) -> Result<(Located, u32)> {
        let prints = list.names.iter().map(Lookup::fingerprint).collect::<hashbrown::HashSet<_>>();
        let fingerprint = prints.into_iter().fold(0, |all, print| all ^ print as u32);
        // A frame has no tokens, and keeps every phrase until the shards have been counted.
        let rows = if fixed.words.is_some() || self.tokens.is_empty() {
            list.beside(words).locate(self, job)?
        } else {
            list.rows(self, words, options.min_count, job)?
        };
        Ok((rows, fingerprint))
    }

    fn count_by(
        &self,
        options: &Options,
        fixed: &Fixed,
        job: &Job,
        count: impl FnOnce(&Plan) -> Result<Counted>,
    ) -> Result<Counts> {
        options.check()?;
        let both = options.max_contexts.is_some() && fixed.contexts.is_some();
        ensure!(!both, Input, "give either the contexts or max_contexts, not both");
        let corpus = &self.cut_for(&options.terms, job)?;
        let table = corpus.term_table(&options.terms, job)?;
        let options = &Options { terms: table.terms.clone(), ..options.clone() };
        let (pos, words) = (&options.terms.target_pos, fixed.words.as_ref());
        let select =
            |job: &Job| Selection::new(corpus, &table, pos, options.min_count, None, words, job);
        let (rows, phrases, phrase_list) = if fixed.phrases.len() + fixed.named_phrases.len() == 0 {
            (select(job)?, None, 0)
        } else {
            let (rows, list) = job.both(select, |job| corpus.phrase_list(options, fixed, job))?;
            let (phrases, print) =
                corpus.phrase_rows(list, options, fixed, &rows.vocabulary, job)?;
            (rows, Some(phrases), print)
        };
        let takes_phrases = matches!(options.context, Context::Window(_) | Context::Documents);
        ensure!(
            phrases.is_none() || takes_phrases,
            Input,
            "phrases are counted with windows or documents as their contexts"
        );
        let plan = Plan { corpus, table: &table, options, fixed, rows, phrases, job };
        let Counted { contexts, pruned, matrix, denominator, symmetric } = count(&plan)?;
        let ((pattern, cells), packed) = match matrix {
            Matrix::Plain(plain) => (plain, OnceLock::new()),
            Matrix::Packed(packed) => (counts::unpacked(&packed)?, packed.into()),
        };
        // In a few lines that may be chance, and with a fixed vocabulary it may be meant.
        ensure!(
            pattern.cells() > 0 || words.is_some() || corpus.line_count() < 100,
            Empty,
            "{NO_PAIRS}"
        );
        let settings = Settings {
            options: options.clone(),
            split: corpus.split,
            fixed: words.is_some(),
            pruned: plan.rows.pruned
                || pruned
                || plan.phrases.as_ref().is_some_and(Located::pruned),
            exact: true,
            phrases: plan.phrases.as_ref().map_or(0, |phrases| phrases.names.len()),
            phrase_list,
        };
        let names = match &plan.phrases {
            Some(phrases) => phrases.after(&plan.rows.vocabulary)?,
            None => plan.rows.vocabulary,
        };
        let counts = Counts::new(names, contexts, pattern, cells)?;
        Ok(Counts {
            settings: Some(settings),
            denominator,
            symmetric,
            packed: packed.into(),
            located: plan.phrases.filter(|_| fixed.located).map(Arc::new),
            ..counts
        })
    }
}
