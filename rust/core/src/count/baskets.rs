//! Baskets: a word's contexts are the other words of its document, once each.

use std::ops::Range;

use super::cells::Total;
use super::rows::{Surroundings, count_rows};
use super::{Counted, Matrix, Plan};
use crate::corpus::{Unit, type_of};
use crate::runtime::{Access, chunks_by_cost, cpu};
use crate::storage::Array;
use crate::{Result, ensure};

/// The most distinct words in one basket, which make ten billion pairs.
const MAX_BASKET: usize = 100_000;

/// In how many documents two different words occur together.
pub(super) fn count(plan: &Plan) -> Result<Counted> {
    let Plan { corpus, job, ref rows, .. } = *plan;
    let columns = plan.context_words(plan.fixed.contexts.as_ref())?;
    let (words, width) = (rows.vocabulary.len() as u32, columns.vocabulary.len() as u32);
    let bounds = corpus.bounds(Unit::Document, job)?;
    let (bounds, tokens) = (bounds.verified(), corpus.tokens.load(job)?);

    // A basket is its distinct words: those that have a column, an end, and then the others.
    let list = |documents: Range<usize>| {
        let (mut targets, mut contexts, mut largest) = (Vec::new(), Vec::new(), 0);
        let mut basket = Vec::new();
        for document in documents {
            let entry = |&token: &u32| {
                let id = |ids: &Array<u32>| ids.verified()[type_of(token)];
                (
                    id(&plan.table.of_type),
                    id(&rows.of_type).min(words),
                    id(&columns.of_type).min(width),
                )
            };
            let span = bounds[document] as usize..bounds[document + 1] as usize;
            basket.clear();
            for piece in tokens[span].chunks(1 << 20) {
                if !basket.is_empty() {
                    job.check()?;
                }
                basket.extend(
                    piece.iter().map(entry).filter(|entry| entry.1 < words || entry.2 < width),
                );
                basket.sort_unstable();
                basket.dedup();
                ensure!(
                    basket.len() <= MAX_BASKET,
                    Limit,
                    "document {document} has more than {MAX_BASKET} distinct words, the limit for a basket: read with document=\"line\" or \"block\""
                );
            }
            let (first, mut outside) = (targets.len(), Vec::new());
            for readings in basket.chunk_by(|a, b| a.0 == b.0) {
                let (row, column) = (readings.iter())
                    .fold((words, width), |(row, column), entry| {
                        (row.min(entry.1), column.min(entry.2))
                    });
                if column < width {
                    targets.push(row);
                    contexts.push(column);
                } else {
                    outside.push(row);
                }
            }
            if targets.len() > first {
                largest = largest.max(targets.len() - first);
                contexts.extend(END..=END + outside.len() as u32);
                targets.push(words);
                targets.append(&mut outside);
            }
        }
        Ok((targets, contexts, largest))
    };
    let (mut targets, mut contexts) =
        (job.buffer(Access::Sequential), job.buffer(Access::Sequential));
    let mut largest = 1;
    let runs = chunks_by_cost(0..corpus.document_count(), 1 << 16, |document| {
        1 + bounds[document + 1] - bounds[document]
    });
    job.ordered(runs, list, |piece| {
        largest = largest.max(piece.2);
        targets.extend(&piece.0).and_then(|()| contexts.extend(&piece.1))
    })?;

    let mut additions = job.zeros::<u64>(Access::Random, words as usize + 1)?;
    let mut targets_left = targets.iter();
    for basket in contexts.chunk_by(|&before, &after| before < END || after >= END) {
        let columns = basket.partition_point(|&id| id < END) as u64;
        let own = targets_left.by_ref().take(basket.len());
        own.for_each(|&word| additions[word as usize] += columns);
    }
    let baskets =
        Baskets { contexts: &contexts, width: width as usize, additions: &additions, largest };
    let matrix = Matrix::Plain(count_rows(&targets, words as usize, &baskets, job)?);
    Ok(Counted {
        contexts: columns.vocabulary,
        pruned: columns.pruned,
        matrix,
        denominator: 1,
        symmetric: false,
    })
}

/// Follows a basket's columns. A word without a column has this plus its distance from there.
const END: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Baskets<'a> {
    contexts: &'a [u32],
    width: usize,
    /// For each word, the columns in its baskets added up.
    additions: &'a [u64],
    largest: usize,
}

impl Surroundings for Baskets<'_> {
    fn width(&self) -> usize {
        self.width
    }

    fn reach(&self) -> u64 {
        self.largest as u64
    }

    fn additions(&self, word: usize, _frequency: u64) -> u64 {
        self.additions[word]
    }

    fn most(&self) -> u128 {
        self.largest as u128
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        cpu::prefetch(self.contexts, position);
    }

    #[inline(always)]
    fn visit<T: Total>(&self, position: usize, add: &mut impl FnMut(u32, T)) {
        let position = position - self.contexts[position].saturating_sub(END) as usize;
        for &id in self.contexts[..position].iter().rev().take_while(|&&id| id < END) {
            add(id, T::from(1));
        }
        for &id in self.contexts[position + 1..].iter().take_while(|&&id| id < END) {
            add(id, T::from(1));
        }
    }
}
