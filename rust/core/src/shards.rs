//! The steps of counting in shards. Each takes files and writes a file, so any engine can run it.
//!
//! 1. [`save_corpus`] keeps each shard of the text as a corpus.
//! 2. [`census`] adds up their types, from which [`Corpus::frame`] chooses the global vocabulary.
//! 3. [`count`] counts each corpus over that vocabulary.
//! 4. [`add`] sums groups of counts, and [`finish`] the last group.
//!
//! Where documents are contexts or are chosen by their metadata, [`outline`] lists them first.
//!
//! These files are not synced to disk. Instead, [`is_whole`] checks one before it is used again.

use std::path::{Path, PathBuf};

use crate::corpus::{Corpus, Layers, Terms};
use crate::count::{Context, Counts, Fixed, Options, Part};
use crate::read::no_tokens;
use crate::runtime::{Access, Job};
use crate::storage::{Record, Store, Strings};
use crate::words::Interner;
use crate::{Error, Result, ensure};

/// Saves a shard's corpus, cut as `terms` need it, with its `metadata` and its types' frequencies.
pub fn save_corpus(
    corpus: &Corpus,
    metadata: &Record,
    terms: &Terms,
    output: &Path,
    job: &Job,
) -> Result<()> {
    let corpus = corpus.cut_for(terms, job)?;
    let record = corpus.store().with_array("frequencies", corpus.type_frequency_array(job)?);
    record.with_part("metadata", metadata).save_unsynced(output, job)
}

/// All the shards' documents, without their text. `files` names each shard's files in turn.
pub fn outline(corpora: &[PathBuf], files: Strings, job: &Job) -> Result<Corpus> {
    let (mut document_files, mut first_file) = (job.buffer(Access::Sequential), 0);
    for path in corpora {
        job.check()?;
        let corpus = open_corpus(path)?;
        let own = corpus.document_files.all()?.iter().map(|file| first_file + file);
        document_files.extend(&Vec::from_iter(own))?;
        first_file += corpus.files.len() as u32;
    }
    Ok(Corpus {
        documents: job.zeros(Access::Sequential, document_files.len() + 1)?.into(),
        document_files: document_files.into(),
        files,
        ..open_corpus(corpora.first().ok_or_else(no_tokens)?)?.select(&[], job)?
    })
}

/// A corpus without tokens whose types have the frequencies that they have in all the shards.
/// Its documents are those of the `outline`, if there is one.
pub fn census(corpora: &[PathBuf], outline: Option<&Corpus>, job: &Job) -> Result<Corpus> {
    let (mut types, mut totals) = (Interner::new(0, job)?, job.buffer::<u64>(Access::Random));
    let mut first: Option<Corpus> = None;
    job.begin("listing words", corpora.len() as u64);
    for path in corpora {
        job.advance(1);
        let corpus = open_corpus(path)?;
        if corpus.types.is_empty() {
            continue;
        }
        // A stretch of a treebank may lack a layer that the rest has.
        let first = first.get_or_insert_with(|| corpus.clone());
        first.layers = first.layers.union(corpus.layers);
        first.check_alike(&Corpus { layers: first.layers, ..corpus.clone() })?;
        let ids = types.intern_list(&corpus.types)?;
        totals.extend(&vec![0; types.count() - totals.len()])?;
        for (&id, frequency) in ids.iter().zip(corpus.type_frequencies(job)?) {
            totals[id as usize] += frequency;
        }
    }
    let first = first.ok_or_else(no_tokens)?;
    let documents = outline.map_or_else(|| first.select(&[], job), |given| Ok(given.clone()))?;
    Corpus { types: types.finish(), split: first.split, layers: first.layers, ..documents }
        .with_type_frequencies(totals.into())
}

/// How many tokens a shard's corpus has.
pub fn length(corpus: &Path) -> Result<usize> {
    Ok(Record::open(corpus)?.array::<u32>("tokens")?.len())
}

/// Counts a shard's corpus, which begins at token `start`, over the frame's words and contexts.
pub fn count(corpus: &Path, start: usize, frame: &Path, output: &Path, job: &Job) -> Result<()> {
    let frame = Counts::restore(&Record::open(frame)?)?;
    let options = &frame.settings.as_ref().ok_or_else(|| Record::invalid("settings"))?.options;
    // Which dependency contexts are common enough is known only once all have been added up.
    let options = Options { min_count: 1, max_contexts: None, ..options.clone() };
    let frequencies = frame.words.frequencies().get(0..frame.word_count())?.to_vec();
    let part = Part { stretches: vec![[0, start]], total: frequencies.iter().sum(), frequencies };
    let by_document = options.context == Context::Documents;
    let like = Fixed::like(&frame);
    let fixed = Fixed {
        part: Some(part),
        packed: true,
        contexts: like.contexts.filter(|_| !by_document),
        ..like
    };
    // The frame has shown that the text as a whole has the lemmas and tags that the terms need.
    let (corpus, tagged) =
        (open_corpus(corpus)?, Layers { lemma: true, pos: true, dependencies: false });
    let corpus = Corpus { layers: corpus.layers.union(tagged), ..corpus };
    // An empty document is still a column.
    let counts = match corpus.tokens.is_empty() && !by_document {
        true => Err(no_tokens()),
        false => corpus.count(&options, &fixed, job),
    };
    // Documents' counts are joined all at once, and there would be no room to unpack a run of each.
    let store = |counts: Counts| match by_document {
        true => Ok(counts.store()),
        false => counts.store_for_adding(job),
    };
    save(counts.and_then(store), output, job)
}

/// Sums the counts of some shards.
pub fn add(counts: &[PathBuf], output: &Path, job: &Job) -> Result<()> {
    let sum =
        open_counts(counts).and_then(|parts| Counts::sum_of(&Vec::from_iter(&parts), true, job));
    save(sum.and_then(|sum| sum.store_for_adding(job)), output, job)
}

/// The counts of the whole text.
pub fn finish(counts: &[PathBuf], frame: &Path, job: &Job) -> Result<Counts> {
    let frame = Counts::restore(&Record::open(frame)?)?;
    frame.filled_from(&Vec::from_iter(&open_counts(counts)?), job)
}

/// Fails for what cannot be counted a shard at a time.
pub fn check(options: &Options) -> Result<()> {
    let is_syntactic = matches!(options.context, Context::Dependencies { .. });
    ensure!(
        !is_syntactic || options.terms.stem.is_none(),
        Input,
        "counting in shards cannot do dependencies of stems: use lemmas, or count on one machine \
         with a memory budget"
    );
    options.check()
}

/// Whether a step's file exists and every checksum in it is right.
pub fn is_whole(path: &Path, job: &Job) -> bool {
    Record::open(path).and_then(|record| record.verify(job)).is_ok()
}

/// A shard with nothing to count is no error: it leaves an empty record.
fn save(counts: Result<Record>, output: &Path, job: &Job) -> Result<()> {
    match counts {
        Err(Error::Empty(_)) => Record::default().with_value("empty", &true),
        other => other?,
    }
    .save_unsynced(output, job)
}

fn open_corpus(path: &Path) -> Result<Corpus> {
    let record = Record::open(path)?;
    Corpus::restore(&record)?.with_type_frequencies(record.array("frequencies")?)
}

fn open_counts(paths: &[PathBuf]) -> Result<Vec<Counts>> {
    let mut parts = Vec::new();
    for path in paths {
        let record = Record::open(path)?;
        if record.value::<bool>("empty").is_err() {
            parts.push(Counts::restore(&record)?);
        }
    }
    ensure!(!parts.is_empty(), Empty, "no shard has anything to count");
    Ok(parts)
}
