//! Adding counts by word.

use super::adder::Adder;
use super::union::Union;
use super::{Context, Counts, NO_PAIRS, Options, Settings};
use crate::corpus::Terms;
use crate::runtime::Job;
use crate::words::{Lookup, Vocabulary};
use crate::{Result, ensure};

const GROUP: usize = 16;

impl Counts {
    /// The sum of counts that were made in the same way.
    ///
    /// Unless `approximate`, it is refused where it would not be the count of the joined text.
    pub fn sum_of(parts: &[&Self], approximate: bool, job: &Job) -> Result<Self> {
        ensure!(!parts.is_empty(), Input, "give at least one count matrix to add");
        let settings = Settings::of_sum(parts, approximate)?;
        // Every row looks into every part, so many parts are added a group at a time.
        if parts.len() > GROUP {
            let groups = parts.chunks(GROUP).map(|group| Self::sum_of(group, true, job));
            let sums = groups.collect::<Result<Vec<_>>>()?;
            let sum = Self::sum_of(&Vec::from_iter(&sums), true, job)?;
            let phrases = sum.words.len() - sum.word_count();
            return Ok(sum.with_settings(settings, phrases));
        }
        let terms = settings.as_ref().map(|made| made.options.terms.clone()).unwrap_or_default();
        // Vocabularies that the caller chose keep their order, if they are all the same.
        let chosen = settings.as_ref().is_none_or(|made| made.fixed);
        let (words, phrases): (Vec<_>, Vec<_>) = parts.iter().map(|part| part.rows_apart()).unzip();
        let words = Union::of(&Vec::from_iter(&words), &terms, chosen, job)?;
        let phrases = Union::of(&Vec::from_iter(&phrases), &Terms::default(), chosen, job)?;
        let contexts = Vec::from_iter(parts.iter().map(|part| &part.contexts));
        Self::add_up(
            parts,
            [words, phrases],
            Union::of(&contexts, &terms, chosen, job)?,
            settings,
            job,
        )
    }

    /// This [frame](crate::corpus::Corpus::frame) with the sum of `parts` as its cells. They were
    /// counted over its words, and over its contexts if it has any, or a share of its documents.
    pub fn filled_from(self, parts: &[&Self], job: &Job) -> Result<Self> {
        let (words, _) = self.rows_apart();
        let mut settings = self.settings.expect("a frame comes from a corpus");
        let Options { context, terms, min_count, max_contexts } = &settings.options;
        let all = Vec::from_iter(parts.iter().map(|part| &part.contexts));
        let contexts = if self.contexts.is_empty() {
            Union::commonest(&all, terms, *min_count, *max_contexts, job)?
        } else if *context == Context::Documents {
            Union::end_to_end(&self.contexts, &all, job)?
        } else if matches!(context, Context::Dependencies { .. }) {
            settings.pruned |= parts.iter().flat_map(|part| &part.settings).any(|made| made.pruned);
            Union::of(&all, terms, true, job)?
        } else {
            Union::shared(self.contexts, parts.len(), job)?
        };
        ensure!(
            !contexts.vocabulary.is_empty(),
            Empty,
            "no context occurs min_count={min_count} times"
        );
        ensure!(
            settings.fixed || parts.iter().any(|part| part.pattern.cells() > 0),
            Empty,
            "{NO_PAIRS}"
        );
        let phrases = Vec::from_iter(parts.iter().map(|part| part.rows_apart().1));
        let (phrases, plain) = (Vec::from_iter(&phrases), Terms::default());
        let phrases = match settings.fixed {
            true => Union::of(&phrases, &plain, true, job)?,
            false => Union::commonest(&phrases, &plain, (*min_count).max(1), None, job)?,
        };
        settings.pruned |= contexts.pruned || phrases.pruned;
        let words = Union::shared(words, parts.len(), job)?;
        Self::add_up(parts, [words, phrases], contexts, Some(settings), job)
    }

    /// The single words and the phrases.
    pub(super) fn rows_apart(&self) -> (Vocabulary, Vocabulary) {
        let (all, words) = (&self.words, self.word_count());
        let phrases = all.words().iter().skip(words).collect();
        let frequencies = all.frequencies().verified()[words..].to_vec().into();
        let phrases = Vocabulary::new(phrases, frequencies, Lookup::default());
        if phrases.is_empty() {
            return (all.clone(), phrases);
        }
        (all.subset(&Vec::from_iter(0..words as u32)), phrases)
    }

    fn add_up(
        parts: &[&Self],
        [words, phrases]: [Union; 2],
        contexts: Union,
        settings: Option<Settings>,
        job: &Job,
    ) -> Result<Self> {
        let words = words.followed_by(&phrases)?;
        let (pattern, cells) = Adder::new(parts, &words, &contexts, job)?.sum()?;
        let symmetric = parts.iter().all(|part| part.symmetric);
        let sum = Self::new(words.vocabulary, contexts.vocabulary, pattern, cells)?;
        let sum = Self { denominator: parts[0].denominator, symmetric, ..sum };
        Ok(sum.with_settings(settings, phrases.vocabulary.len()))
    }

    /// The same counts with these settings, which hold the number of `phrases` if there are any.
    fn with_settings(self, settings: Option<Settings>, phrases: usize) -> Self {
        let own_phrases = if settings.is_some() { 0 } else { phrases };
        Self { settings: settings.map(|made| Settings { phrases, ..made }), own_phrases, ..self }
    }
}
