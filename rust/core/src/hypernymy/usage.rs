//! How each counted word is mostly used, over all its spellings.

use super::grammar::{Class, Word};
use crate::Result;
use crate::count::Selection;

#[derive(Clone, Copy)]
pub struct Usage {
    /// It is a noun in at least a tenth of its uses.
    pub noun: bool,
    /// It is English, and has a capital in most of its uses.
    pub name: bool,
}

/// The usage of each word of `selection`, from each type's class and frequency.
pub fn usages(selection: &Selection, classes: &[Word], uses: &[u64]) -> Result<Vec<Usage>> {
    let mut sums = vec![[0; 2]; selection.vocabulary.len()];
    for ((&word, class), &uses) in selection.of_type.all()?.iter().zip(classes).zip(uses) {
        if let Some([nouns, names]) = sums.get_mut(word as usize) {
            *nouns += uses * u64::from(class.is(Class::Noun));
            *names += uses * u64::from(class.has(Word::CAPITAL));
        }
    }
    let usage = |(&[nouns, names], &all): (&[u64; 2], &u64)| Usage {
        noun: nouns * 10 >= all,
        name: names * 5 > all * 3,
    };
    Ok(sums.iter().zip(selection.vocabulary.frequencies().all()?).map(usage).collect())
}
