//! The steps of counting in shards. Each takes files and writes a file, so any engine can run it.
//!
//! 1. [`read`] turns each shard of the text into a corpus.
//! 2. [`census`] adds up their types, from which [`Corpus::frame`] chooses the global vocabulary.
//! 3. [`count`] counts each corpus over that vocabulary.
//! 4. [`add`] sums groups of counts, and [`finish`] the last group.
//!
//! These files are not synced to disk. Instead, [`is_whole`] checks one before it is used again.

use std::path::{Path, PathBuf};

use crate::corpus::{Corpus, Layers, Terms};
use crate::count::{Context, Counts, Fixed, Options, Part};
use crate::runtime::{Access, Job};
use crate::storage::{Record, Store};
use crate::words::Interner;
use crate::{Error, Result, ensure, read};

/// Reads a shard and saves its corpus, cut as `terms` need it, with the frequencies of its types.
pub fn read(
    paths: &[PathBuf],
    options: &read::Options,
    terms: &Terms,
    output: &Path,
    job: &Job,
) -> Result<()> {
    let record = read::read_files(paths, options, job).and_then(|(corpus, _)| {
        let corpus = corpus.cut_for(terms, job)?;
        Ok(corpus.store().with_array("frequencies", corpus.type_frequency_array(job)?))
    });
    save(record, output, job)
}

/// A corpus without tokens whose types have the frequencies that they have in all the shards.
pub fn census(corpora: &[PathBuf], job: &Job) -> Result<Corpus> {
    let (mut types, mut totals) = (Interner::new(0, job)?, job.buffer::<u64>(Access::Random));
    let mut first: Option<Corpus> = None;
    job.begin("listing words", corpora.len() as u64);
    for path in corpora {
        job.advance(1);
        let Some(corpus) = open_corpus(path)? else { continue };
        // A stretch of a treebank may lack a layer that the rest has.
        let first = first.get_or_insert_with(|| corpus.clone());
        first.layers = first.layers.union(corpus.layers);
        first.check_alike(&Corpus { layers: first.layers, ..corpus.clone() })?;
        let ids = types.intern_list(&corpus.types)?;
        totals.extend(&vec![0; types.count() - totals.len()])?;
        ids.iter()
            .zip(corpus.type_frequencies(job)?)
            .for_each(|(&id, it)| totals[id as usize] += it);
    }
    let first = first.ok_or_else(no_tokens)?;
    Corpus { types: types.finish(), ..first.select(&[], job)? }.with_type_frequencies(totals.into())
}

/// How many tokens a shard's corpus has.
pub fn length(corpus: &Path) -> Result<usize> {
    Ok(open_corpus(corpus)?.map_or(0, |corpus| corpus.tokens.len()))
}

/// Counts a shard's corpus, which begins at token `start`, over the frame's words and contexts.
pub fn count(corpus: &Path, start: usize, frame: &Path, output: &Path, job: &Job) -> Result<()> {
    let frame = Counts::restore(&Record::open(frame)?)?;
    let options = &frame.settings.as_ref().ok_or_else(|| Record::invalid("settings"))?.options;
    // Which dependency contexts are common enough is known only once all have been added up.
    let options = Options { min_count: 1, max_contexts: None, ..options.clone() };
    let frequencies = frame.words.frequencies().get(0..frame.word_count())?.to_vec();
    let fixed = Fixed { part: Some(Part { start, frequencies }), ..Fixed::like(&frame) };
    // The frame has shown that the text as a whole has the lemmas and tags that the terms need.
    let tagged = Layers { lemma: true, pos: true, dependencies: false };
    let corpus = open_corpus(corpus)?.map(|it| Corpus { layers: it.layers.union(tagged), ..it });
    let counts = corpus.ok_or_else(no_tokens).and_then(|it| it.count(&options, &fixed, job));
    save(counts.map(|it| it.store()), output, job)
}

/// Sums the counts of some shards.
pub fn add(counts: &[PathBuf], output: &Path, job: &Job) -> Result<()> {
    let sum =
        open_counts(counts).and_then(|parts| Counts::sum_of(&Vec::from_iter(&parts), true, job));
    save(sum.map(|sum| sum.store()), output, job)
}

/// The counts of the whole text.
pub fn finish(counts: &[PathBuf], frame: &Path, job: &Job) -> Result<Counts> {
    let frame = Counts::restore(&Record::open(frame)?)?;
    frame.filled_from(&Vec::from_iter(&open_counts(counts)?), job)
}

/// Fails for what cannot be counted a shard at a time.
pub fn check(options: &Options) -> Result<()> {
    let cause = match &options.context {
        Context::Documents => "documents as contexts",
        Context::Dependencies { .. } if options.terms.stem.is_some() => "dependencies of stems",
        _ => "",
    };
    ensure!(
        cause.is_empty(),
        Input,
        "counting in shards cannot do {cause}: count on one machine, with a memory budget"
    );
    options.check()
}

/// Whether a step's file exists and every checksum in it is right.
pub fn is_whole(path: &Path, job: &Job) -> bool {
    Record::open(path).and_then(|record| record.verify(job)).is_ok()
}

fn no_tokens() -> Error {
    Error::Empty("there are no tokens: the text is empty".into())
}

/// A shard with nothing to count is no error: it leaves an empty record.
fn save(record: Result<Record>, output: &Path, job: &Job) -> Result<()> {
    match record {
        Err(Error::Empty(_)) => Record::default().with_value("empty", &true),
        other => other?,
    }
    .save_unsynced(output, job)
}

fn open(path: &Path) -> Result<Option<Record>> {
    Ok(Some(Record::open(path)?).filter(|record| record.value::<bool>("empty").is_err()))
}

fn open_corpus(path: &Path) -> Result<Option<Corpus>> {
    let restore =
        |it: Record| Corpus::restore(&it)?.with_type_frequencies(it.array("frequencies")?);
    open(path)?.map(restore).transpose()
}

fn open_counts(paths: &[PathBuf]) -> Result<Vec<Counts>> {
    let records = paths.iter().filter_map(|path| open(path).transpose());
    let parts = records.map(|record| Counts::restore(&record?)).collect::<Result<Vec<_>>>()?;
    ensure!(!parts.is_empty(), Empty, "no shard has anything to count");
    Ok(parts)
}
