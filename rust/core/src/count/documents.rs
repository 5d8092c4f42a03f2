//! Contexts that span a document: the document itself, or the other words in it.

use std::ops::Range;

use super::cells::Total;
use super::rows::{Alongside, Surroundings, count_rows};
use super::{Counted, Plan};
use crate::corpus::{Corpus, Unit, type_of};
use crate::runtime::{Access, chunks_by_cost, cpu};
use crate::storage::{Array, Strings, StringsWriter};
use crate::words::{Lookup, MAX_DISTINCT, Vocabulary};
use crate::{Result, ensure};

/// The most distinct words in one basket, which make ten billion pairs.
const MAX_BASKET: usize = 100_000;

/// Words by documents, which keep their order so that they line up with the metadata.
pub(super) fn count_documents(plan: &Plan) -> Result<Counted> {
    let Plan { corpus, job, .. } = *plan;
    let chosen = plan.options.max_contexts.is_some() || plan.fixed.contexts.is_some();
    ensure!(!chosen, Input, "every document is a context: choose among them with select");
    let (bounds, width) = (corpus.bounds(Unit::Document, job)?, corpus.document_count());
    ensure!(
        width <= MAX_DISTINCT,
        Limit,
        "there are more than {MAX_DISTINCT} documents, the limit for contexts"
    );
    let (tokens, of_type) = (corpus.tokens.load(job)?, plan.rows.of_type.verified());
    let words = plan.rows.vocabulary.len();

    let mut targets = job.zeros(Access::Sequential, tokens.len())?;
    job.each(targets.chunks_mut(1 << 18).zip(tokens.chunks(1 << 18)), |(ids, tokens)| {
        ids.iter_mut()
            .zip(tokens)
            .for_each(|(id, &token)| *id = of_type[type_of(token)].min(words as u32));
        Ok(())
    })?;
    let mut documents = job.zeros(Access::Sequential, tokens.len())?;
    let mut lengths = job.buffer(Access::Sequential);
    for (document, span) in (0..).zip(bounds.verified().windows(2)) {
        let span = span[0] as usize..span[1] as usize;
        documents[span.clone()].fill(document);
        lengths.push(targets[span].iter().filter(|&&id| id < words as u32).count() as u64)?;
    }
    let (pattern, cells) =
        count_rows(&targets, words, &Alongside { contexts: &documents, width }, job)?;
    let contexts =
        Vocabulary::new(document_names(corpus, plan)?, lengths.into(), Lookup::default());
    Ok(Counted { contexts, pruned: false, pattern, cells, denominator: 1, symmetric: false })
}

/// File names if each document is a file of its own, and otherwise numbers from 0.
fn document_names(corpus: &Corpus, plan: &Plan) -> Result<Strings> {
    let files = corpus.document_files.all()?.iter().map(|&file| corpus.files.get(file as usize));
    let mut seen = hashbrown::HashSet::new();
    if files.clone().all(|name| !name.is_empty() && seen.insert(name)) {
        return Ok(files.collect());
    }
    let mut numbers = StringsWriter::new(plan.job)?;
    (0..corpus.document_count()).try_for_each(|number| numbers.push(&number.to_string()))?;
    Ok(numbers.finish())
}

/// In how many documents two different words occur together.
pub(super) fn count_baskets(plan: &Plan) -> Result<Counted> {
    let Plan { corpus, job, ref rows, .. } = *plan;
    let columns = plan.context_words(plan.fixed.contexts.as_ref())?;
    let (words, width) = (rows.vocabulary.len() as u32, columns.vocabulary.len() as u32);
    let bounds = corpus.bounds(Unit::Document, job)?;
    let (bounds, tokens) = (bounds.verified(), corpus.tokens.load(job)?);

    // A basket is its distinct words, each as (term, row, column), and then an end.
    let list = |(): &mut (), documents: Range<usize>| {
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
                basket.extend(piece.iter().map(entry).filter(|it| it.1 < words || it.2 < width));
                basket.sort_unstable();
                basket.dedup();
                ensure!(
                    basket.len() <= MAX_BASKET,
                    Limit,
                    "document {document} has more than {MAX_BASKET} distinct words, the limit for a basket: read with document=\"line\" or \"block\""
                );
            }
            for readings in basket.chunk_by(|a, b| a.0 == b.0) {
                targets.extend(readings.iter().map(|it| it.1).min());
                contexts.extend(readings.iter().map(|it| it.2).min());
            }
            largest = largest.max(basket.len());
            targets.push(words);
            contexts.push(END);
        }
        Ok((targets, contexts, largest))
    };
    let (mut targets, mut contexts) =
        (job.buffer(Access::Sequential), job.buffer(Access::Sequential));
    let mut largest = 1;
    let runs =
        chunks_by_cost(0..corpus.document_count(), 1 << 16, |it| 1 + bounds[it + 1] - bounds[it]);
    job.ordered(
        runs,
        || (),
        list,
        |piece| {
            largest = largest.max(piece.2);
            targets.extend(&piece.0).and_then(|()| contexts.extend(&piece.1))
        },
    )?;

    let mut additions = job.zeros::<u64>(Access::Random, words as usize + 1)?;
    let mut targets_left = targets.iter();
    for basket in contexts.split_inclusive(|&id| id == END) {
        let own = targets_left.by_ref().take(basket.len());
        own.for_each(|&word| additions[word as usize] += basket.len() as u64);
    }
    let baskets =
        Baskets { contexts: &contexts, width: width as usize, additions: &additions, largest };
    let (pattern, cells) = count_rows(&targets, words as usize, &baskets, job)?;
    Ok(Counted {
        contexts: columns.vocabulary,
        pruned: columns.pruned,
        pattern,
        cells,
        denominator: 1,
        symmetric: false,
    })
}

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Baskets<'a> {
    contexts: &'a [u32],
    width: usize,
    /// For each word, the sizes of its baskets added up.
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
        for &id in self.contexts[..position].iter().rev().take_while(|&&id| id != END) {
            add(id, T::from(1));
        }
        for &id in self.contexts[position + 1..].iter().take_while(|&&id| id != END) {
            add(id, T::from(1));
        }
    }
}
