//! Just enough grammar to read noun phrases, lists and subjects without a parser.

mod classes;
mod clauses;
mod cues;
pub mod english;
mod extent;
mod filling;
mod line;
mod names;
mod scan;
pub mod template;
mod text;
mod word;

pub use classes::{Classifier, Grammar};
pub use cues::{Cue, Cues, ENOUGH_USES, NOUN_SHARE, TELLING_USES, is_human};
pub use extent::Extent;
pub use line::{Line, Phrase, Place};
pub use scan::Around;
pub use text::Text;
pub use word::{Class, Word};
