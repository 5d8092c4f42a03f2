//! The terms of several words that a model knows.

use std::borrow::Cow;
use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::grammar::{Text, Word};
use super::labels::{Part, unlabelled};
use super::sightings::{Found, Span, key};
use super::singulars::Stemmer;
use super::usage::Usage;
use crate::Result;
use crate::corpus::Corpus;
use crate::runtime::Job;
use crate::runtime::cpu::prefetch;
use crate::storage::{Array, Record, Store, Strings, StringsWriter};
use crate::words::Vocabulary;

/// They are numbered on from the words.
#[derive(Default)]
pub struct Compounds {
    /// The stems of each one's words, between spaces.
    pub keys: Strings,
    /// Each one as it is shown.
    pub names: Strings,
    pub frequencies: Array<u64>,
    /// The longest term that each ends in, which is its head if there is no other.
    pub shorter: Array<u32>,
}

/// From the text to the numbers that a model gives its terms.
pub struct Numbering<'a> {
    pub text: &'a Text<'a>,
    /// The number of each of the text's words that is kept.
    words: Vec<u32>,
    compounds: HashMap<u64, u32>,
    /// The number of the first of the phrases that were `found`.
    first: usize,
    found: &'a [Found],
}

impl<'a> Numbering<'a> {
    /// `kept` lists the words in order.
    pub fn new(text: &'a Text<'a>, kept: &[u32], found: &'a [Found]) -> Self {
        let mut words = vec![u32::MAX; text.known as usize];
        kept.iter().zip(0..).for_each(|(&word, number)| words[word as usize] = number);
        let compounds = found.iter().map(|found| found.key).zip(kept.len() as u32..).collect();
        Self { text, words, compounds, first: kept.len(), found }
    }

    pub fn word(&self, word: u32) -> Option<u32> {
        self.words.get(word as usize).copied().filter(|&number| number != u32::MAX)
    }

    /// Whether the phrase with this number is mostly written as a name.
    pub fn is_name(&self, phrase: u32) -> bool {
        self.found[phrase as usize - self.first].capitals > Usage::NAME
    }

    pub fn compound(&self, span: Span) -> Option<u32> {
        self.compounds.get(&key(self.text, span)?).copied()
    }
}

impl Compounds {
    /// `all` are the words of the text, which have these `usages`.
    pub fn new(
        corpus: &Corpus,
        found: &[Found],
        numbering: &Numbering<'_>,
        (all, usages): (&Vocabulary, &[Usage]),
        singulars: &BTreeSet<String>,
        job: &Job,
    ) -> Result<Self> {
        let (text, spelling) = (numbering.text, &all.lookup().spelling);
        let word = |position| all.words().get(text.word_at(position) as usize);
        let written = |position| corpus.token(text.type_at(position)).form;
        // What a phrase such as "hepatitis B" is without its label.
        let labelled = |span: &Span, stems: &[Cow<'_, str>]| {
            let parts = span.clone().zip(stems).map(|(position, stem)| {
                let usage = usages[text.word_at(position) as usize];
                Part { stem, is_name: Some(usage.is_name()), may_be_noun: !usage.unlike_noun }
            });
            let end = span.start + unlabelled(&parts.collect::<Vec<_>>(), all) as u64;
            let noun = (end < span.end).then(|| numbering.word(text.word_at(end - 1)))??;
            let longest = (span.start..end - 1).find_map(|start| numbering.compound(start..end));
            Some(longest.unwrap_or(noun))
        };
        let describe = |phrase: &Found| {
            let Found { head, ref span, .. } = *phrase;
            // A name keeps its plural: "united nations".
            let shown = |position| match position == head && !text.has_mark(head, Word::CAPITAL) {
                true => word(position).into(),
                false => spelling.fold(written(position)),
            };
            let name = span.clone().map(shown).collect::<Vec<_>>().join(" ");
            let stems: Vec<_> = span
                .clone()
                .map(|position| Stemmer { spelling, singulars }.stem(word(position)))
                .collect();
            let ending =
                (span.start + 1..head).find_map(|start| numbering.compound(start..span.end));
            let shorter = labelled(&(span.start..head + 1), &stems)
                .or(ending)
                .or(numbering.word(text.word_at(head)));
            let shorter = shorter.expect("heads are kept");
            (stems.join(" "), name, shorter)
        };
        let (mut keys, mut names) = (StringsWriter::new(job)?, StringsWriter::new(job)?);
        let mut shorter = Vec::with_capacity(found.len());
        let work = |run: &[Found]| {
            let mut described = Vec::with_capacity(run.len());
            // Phrases lie all over the text, so a group's words are fetched before any is read.
            for group in run.chunks(32) {
                group.iter().for_each(|phrase| prefetch(text.tokens, phrase.span.start as usize));
                for position in group.iter().flat_map(|phrase| phrase.span.clone()) {
                    prefetch(word(position).as_bytes(), 0);
                    prefetch(written(position).as_bytes(), 0);
                }
                described.extend(group.iter().map(describe));
            }
            Ok(described)
        };
        job.ordered(found.chunks(1 << 12), work, |described| {
            described.iter().try_for_each(|(key, name, ending)| {
                shorter.push(*ending);
                keys.push(key).and_then(|()| names.push(name))
            })
        })?;
        Ok(Self {
            keys: keys.finish(),
            names: names.finish(),
            frequencies: found.iter().map(|phrase| phrase.uses).collect::<Vec<_>>().into(),
            shorter: shorter.into(),
        })
    }
}

impl Store for Compounds {
    fn store(&self) -> Record {
        Record::default()
            .with_part("keys", &self.keys)
            .with_part("names", &self.names)
            .with_array("frequencies", &self.frequencies)
            .with_array("shorter", &self.shorter)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self {
            keys: record.part("keys")?,
            names: record.part("names")?,
            frequencies: record.verified_array("frequencies")?,
            shorter: record.verified_array("shorter")?,
        })
    }
}
