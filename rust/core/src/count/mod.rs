//! Exact word-by-context totals.
//!
//! Every kind of context is counted in the same way. The text becomes a stream of word ids, a
//! counting sort lists each word's positions, and each row is summed from those positions into one
//! dense accumulator. There is no map of pairs and no merge, and rows are independent, so neither
//! threads nor the memory budget can change a result.

mod baskets;
pub(crate) mod cells;
mod choice;
mod counts;
mod dependencies;
mod documents;
mod merge;
pub(crate) mod positions;
pub(crate) mod rows;
mod selection;
mod settings;
pub(crate) mod sides;
pub(crate) mod stream;
pub(crate) mod tally;
mod tree;
mod union;
mod window;

pub use cells::Cells;
pub use counts::{Counts, Marginals};
pub use dependencies::Scheme;
pub use selection::Selection;
pub use settings::{Context, Fixed, Options, Settings};
pub use stream::{Stream, Subsample};
pub use window::{Decay, Mark, Window};

use crate::corpus::{Corpus, TermTable};
use crate::runtime::Job;
use crate::storage::{Pattern, Strings};
use crate::words::Vocabulary;
use crate::{Result, ensure};

const NO_PAIRS: &str = "no word has a context: if each line holds one word, count within=\"paragraph\" or \"document\"";

/// What every kind of context starts from.
struct Plan<'a> {
    corpus: &'a Corpus,
    table: &'a TermTable,
    options: &'a Options,
    fixed: &'a Fixed,
    rows: Selection,
    job: &'a Job,
}

/// What every kind of context ends with.
struct Counted {
    contexts: Vocabulary,
    pruned: bool,
    pattern: Pattern,
    cells: Cells,
    denominator: u128,
    symmetric: bool,
}

impl Plan<'_> {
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
            let (pattern, cells) =
                rows::count_rows(&[], plan.rows.vocabulary.len(), &nothing, job)?;
            Ok(Counted {
                contexts,
                pruned: false,
                pattern,
                cells,
                denominator: 1,
                symmetric: false,
            })
        })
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
        let table = self.term_table(&options.terms, job)?;
        let options = &Options { terms: table.terms.clone(), ..options.clone() };
        let (pos, words) = (&options.terms.target_pos, fixed.words.as_ref());
        let rows = Selection::new(self, &table, pos, options.min_count, None, words, job)?;
        let plan = Plan { corpus: self, table: &table, options, fixed, rows, job };
        let Counted { contexts, pruned, pattern, cells, denominator, symmetric } = count(&plan)?;
        // In a few lines that may be chance, and with a fixed vocabulary it may be meant.
        ensure!(
            pattern.cells() > 0 || words.is_some() || self.line_count() < 100,
            Empty,
            "{NO_PAIRS}"
        );
        let settings = Settings {
            options: options.clone(),
            split: self.split,
            fixed: words.is_some(),
            pruned: plan.rows.pruned || pruned,
            exact: true,
        };
        let counts = Counts::new(plan.rows.vocabulary, contexts, pattern, cells)?;
        Ok(Counts { settings: Some(settings), denominator, symmetric, ..counts })
    }
}
