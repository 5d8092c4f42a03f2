//! The nouns that name human beings, and the one that the text has for them all.
//!
//! Texts seldom state that a singer is a human being, but they show it by writing "a singer who".

use std::sync::OnceLock;

use super::compounds::Numbering;
use super::grammar::{Cue, Cues, Word, is_human};
use super::lexicon::Entry;
use super::links::Links;
use super::model::Hypernymy;
use super::odds::trust_in_lenders;
use crate::Result;
use crate::count::Selection;
use crate::storage::{Array, Record, Store, remember};

/// The general noun has `who` after at least this share of its uses in the singular.
const WHO_SHARE: f64 = 0.05;
/// It is stated of at least this many of the others.
const STATED_OF: usize = 30;
/// The weight of what similar words lend, beside a term's own links.
const LENT: f64 = 0.5;
/// Added to a term's links, so that a few weak ones are not the whole truth.
const DOUBT: f64 = 0.03;

#[derive(Default)]
pub struct Humans {
    /// The general noun, if the text has one.
    pub kind: Option<u32>,
    /// The others, in order.
    nouns: Array<u32>,
    /// For each term, the shares of its links to those nouns and to all words.
    shares: OnceLock<Vec<[f32; 2]>>,
}

impl Humans {
    /// `classes`, `cues` and `uses` are those of the text's types.
    pub fn new(
        all: &Selection,
        (classes, cues, uses): (&[Word], &[Cues], &[u64]),
        numbering: &Numbering<'_>,
        links: &Links,
    ) -> Result<Self> {
        let (mut pronouns, mut general) = (vec![[0; 2]; all.vocabulary.len()], Vec::new());
        for (id, (&word, cues)) in all.of_type.all()?.iter().zip(cues).enumerate() {
            let is_common = classes[id].is_content() && !classes[id].has(Word::CAPITAL);
            if let Some([who, which]) = pronouns.get_mut(word as usize).filter(|_| is_common) {
                *who += cues.of(Cue::BeforeWho);
                *which += cues.of(Cue::BeforeWhich);
                let often = cues.of(Cue::BeforeWho) as f64 >= WHO_SHARE * uses[id] as f64;
                general.extend(
                    numbering.word(word).filter(|_| often && !classes[id].has(Word::PLURAL)),
                );
            }
        }
        let human = (0..).zip(pronouns).filter(|&(_, [who, which])| is_human(who, which));
        let nouns: Vec<_> = human.filter_map(|(word, _)| numbering.word(word)).collect();
        let mut stated_of = vec![0; links.shares.pattern.width];
        for &noun in &nouns {
            for &kind in links.shares.row(noun as usize)?.columns {
                stated_of[kind as usize] += usize::from(links.stated([noun, kind])? > 0.0);
            }
        }
        let kind = general.into_iter().max_by_key(|&word| stated_of[word as usize]);
        Ok(match kind.filter(|&word| stated_of[word as usize] >= STATED_OF) {
            Some(kind) => Self { kind: Some(kind), nouns: nouns.into(), shares: OnceLock::new() },
            None => Self::default(),
        })
    }

    pub fn has(&self, word: u32) -> bool {
        self.nouns.verified().binary_search(&word).is_ok()
    }

    fn shares(&self, links: &Links, words: usize) -> Result<&Vec<[f32; 2]>> {
        remember(&self.shares, || {
            let mut is_human = vec![0.0; words];
            self.nouns.verified().iter().for_each(|&noun| is_human[noun as usize] = 1.0);
            let add = |[human, all]: [f32; 2], (kind, share): (u32, f32)| {
                is_human
                    .get(kind as usize)
                    .map_or([human, all], |is| [human + is * share, all + share])
            };
            let of_term = |term| Ok(links.shares.row(term)?.cells().fold([0.0; 2], add));
            (0..links.shares.pattern.height()).map(of_term).collect()
        })
    }
}

impl Hypernymy {
    /// The share of what a term is stated or inferred to be that is human. A noun that takes `who`
    /// counts as at least half.
    pub(super) fn humanity(&self, term: Entry) -> Result<f64> {
        let shares = self.humans.shares(&self.links, self.words().len())?;
        let trust = LENT * trust_in_lenders(self.settings.linked_words as f64);
        let sum = |part: usize| {
            let share = |other: u32| Ok(shares[other as usize][part].into());
            self.inherited(term, |form| self.shared(form, share))
                .map(|[own, lent]| own + trust * lent)
        };
        let takes_who = term.head.is_some_and(|head| self.humans.has(head))
            && !self.traits(term.own.or(term.first)).is_name();
        Ok((sum(0)? / (sum(1)? + DOUBT)).max(0.5 * f64::from(takes_who)))
    }
}

impl Store for Humans {
    fn store(&self) -> Record {
        Record::default().with_value("kind", &self.kind).with_array("nouns", &self.nouns)
    }

    fn restore(record: &Record) -> Result<Self> {
        let (kind, nouns) = (record.value("kind")?, record.verified_array("nouns")?);
        Ok(Self { kind, nouns, shares: OnceLock::new() })
    }
}
