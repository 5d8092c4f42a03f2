//! The files of GloVe's `cooccur` and `vocab_count` programs.
//!
//! A record is two `i32` line numbers in the vocabulary file, from 1, and an `f64`, all
//! little-endian. The vocabulary file has a word and its frequency on each line.

use std::io::Read;
use std::path::Path;

use super::Entries;
use super::output::{PIECE, check_unspaced, write_rows};
use crate::count::Counts;
use crate::phrases::underscored;
use crate::read::{Source, decompressed};
use crate::runtime::{Job, chunks};
use crate::storage::StringsWriter;
use crate::words::Vocabulary;
use crate::{Error, Result, ensure};

const RECORD: usize = 16;

/// The two paths must lead to different files.
pub fn write_cooccur(
    counts: &Counts,
    path: &Path,
    vocabulary_path: &Path,
    job: &Job,
) -> Result<()> {
    let (words, pattern) =
        (&underscored(counts.words.words(), counts.word_count())?, &counts.pattern);
    check_unspaced(words, "GloVe's vocabulary file")?;
    let line_of = |context| {
        words.position(context).map(|row| row + 1).ok_or_else(|| {
            Error::Input(format!(
                "GloVe has one vocabulary, but the context {context:?} is not among the words: \
                 count with a plain window, or write triples"
            ))
        })
    };
    let lines = counts.contexts.words().iter().map(line_of).collect::<Result<Vec<_>>>()?;
    let records = |row, bytes: &mut Vec<u8>| {
        let (span, mut values) = (pattern.span(row..row + 1), Vec::new());
        counts.read(span.clone(), &mut values)?;
        for (&column, value) in pattern.columns.get(span)?.iter().zip(values) {
            bytes.extend_from_slice(&(row as u32 + 1).to_le_bytes());
            bytes.extend_from_slice(&lines[column as usize].to_le_bytes());
            bytes.extend_from_slice(&value.to_le_bytes());
        }
        Ok(())
    };
    write_rows(path, "", pattern.blocks(PIECE), records, job)?;
    let frequencies = counts.words.frequencies().all()?;
    let entry = |row, bytes: &mut Vec<u8>| {
        bytes.extend(format!("{} {}\n", words.get(row), frequencies[row]).bytes());
        Ok(())
    };
    write_rows(vocabulary_path, "", chunks(0..words.len(), PIECE), entry, job)
}

/// The records may be in any order, as after GloVe's `shuffle`.
pub fn read_cooccur(
    path: &Path,
    vocabulary_path: &Path,
    job: &Job,
) -> Result<(Vocabulary, Entries)> {
    let vocabulary = read_vocabulary(vocabulary_path, job)?;
    let (name, size) = (path.display(), vocabulary.len());
    job.begin("reading", path.metadata().map_or(0, |file| file.len()));
    let failed = Error::io("read", &name);
    let mut file = decompressed(path, job).map_err(&failed)?;
    let (mut cells, mut bytes) = (Entries::default(), Vec::new());
    loop {
        bytes.clear();
        let read = file.by_ref().take((PIECE * RECORD) as u64).read_to_end(&mut bytes);
        job.check()?;
        if read.map_err(&failed)? == 0 {
            ensure!(!cells.rows.is_empty(), Input, "{name} holds no records");
            return Ok((vocabulary, cells));
        }
        let (records, rest) = bytes.as_chunks::<RECORD>();
        ensure!(rest.is_empty(), Input, "{name} is cut short, or is not GloVe's binary records");
        for &record in records {
            let (bits, number) = (u128::from_le_bytes(record), cells.rows.len() + 1);
            let (row, column) = (bits as u32, (bits >> 32) as u32);
            ensure!(
                [row, column].iter().all(|&line| (1..=size).contains(&(line as usize))),
                Input,
                "{name}, record {number}: it names words {row} and {column}, but {} has {size}: \
                 give the vocabulary file that these records were made with",
                vocabulary_path.display()
            );
            cells.rows.push(row - 1);
            cells.columns.push(column - 1);
            let pushed = cells.values.push(f64::from_bits((bits >> 64) as u64));
            pushed.map_err(|cause| Error::Input(format!("{name}, record {number}: {cause}")))?;
        }
    }
}

fn read_vocabulary(path: &Path, job: &Job) -> Result<Vocabulary> {
    let (mut words, mut frequencies) = (StringsWriter::new(job)?, Vec::new());
    Source::open(path, "utf-8", job)?.each_line(|line, _| {
        let mut fields = line.split_ascii_whitespace();
        match (fields.next(), fields.next().map(str::parse), fields.next()) {
            (None, ..) => Ok(()),
            (Some(word), Some(Ok(frequency)), None) => {
                frequencies.push(frequency);
                words.push(word)
            }
            _ => Err(Error::Input("expected a word, a space and a whole number".into())),
        }
    })?;
    Vocabulary::from_words(words.finish(), Some(frequencies))
        .map_err(|cause| Error::Input(format!("{}: {cause}", path.display())))
}
