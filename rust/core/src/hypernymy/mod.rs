//! Which words are kinds of which, from text alone.
//!
//! Patterns such as "dogs and other animals" state few of the true pairs (`matcher`, `links`). A
//! word therefore also inherits what is stated of the words that are used like it (`similar`), and
//! what is stated in turn of those broader words (`support`). `score` weighs that against the
//! support for the reverse, and falls back on the inclusion of contexts where there is none.

mod fit;
mod grammar;
mod links;
mod matcher;
mod matrix;
mod quotes;
mod score;
mod similar;
mod support;
mod usage;

pub use fit::{Options, Settings};
pub use quotes::Quote;
pub use score::Parts;
pub use support::Route;

use crate::Result;
use crate::measure::Scorer;
use crate::storage::{Array, Record, Sparse, Store};
use crate::words::Vocabulary;

/// Every matrix has a row for each word.
pub struct Hypernymy {
    pub settings: Settings,
    /// The share of each broader word in what patterns state of a word.
    stated: Sparse<f32>,
    /// The weight that a word gives to its own statements and to those of each similar word.
    similar: Sparse<f32>,
    /// How much of each other word's support passes on to a word.
    inward: Sparse<f32>,
    /// For each word, the summed strength of its links as the narrower word and as the broader.
    totals: Array<f32>,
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
    pub fn link_count(&self) -> usize {
        self.stated.pattern.cells()
    }

    /// `[narrower, broader, matches]` for each such pair, in order.
    pub fn links(&self) -> Result<Vec<[u32; 3]>> {
        let mut links = Vec::with_capacity(self.link_count());
        for narrower in 0..self.words().len() {
            for &broader in self.stated.row(narrower)?.columns {
                links.push([narrower as u32, broader, self.quotes.entry(links.len())?[0]]);
            }
        }
        Ok(links)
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
            .with_part("inward", &self.inward)
            .with_array("totals", &self.totals)
            .with_part("space", self.contexts.space())
            .with_part("quotes", &self.quotes)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self {
            settings: record.value("settings")?,
            stated: record.part("stated")?,
            similar: record.part("similar")?,
            inward: record.part("inward")?,
            totals: record.array("totals")?,
            contexts: Scorer::new(record.part("space")?),
            quotes: record.part("quotes")?,
        })
    }
}
