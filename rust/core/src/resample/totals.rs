//! How often each context occurs in each document, whatever word it is a context of.

use std::ops::Range;

use super::index::Index;
use crate::Result;
use crate::count::rows::Surroundings;
use crate::count::tally::{Addends, Tally};
use crate::runtime::cpu::vectorized;
use crate::runtime::{Job, chunks, chunks_by_cost};
use crate::storage::{Rows, Sparse, SparseWriter};

/// Tokens in one piece of work.
const BLOCK: u64 = 1 << 16;

/// Each document's column totals.
pub(super) fn by_document(index: &Index, job: &Job) -> Result<Sparse<u64>> {
    let width = index.contexts.len();
    job.begin("summing by document", index.targets.len() as u64);
    let mut matrix = SparseWriter::new(index.targets.len(), job)?;
    let block = |tally: &mut Option<Tally<u64>>, documents: Range<usize>| {
        let (tally, mut rows) = (Tally::reuse(tally, width, job)?, Rows::with_capacity(1 << 16));
        vectorized(
            #[inline(always)]
            || {
                for span in documents.map(|document| index.span(document)) {
                    let length = span.len() as u64;
                    job.advance(length);
                    tally.row(Columns { index, span, job }, length, &mut rows)?;
                }
                Ok(rows)
            },
        )
    };
    let cost = |document: usize| index.span(document).len() as u64;
    let blocks = chunks_by_cost(0..index.document_count(), BLOCK, cost);
    job.ordered_with(blocks, || None, block, |rows| matrix.append(rows))?;
    Ok(matrix.finish(width))
}

/// Each context in a stretch of text, once for each word that it is a context of.
struct Columns<'a> {
    index: &'a Index,
    span: Range<usize>,
    job: &'a Job,
}

impl Addends<u64> for Columns<'_> {
    #[inline(always)]
    fn add_to(self, mut add: impl FnMut(u32, u64)) -> Result<()> {
        let (contexts, words) = (self.index.contexts_around(), self.index.words_around());
        for (piece, positions) in chunks(self.span, 1 << 12).enumerate() {
            if piece > 0 {
                self.job.check()?;
            }
            for position in positions.filter(|&at| contexts.stream[at] < contexts.gap) {
                let mut count = 0;
                words.visit(position, &mut |word, _: u32| count += u64::from(word < words.gap));
                if count > 0 {
                    add(contexts.stream[position], count);
                }
            }
        }
        Ok(())
    }
}
