//! Which words are kinds of which, from text alone.
//!
//! Patterns such as "dogs and other animals" state few of the true pairs (`matcher`, `links`). A
//! word therefore also inherits what is stated of the words that are used like it (`similar`), and
//! what is stated in turn of those broader words. `score` weighs that support against the support
//! for the reverse, and falls back on the inclusion of contexts where there is none.

mod classes;
mod english;
mod fit;
mod links;
mod matcher;
mod matrix;
mod phrases;
mod quotes;
mod score;
mod similar;
mod template;

use std::sync::OnceLock;

pub use fit::{Options, Settings};
pub use quotes::Quote;
pub use score::{Parts, Route};

use crate::Result;
use crate::measure::Scorer;
use crate::storage::{Record, Sparse, Store};
use crate::words::Vocabulary;

/// Every matrix has a row for each word.
pub struct Hypernymy {
    pub settings: Settings,
    /// The share of each broader word in what patterns state of a word.
    stated: Sparse<f32>,
    /// The weight that a word gives to its own statements and to those of each similar word.
    similar: Sparse<f32>,
    /// The weight with which a broader word passes support on to still broader ones.
    onward: Sparse<f32>,
    /// The transpose of `onward`, made on first use.
    inward: OnceLock<Sparse<f32>>,
    /// Each word's strongest contexts.
    contexts: Scorer,
    /// The sentences behind each cell of `stated`.
    quotes: quotes::Quotes,
}

impl Hypernymy {
    pub fn words(&self) -> &Vocabulary {
        &self.contexts.space().words
    }

    /// How many pairs of words a pattern links.
    pub fn links(&self) -> usize {
        self.stated.pattern.cells()
    }

    /// How many matches state that `narrower` is a kind of `broader`, and the best of them.
    pub fn quotes(&self, [narrower, broader]: [u32; 2]) -> Result<(u32, Vec<Quote>)> {
        let link = self.stated.pattern.find(narrower as usize, broader)?;
        link.map_or(Ok((0, Vec::new())), |link| self.quotes.of(link))
    }
}

impl Store for Hypernymy {
    fn store(&self) -> Record {
        Record::default()
            .with_value("settings", &self.settings)
            .with_part("stated", &self.stated)
            .with_part("similar", &self.similar)
            .with_part("onward", &self.onward)
            .with_part("space", self.contexts.space())
            .with_part("quotes", &self.quotes)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self {
            settings: record.value("settings")?,
            stated: record.part("stated")?,
            similar: record.part("similar")?,
            onward: record.part("onward")?,
            inward: OnceLock::new(),
            contexts: Scorer::new(record.part("space")?),
            quotes: record.part("quotes")?,
        })
    }
}
