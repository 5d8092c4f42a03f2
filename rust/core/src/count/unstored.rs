//! The rows that phrases would have had, if they had been listed when a corpus was counted.

use std::sync::Arc;

use hashbrown::HashSet;

use super::selection::key_of;
use super::{Cells, Context, Counts, Fixed, Marginals, Options, Part, Settings};
use crate::corpus::{Corpus, Unit};
use crate::phrases::{LONGEST, Occurrence, PhraseList};
use crate::runtime::{Job, chunks};
use crate::storage::{Pattern, Strings};
use crate::{Error, Result, ensure};

impl Counts {
    /// A row for each distinct phrase, with these counts' columns and totals, so that it weights
    /// as a row of theirs does; and each of `phrases` as it is named. `corpus` is the counted text.
    /// Unless `strict`, an entry that is too long to be a phrase is passed over.
    pub fn of_phrases(
        &self,
        corpus: &Corpus,
        phrases: &Strings,
        strict: bool,
        job: &Job,
    ) -> Result<(Self, Strings)> {
        let unknown = "only counts that were made from a corpus can give a phrase a row";
        let settings = self.settings.as_ref().ok_or_else(|| Error::Input(unknown.into()))?;
        let Options { context, terms, .. } = &settings.options;
        let corpus = corpus.cut_for(terms, job)?;
        let fits = |phrase: &str| strict || terms.spelling().cut(phrase).len() <= LONGEST;
        let phrases = phrases.iter().map(|phrase| if fits(phrase) { phrase } else { "" }).collect();
        let list = PhraseList::typed(&corpus, &phrases, terms, job)?;
        let (names, located) = (list.first_names(), list.beside(&self.words).locate(&corpus, job)?);

        // Most windows need only the lines that have the phrase, and the words in those lines.
        let is_local = matches!(context, Context::Window(window)
            if matches!(window.within, Unit::Line | Unit::Sentence));
        let lines = is_local.then(|| corpus.lines_with(&located.occurrences, job)).transpose()?;
        let text = lines.as_ref().unwrap_or(&corpus);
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
        // Which words have rows matters only where that decides what takes a slot.
        let takes_slots = matches!(context, Context::Window(window)
            if window.close_gaps || window.subsample.is_some());
        let rows = present(words, if takes_slots { self.word_count() } else { 1 }, false)?;
        let frequencies = self.words.frequencies().get(0..self.word_count())?;
        let part = Part {
            stretches: if is_local {
                stretches(&corpus, &located.occurrences)?
            } else {
                Vec::new()
            },
            frequencies: rows.iter().map(|&id| frequencies[id]).collect(),
            total: frequencies.iter().sum(),
        };
        let fixed = Fixed {
            part: Some(part),
            words: Some(rows.iter().map(|&id| words.get(id)).collect()),
            contexts: (*context != Context::Documents).then(named),
            named_phrases: located.names.clone(),
            only_phrases: true,
            ..Fixed::default()
        };
        let counted =
            text.count(&Options { max_contexts: None, ..settings.options.clone() }, &fixed, job)?;
        let is_own = counted.pattern.width == columns.len();
        ensure!(is_own, Input, "these counts were made from another corpus");

        let (first, phrases) = (counted.word_count(), counted.rows_apart().1);
        let span = counted.pattern.span(first..counted.words.len());
        let mut cells = Vec::<f64>::new();
        counted.cells.read(span.clone(), &mut cells)?;
        let own = counted
            .pattern
            .columns
            .get(span.clone())?
            .iter()
            .map(|&column| columns[column as usize] as u32);
        let offsets =
            counted.pattern.offsets().all()?[first..].iter().map(|end| end - span.start as u64);
        let pattern = Pattern::new(
            Vec::from_iter(offsets).into(),
            Vec::from_iter(own).into(),
            contexts.len(),
        )?;
        let sums = (0..phrases.len()).map(|row| cells[pattern.span(row..row + 1)].iter().sum());
        let marginals =
            Marginals { rows: Vec::from_iter(sums).into(), ..self.marginals(job)?.clone() };
        let rows = Self {
            denominator: self.denominator,
            settings: Some(Settings { phrases: phrases.len(), ..settings.clone() }),
            marginals: Arc::new(marginals.into()),
            ..Self::new(phrases, self.contexts.clone(), pattern, Cells::F64(cells.into()))?
        };
        Ok((rows, names))
    }
}

/// Where each line that has one of `occurrences` starts among such lines, and in the corpus.
fn stretches(corpus: &Corpus, occurrences: &[Occurrence]) -> Result<Vec<[usize; 2]>> {
    let (mut stretches, mut taken, mut line) = (Vec::new(), 0, 0..0);
    for start in occurrences.iter().map(|found| found.span().start) {
        if start >= line.end {
            line = corpus.line_span(corpus.line_at(start)?)?;
            stretches.push([taken, line.start]);
            taken += line.len();
        }
    }
    Ok(stretches)
}
