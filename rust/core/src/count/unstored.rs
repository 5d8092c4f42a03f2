//! The row that a phrase would have had, if it had been listed when a corpus was counted.

use std::sync::Arc;

use hashbrown::HashSet;

use super::selection::key_of;
use super::{Cells, Context, Counts, Fixed, Marginals, Options, Settings};
use crate::corpus::{Corpus, Unit};
use crate::phrases::PhraseList;
use crate::runtime::{Job, chunks};
use crate::storage::{Pattern, Strings};
use crate::words::{Lookup, Vocabulary};
use crate::{Error, Result, ensure};

impl Counts {
    /// One row, with these counts' columns and totals, so that it weights as a row of theirs does.
    /// `corpus` is the text that was counted.
    pub fn of_phrase(&self, corpus: &Corpus, phrase: &str, job: &Job) -> Result<Self> {
        let unknown = "only counts that were made from a corpus can give a phrase a row";
        let settings = self.settings.as_ref().ok_or_else(|| Error::Input(unknown.into()))?;
        let Options { context, terms, .. } = &settings.options;
        let corpus = corpus.cut_for(terms, job)?;
        let list = PhraseList::typed(&corpus, &Strings::from_iter([phrase]), terms, job)?;
        let located = list.locate(&corpus, job)?;
        let occurs = !located.occurrences.is_empty();
        ensure!(occurs, UnknownWord, "the phrase {phrase:?} does not occur in the corpus");

        // Most windows need only the lines that have the phrase, and the words in those lines.
        let is_local = matches!(context, Context::Window(window)
            if window.subsample.is_none() && matches!(window.within, Unit::Line | Unit::Sentence));
        let text = if is_local { corpus.lines_with(&located.occurrences, job)? } else { corpus };
        let table = text.term_table(terms, job)?;
        let (keys, lemmas): (HashSet<_>, HashSet<_>) =
            (table.keys.iter().collect(), terms.lemmas.values().map(String::as_str).collect());
        let present = |names: &Strings, count: usize, marked: bool| -> Result<Vec<usize>> {
            let is_present = |&id: &usize| {
                let name = names.get(id);
                let word = name.split_once(':').filter(|_| marked).map_or(name, |parts| parts.1);
                id == 0 || !is_local || keys.contains(&*key_of(word, terms, &lemmas))
            };
            Ok(job
                .map(chunks(0..count, 1 << 15), |run| Ok(Vec::from_iter(run.filter(is_present))))?
                .concat())
        };
        let (words, contexts) = (self.words.words(), self.contexts.words());
        let marked = matches!(context, Context::Window(window) if window.mark.is_some());
        let columns = present(contexts, contexts.len(), marked)?;
        let named = || columns.iter().map(|&id| contexts.get(id)).collect();
        let fixed = Fixed {
            words: Some(
                present(words, self.word_count(), false)?.iter().map(|&id| words.get(id)).collect(),
            ),
            contexts: (*context != Context::Documents).then(named),
            phrases: located.names.clone(),
            part: None,
        };
        let counted =
            text.count(&Options { max_contexts: None, ..settings.options.clone() }, &fixed, job)?;
        let is_own = counted.pattern.width == columns.len();
        ensure!(is_own, Input, "these counts were made from another corpus");

        let span = counted.pattern.span(counted.word_count()..counted.words.len());
        let mut cells = Vec::<f64>::new();
        counted.cells.read(span.clone(), &mut cells)?;
        let own = counted
            .pattern
            .columns
            .get(span)?
            .iter()
            .map(|&column| columns[column as usize] as u32);
        let pattern = Pattern::new(
            vec![0, cells.len() as u64].into(),
            Vec::from_iter(own).into(),
            contexts.len(),
        )?;
        let marginals =
            Marginals { rows: vec![cells.iter().sum()].into(), ..self.marginals(job)?.clone() };
        let name = Vocabulary::new(located.names, located.frequencies.into(), Lookup::default());
        Ok(Self {
            denominator: self.denominator,
            settings: Some(Settings { phrases: 1, ..settings.clone() }),
            marginals: Arc::new(marginals.into()),
            ..Self::new(name, self.contexts.clone(), pattern, Cells::F64(cells.into()))?
        })
    }
}
