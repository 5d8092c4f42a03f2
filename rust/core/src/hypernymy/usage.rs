//! How each counted word is mostly used, over all its spellings.

use super::grammar::{Class, Word};
use crate::Result;
use crate::count::Selection;

#[derive(Clone, Copy)]
pub struct Usage {
    /// It is a noun in at least a tenth of its uses.
    pub noun: bool,
    /// The share of its uses that have a capital, if it is English.
    pub capitals: f32,
}

impl Usage {
    /// A word with a capital in more than this share of its uses is a name.
    pub const NAME: f32 = 0.6;

    pub fn is_name(self) -> bool {
        self.capitals > Self::NAME
    }
}

/// The usage of each word of `selection`, from each type's class and frequency.
pub fn usages(selection: &Selection, classes: &[Word], uses: &[u64]) -> Result<Vec<Usage>> {
    let mut sums = vec![[0; 2]; selection.vocabulary.len()];
    for ((&word, class), &uses) in selection.of_type.all()?.iter().zip(classes).zip(uses) {
        if let Some([nouns, capitals]) = sums.get_mut(word as usize) {
            *nouns += uses * u64::from(class.is(Class::Noun));
            *capitals += uses * u64::from(class.has(Word::CAPITAL));
        }
    }
    let usage = |(&[nouns, capitals], &all): (&[u64; 2], &u64)| Usage {
        noun: nouns * 10 >= all,
        capitals: capitals as f32 / all as f32,
    };
    Ok(sums.iter().zip(selection.vocabulary.frequencies().all()?).map(usage).collect())
}
