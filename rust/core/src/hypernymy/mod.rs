//! Which terms are kinds of which, from text alone.
//!
//! Patterns such as "dogs and other animals" state few of the true pairs (`reading`, `matcher`,
//! `statements`, `links`). A word therefore also inherits what is stated of the words used like it
//! (`similar`), a phrase what is stated of its shorter forms (`sightings`, `compounds`), and both
//! what is stated in turn of those broader terms (`support`). `parts` gathers that evidence for a
//! pair, `odds` weighs it, and `search` finds the best pairs. Verbs have evidence of their own.
//! `term`, `typed` and `labels` read what a user asks about.
//! `mentions` shows which terms the text discusses together, which helps to arrange a list.

mod compounds;
mod doubts;
mod fit;
mod grammar;
mod humans;
mod inward;
mod labels;
mod lexicon;
mod links;
mod matcher;
mod matrix;
mod members;
mod mentions;
mod model;
mod odds;
mod pages;
mod parts;
mod plurals;
mod quotes;
mod reading;
mod rounded;
mod saved;
mod search;
mod settings;
mod sightings;
mod similar;
mod singulars;
mod sorting;
mod statements;
mod support;
mod term;
mod typed;
mod usage;
mod verbs;

pub use model::Hypernymy;
pub use odds::Parts;
pub use quotes::{Quote, Tally};
pub use search::{Answer, Basis, Search};
pub use settings::{Options, Settings};
pub use support::Route;
pub use term::Term;
