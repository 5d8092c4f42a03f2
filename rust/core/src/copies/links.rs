//! Pairs of documents that have a word to themselves, as the parts of one article often do.

use super::text::Texts;
use crate::Result;
use crate::corpus::Corpus;
use crate::runtime::{Access, Job};

/// In place of a word's first document, once a third has it.
const COMMON: u32 = u32::MAX;

/// For each word that exactly two of the `counted` documents have, those two in order.
pub fn links(corpus: &Corpus, counted: &[bool], job: &Job) -> Result<Vec<[u32; 2]>> {
    let texts = Texts::new(corpus, job)?;
    // Documents are numbered from 1 here, so that 0 stands for none.
    let mut holders = job.zeros::<[u32; 2]>(Access::Random, texts.distinct_words())?;
    let (holders, mut words) = (&mut *holders, Vec::new());
    for documents in texts.blocks() {
        job.check()?;
        for document in documents.filter(|&document| counted.get(document) == Some(&true)) {
            texts.read(document, &mut words);
            let number = document as u32 + 1;
            for &word in &words {
                let found = &mut holders[word as usize];
                match *found {
                    [COMMON, _] => {}
                    [0, _] => found[0] = number,
                    [first, second] if first == number || second == number => {}
                    [_, 0] => found[1] = number,
                    _ => found[0] = COMMON,
                }
            }
        }
    }
    let pairs = holders.iter().filter(|&&[first, second]| first != COMMON && second != 0);
    Ok(pairs.map(|pair| pair.map(|number| number - 1)).collect())
}
