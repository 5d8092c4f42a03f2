//! Word vectors as word2vec text, word2vec binary and GloVe text.
//!
//! Each has a word and its numbers for every row. word2vec puts `rows dimensions` on a first line,
//! and its binary form holds the numbers as little-endian `f32`.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use serde::Deserialize;
use serde_json::json;

use super::output::{PIECE, check_unspaced, push_number, write_rows};
use crate::dense::Embedding;
use crate::phrases::{underscored, word_count};
use crate::read::{Source, decompressed};
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::words::{Interner, Vocabulary};
use crate::{Error, Result, ensure};

/// The most bytes in a word of a binary file, and the most dimensions.
const LONGEST: usize = 1 << 20;
/// Stands for invalid bytes in a text file. It is a noncharacter, which no text should have.
const INVALID: char = '\u{FFFF}';

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Text,
    Binary,
    Glove,
}

#[derive(Deserialize)]
pub struct ReadOptions {
    pub layout: Layout,
    /// Read only this many words.
    pub limit: Option<usize>,
    /// Keep the first vector of a word that has several, instead of failing.
    pub skip_repeats: bool,
    /// Of text files. Binary files are UTF-8.
    pub encoding: String,
}

pub fn write_vectors(embedding: &Embedding, path: &Path, layout: Layout, job: &Job) -> Result<()> {
    let (names, dim) = (embedding.words.words(), embedding.dim);
    let words = &underscored(names, word_count(names.len(), &embedding.settings))?;
    let glove = layout == Layout::Glove;
    check_unspaced(words, if glove { "GloVe's format" } else { "word2vec's format" })?;
    let header = if glove { String::new() } else { format!("{} {dim}\n", words.len()) };
    let format = |row, bytes: &mut Vec<u8>| {
        bytes.extend(words.get(row).bytes());
        if layout == Layout::Binary {
            bytes.push(b' ');
            bytes.extend(embedding.row(row)?.iter().flat_map(|number| number.to_le_bytes()));
        } else {
            for number in embedding.row(row)? {
                bytes.push(b' ');
                push_number(number, bytes);
            }
        }
        bytes.push(b'\n');
        Ok(())
    };
    write_rows(path, &header, chunks(0..words.len(), PIECE / dim), format, job)
}

/// The vectors, and the beginnings of the words that were left out because they end within a
/// character, as word2vec's do where it cuts a long one.
pub fn read_vectors(
    path: &Path,
    options: &ReadOptions,
    job: &Job,
) -> Result<(Embedding, Vec<String>)> {
    job.begin("reading", path.metadata().map_or(0, |file| file.len()));
    let (words, vectors) = (Interner::new(0, job)?, job.buffer(Access::Sequential));
    let mut rows =
        Rows { options, words, vectors, read: 0, promised: None, dim: 0, cut: Vec::new() };
    if options.layout == Layout::Binary {
        rows.read_binary(path, job)?;
    } else {
        rows.read_text(Source::open(path, &options.encoding, job)?)?;
    }
    let name = path.display();
    if let Some(promised) = rows.promised.filter(|&count| count != rows.read && !rows.is_full()) {
        let found = rows.read;
        return Err(Error::Input(format!(
            "{name} has {found} vectors, but its first line says {promised}: it is cut short or \
             has been edited"
        )));
    }
    ensure!(rows.words.count() > 0, Input, "{name} holds no vectors");
    let words = Vocabulary::from_words(rows.words.finish(), None)?;
    Ok((Embedding::new(words, rows.vectors.into(), rows.dim, json!({}))?, rows.cut))
}

struct Rows<'a> {
    options: &'a ReadOptions,
    words: Interner<'a>,
    vectors: Buffer<f32>,
    /// Repeated words included.
    read: usize,
    promised: Option<usize>,
    /// 0 until known.
    dim: usize,
    cut: Vec<String>,
}

