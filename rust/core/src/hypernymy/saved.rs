//! Saving a model, and opening one of either format version.

use std::sync::OnceLock;

use super::compounds::Compounds;
use super::humans::Humans;
use super::lexicon::{Lexicon, Traits};
use super::links::{DOUBT, Links};
use super::mentions::Mentions;
use super::model::Hypernymy;
use super::pages::{compress, expand};
use super::plurals::Plurals;
use super::quotes::Quotes;
use super::rounded::Rounded;
use super::settings::Settings;
use super::verbs::Verbs;
use crate::Result;
use crate::runtime::{Job, Resources};
use crate::space::Space;
use crate::storage::{Array, Element, Record, Sparse, Store};

impl Store for Hypernymy {
    fn store(&self) -> Record {
        let record = Record::default()
            .with_value("settings", &self.settings)
            .with_part("words", &self.lexicon.words)
            .with_part("phrases", &self.lexicon.compounds)
            .with_part("plurals", &self.lexicon.plurals)
            .with_array("non_nouns", &self.lexicon.non_nouns)
            .with_array("traits", &self.lexicon.traits)
            .with_part("stated", &self.links.shares)
            .with_array("totals", &self.links.totals)
            .with_array("direct", &self.links.direct)
            .with_part("quotes", &self.links.quotes)
            .with_part("similar", &self.similar)
            .with_part("inward", &self.inward)
            .with_part("contexts", &self.contexts)
            .with_part("humans", &self.humans)
            .with_part("verbs", &self.verbs)
            .with_part("mentions", &self.mentions);
        each_compressed(record, Change::Compress).expect("they were checked on opening")
    }

    fn restore(record: &Record) -> Result<Self> {
        let is_first = record.array::<u64>("space.matrix.offsets").is_ok();
        let record = &if is_first {
            migrated(record)?
        } else {
            each_compressed(record.clone(), Change::Expand)?
        };
        let settings: Settings = record.value("settings")?;
        Ok(Self {
            lexicon: Lexicon {
                words: record.part("words")?,
                compounds: record.part("phrases")?,
                plurals: record.part("plurals")?,
                non_nouns: record.verified_array("non_nouns")?,
                singulars: settings.options.terms.acronyms.clone(),
                traits: record.verified_array("traits")?,
            },
            settings,
            links: Links {
                shares: record.part("stated")?,
                totals: record.verified_array("totals")?,
                direct: record.array("direct")?,
                quotes: record.part("quotes")?,
                kinds: OnceLock::new(),
            },
            similar: record.part("similar")?,
            inward: record.part("inward")?,
            contexts: record.part("contexts")?,
            humans: record.part("humans")?,
            verbs: record.part("verbs")?,
            mentions: record.part("mentions")?,
            common_members: OnceLock::new(),
        })
    }
}

#[derive(Clone, Copy)]
enum Change {
    Compress,
    Expand,
}

/// Changes the large arrays that opening reads in full anyway.
fn each_compressed(record: Record, change: Change) -> Result<Record> {
    fn apply<T: Element>(record: Record, names: &str, change: Change) -> Result<Record> {
        names.split_whitespace().try_fold(record, |record, name| {
            Ok(match change {
                Change::Compress => {
                    let bytes = Array::from(compress(record.array::<T>(name)?.all()?));
                    record.with_array(name, &bytes)
                }
                Change::Expand => {
                    let items = Array::from(expand::<T>(record.array(name)?.all()?)?);
                    record.with_array(name, &items)
                }
            })
        })
    }
    let places = "stated.offsets inward.offsets similar.offsets contexts.offsets \
        words.frequencies phrases.frequencies phrases.keys.bounds phrases.names.bounds";
    let record = apply::<u64>(record, places, change)?;
    let record = apply::<f32>(record, "traits totals direct", change)?;
    apply::<u8>(record, "phrases.keys.bytes phrases.names.bytes", change)
}

/// A model of version 1 has no phrases, verbs, hints or passages, and any word can be an answer.
fn migrated(record: &Record) -> Result<Record> {
    let (shares, totals): (Sparse<f32>, Array<f32>) =
        (record.part("stated")?, record.array("totals")?);
    let mut direct = Vec::with_capacity(shares.pattern.cells());
    for (word, [total, _]) in totals.all()?.as_chunks().0.iter().enumerate() {
        direct.extend(shares.row(word)?.values.iter().map(|share| share * (total + DOUBT)));
    }
    let traits = vec![Traits { sortal: 1.0, ..Traits::default() }; shares.pattern.height()];
    let (space, job): (Space, _) = (record.part("space")?, Job::new(Resources::default())?);
    Ok(record
        .clone()
        .with_part("words", &space.words)
        .with_part("phrases", &Compounds::default())
        .with_array("traits", &Array::from(bytemuck::cast_slice::<Traits, f32>(&traits).to_vec()))
        .with_array("direct", &Array::from(direct))
        .with_part("quotes", &Quotes::migrated(&record.part("quotes")?, &job)?)
        .with_part("similar", &Rounded::unrounded(record.part("similar")?))
        .with_part("contexts", &Rounded::unrounded(space.matrix))
        .with_part("humans", &Humans::default())
        .with_part("plurals", &Plurals::default())
        .with_array("non_nouns", &Array::<u32>::default())
        .with_part("mentions", &Mentions::none(&job)?)
        .with_part("verbs", &Verbs::none()?))
}
