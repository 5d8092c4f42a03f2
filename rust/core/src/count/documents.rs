//! Documents as contexts.

use super::rows::{Alongside, Counter};
use super::{Counted, Matrix, Plan};
use crate::corpus::{Corpus, Unit, type_of};
use crate::runtime::{Access, chunks_by_cost};
use crate::storage::{Strings, StringsWriter};
use crate::words::{Lookup, MAX_DISTINCT, Vocabulary};
use crate::{Result, ensure};

/// Tokens in one piece of work.
const RUN: usize = 1 << 18;

/// Words by documents, which keep their order so that they line up with the metadata.
pub(super) fn count(plan: &Plan) -> Result<Counted> {
    let Plan { corpus, job, .. } = *plan;
    let chosen = plan.options.max_contexts.is_some() || plan.fixed.contexts.is_some();
    ensure!(!chosen, Input, "every document is a context: choose among them with select");
    let (bounds, width) = (corpus.bounds(Unit::Document, job)?, corpus.document_count());
    ensure!(
        width <= MAX_DISTINCT,
        Limit,
        "there are more than {MAX_DISTINCT} documents, the limit for contexts"
    );
    // Phrases' rows need only their occurrences.
    let tokens = if plan.fixed.only_phrases { &[] } else { corpus.tokens.load(job)? };
    let (words, of_type) = (plan.rows.vocabulary.len(), plan.rows.of_type.verified());

    let (bounds, gap) = (bounds.verified(), words as u32);
    let mut targets = job.zeros(Access::Sequential, tokens.len())?;
    let mut documents = job.zeros(Access::Sequential, tokens.len())?;
    let runs = (0..).step_by(RUN).zip(targets.chunks_mut(RUN).zip(documents.chunks_mut(RUN)));
    job.each(runs, |(first, (targets, documents))| {
        let mut next = bounds.partition_point(|&start| start <= first as u64);
        for (position, (target, document)) in (first..).zip(targets.iter_mut().zip(documents)) {
            while bounds[next] <= position as u64 {
                next += 1;
            }
            (*target, *document) = (of_type[type_of(tokens[position])].min(gap), next as u32 - 1);
        }
        Ok(())
    })?;
    let length = |document: usize| {
        let own = targets.get(bounds[document] as usize..bounds[document + 1] as usize);
        own.unwrap_or_default().iter().filter(|&&id| id < gap).count() as u64
    };
    let mut lengths = job.buffer(Access::Sequential);
    job.ordered(
        chunks_by_cost(0..width, RUN as u64, |document| {
            1 + bounds[document + 1] - bounds[document]
        }),
        |run| Ok(Vec::from_iter(run.map(length))),
        |run| lengths.extend(&run),
    )?;
    let (phrase_targets, phrases) = plan.phrase_targets()?;
    let mut phrase_documents = job.zeros(Access::Sequential, phrase_targets.len())?;
    let mut next = 0;
    for (document, occurrence) in phrase_documents.iter_mut().zip(plan.occurrences()) {
        while bounds[next] <= occurrence.span().start as u64 {
            next += 1;
        }
        *document = next as u32 - 1;
    }
    let [of_words, of_phrases] =
        [&documents, &phrase_documents].map(|contexts| Alongside { contexts, width });
    let phrases = Counter::new(&phrase_targets, phrases, &of_phrases, job)?;
    let matrix =
        Matrix::Plain(Counter::new(&targets, words, &of_words, job)?.matrix(Some(&phrases))?);
    let contexts =
        Vocabulary::new(document_names(corpus, plan)?, lengths.into(), Lookup::default());
    Ok(Counted { contexts, pruned: false, matrix, denominator: 1, symmetric: false })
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