impl Rows<'_> {
    fn is_full(&self) -> bool {
        self.options.limit == Some(self.words.count())
    }

    fn push(&mut self, word: &str, vector: &[f32]) -> Result<()> {
        let finite = vector.iter().all(|number| number.is_finite());
        ensure!(finite, Input, "the vector of {word:?} holds NaN, infinity or too large a number");
        self.read += 1;
        if let Some((start, rest)) = word.split_once(INVALID) {
            let encoding = &self.options.encoding;
            ensure!(rest.is_empty(), Input, "the word is not valid {encoding}: set encoding=");
            self.cut.push(start.into());
            return Ok(());
        }
        let known = self.words.count();
        if (self.words.intern(word)? as usize) < known {
            let remedy = "pass repeated=\"first\" to keep its first vector";
            ensure!(self.options.skip_repeats, Input, "{word:?} comes a second time: {remedy}");
            return Ok(());
        }
        self.vectors.extend(vector)
    }

    fn read_text(&mut self, mut source: Source<'_>) -> Result<()> {
        let mut vector = Vec::new();
        source.stand_in = Some(INVALID);
        // An error is the only way to leave the lines early.
        let outcome = source.each_line(|line, _| {
            self.parse(line.trim_ascii(), &mut vector)?;
            if self.is_full() { Err(Error::Interrupted) } else { Ok(()) }
        });
        if self.is_full() { Ok(()) } else { outcome }
    }

    fn parse(&mut self, line: &str, vector: &mut Vec<f32>) -> Result<()> {
        if line.is_empty() {
            return Ok(());
        }
        if self.dim == 0 {
            // In GloVe's format, `5 1` is more probably a word with a vector of one number.
            let header =
                header(line).filter(|&(_, dim)| self.options.layout == Layout::Text || dim > 1);
            if let Some((rows, dim)) = header {
                (self.promised, self.dim) = (Some(rows), dim);
                return Ok(());
            }
        }
        // From the right, since a few words in GloVe's published vectors have spaces in them.
        vector.clear();
        let mut word = line;
        while let Some(space) = word.bytes().rposition(|byte| byte.is_ascii_whitespace()) {
            let field = &word[space + 1..];
            let Ok(number) = field.parse() else { break };
            if self.dim > 0 && vector.len() == self.dim && ends_word(field, &line[word.len()..]) {
                break;
            }
            vector.push(number);
            word = word[..space].trim_ascii_end();
        }
        vector.reverse();
        if self.dim == 0 && !word.contains([' ', '\t']) {
            self.dim = vector.len();
        }
        if self.dim == 0 || vector.len() != self.dim {
            let wanted = if self.dim == 0 { "its".to_owned() } else { self.dim.to_string() };
            let last: String =
                word.rsplit([' ', '\t']).take(1).flat_map(str::chars).take(40).collect();
            return Err(Error::Input(format!(
                "expected a word and {wanted} numbers between spaces, but found {} numbers after {last:?}",
                vector.len()
            )));
        }
        self.push(word, vector)
    }

    fn read_binary(&mut self, path: &Path, job: &Job) -> Result<()> {
        let name = path.display();
        let failed = |error: std::io::Error| match (job.check(), error.raw_os_error()) {
            (Err(interrupted), _) => interrupted,
            (_, Some(_)) => Error::io("read", &name)(error),
            _ if error.kind() == ErrorKind::UnexpectedEof => Error::Input(format!(
                "{name} ends within a vector: it is cut short, or is text (pass binary=False)"
            )),
            _ => Error::Input(format!("{name} is damaged ({error})")),
        };
        let mut file = BufReader::with_capacity(1 << 16, decompressed(path, job).map_err(failed)?);
        let mut text = Vec::new();
        file.by_ref().take(100).read_until(b'\n', &mut text).map_err(failed)?;
        let Some((rows, dim)) = str::from_utf8(&text).ok().and_then(header) else {
            let wanted = "the numbers of words and of dimensions";
            return Err(Error::Input(format!(
                "{name} is not word2vec binary, which starts with {wanted}"
            )));
        };
        (self.promised, self.dim) = (Some(rows), dim);

        let (mut bytes, mut vector) = (vec![0; 4 * dim], Vec::new());
        let mut textual = true;
        while !self.is_full() {
            text.clear();
            file.by_ref().take(LONGEST as u64).read_until(b' ', &mut text).map_err(failed)?;
            // Some writers end each vector with a line feed, and some do not.
            let word = text.trim_ascii();
            if word.is_empty() && text.last() != Some(&b' ') {
                break;
            }
            file.read_exact(&mut bytes).map_err(failed)?;
            textual &= bytes.iter().all(|byte| b"0123456789+-.eE \r\n".contains(byte));
            vector.clear();
            vector.extend(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
            let row = self.read + 1;
            let unreadable =
                "the word is not UTF-8: the file is damaged, or is text (pass binary=False)";
            let outcome = match str::from_utf8(word) {
                Ok(word) => self.push(word, &vector),
                Err(error) if error.error_len().is_none() => {
                    let start = String::from_utf8_lossy(&word[..error.valid_up_to()]);
                    self.push(&format!("{start}{INVALID}"), &vector)
                }
                Err(_) => Err(Error::Input(unreadable.into())),
            };
            outcome.map_err(|error| match error {
                Error::Input(cause) => Error::Input(format!("{name}, vector {row}: {cause}")),
                other => other,
            })?;
        }
        ensure!(!textual || self.read * dim < 2, Input, "{name} is text: pass binary=False");
        Ok(())
    }
}

/// Whether a number before a whole vector belongs to the word, as in `route 66 0.3 0.4`.
///
/// It must be spelled unlike every number of the vector, or the line may just have one too many.
fn ends_word(field: &str, vector: &str) -> bool {
    let is_bare = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_bare(field) && !vector.split_ascii_whitespace().any(is_bare)
}

/// The numbers of rows and dimensions, if that is all that the line has.
fn header(line: &str) -> Option<(usize, usize)> {
    let (rows, dim) = line.trim_ascii().split_once([' ', '\t'])?;
    let dim = dim.trim_ascii().parse().ok().filter(|dim| (1..=LONGEST).contains(dim))?;
    Some((rows.parse().ok()?, dim))
}
