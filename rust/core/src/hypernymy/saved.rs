//! Saving a model, and opening one of either format version.

use std::sync::OnceLock;

use super::compounds::Compounds;
use super::lexicon::{Lexicon, Traits};
use super::links::{DOUBT, Links};
use super::model::Hypernymy;
use super::settings::Settings;
use super::verbs::Verbs;
use crate::Result;
use crate::measure::Scorer;
use crate::space::Space;
use crate::storage::{Array, Record, Sparse, Store};

impl Store for Hypernymy {
    fn store(&self) -> Record {
        Record::default()
            .with_value("settings", &self.settings)
            .with_part("stated", &self.links.shares)
            .with_array("totals", &self.links.totals)
            .with_array("direct", &self.links.direct)
            .with_array("documents", &self.links.documents)
            .with_part("quotes", &self.links.quotes)
            .with_part("similar", &self.similar)
            .with_part("inward", &self.inward)
            .with_part("space", self.contexts.space())
            .with_part("phrases", &self.lexicon.compounds)
            .with_array("traits", &self.lexicon.traits)
            .with_part("verbs", &self.verbs)
    }

    fn restore(record: &Record) -> Result<Self> {
        let settings: Settings = record.value("settings")?;
        let record = &if settings.calibrated { record.clone() } else { migrated(record)? };
        let space: Space = record.part("space")?;
        Ok(Self {
            settings,
            lexicon: Lexicon {
                words: space.words.clone(),
                compounds: record.part("phrases")?,
                traits: record.verified_array("traits")?,
            },
            links: Links {
                shares: record.part("stated")?,
                totals: record.verified_array("totals")?,
                direct: record.array("direct")?,
                documents: record.array("documents")?,
                quotes: record.part("quotes")?,
                kinds: OnceLock::new(),
            },
            similar: record.part("similar")?,
            inward: record.part("inward")?,
            contexts: Scorer::new(space),
            verbs: record.part("verbs")?,
        })
    }
}

/// A model of version 1 has no phrases, no verbs and no hints, and any word can be an answer.
fn migrated(record: &Record) -> Result<Record> {
    let (shares, totals): (Sparse<f32>, Array<f32>) =
        (record.part("stated")?, record.array("totals")?);
    let mut direct = Vec::with_capacity(shares.pattern.cells());
    for (word, [total, _]) in totals.all()?.as_chunks().0.iter().enumerate() {
        direct.extend(shares.row(word)?.values.iter().map(|share| share * (total + DOUBT)));
    }
    let traits = vec![Traits { sortal: 1.0, ..Traits::default() }; shares.pattern.height()];
    Ok(record
        .clone()
        .with_array("documents", &Array::from(vec![0u32; direct.len()]))
        .with_array("direct", &Array::from(direct))
        .with_array("traits", &Array::from(bytemuck::cast_slice::<Traits, f32>(&traits).to_vec()))
        .with_part("phrases", &Compounds::default())
        .with_part("verbs", &Verbs::none()?))
}
