//! Text that has been read once into token ids. Every later job runs on these ids.

mod edit;
mod frequencies;
mod ids;
mod quote;
mod table;
mod tags;
mod terms;
mod text;
mod units;

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};

pub use quote::Quote;
pub use table::{NO_SLOT, STOPPED, TermTable};
pub use tags::tag_letter;
pub(crate) use terms::Namer;
pub use terms::Terms;
pub use units::Unit;

use crate::Result;
use crate::storage::{Array, Record, Store, Strings};
use crate::words::Edition;

/// The bit of a token that says white space, or the start of its line, came before it.
pub const SPACED: u32 = 1 << 31;

/// The type of a token: its place in [`Corpus::types`].
#[inline(always)]
pub fn type_of(token: u32) -> usize {
    (token & !SPACED) as usize
}

/// Asks for the entry in `table` of the type that a loop over `tokens` will soon meet.
#[inline(always)]
pub(crate) fn prefetch_type<T>(table: &[T], tokens: &[u32], position: usize) {
    if let Some(&token) = tokens.get(position + 64) {
        crate::runtime::cpu::prefetch(table, type_of(token));
    }
}

/// How the text was split into tokens, which decides how they are counted by default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    /// At Unicode word boundaries.
    Unicode,
    /// By white space or by the caller. Counted exactly as given.
    Given,
    /// By an annotated source. A line is a sentence, and a type carries its annotation.
    Annotated,
}

/// The annotation that the source has.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Layers {
    pub lemma: bool,
    pub pos: bool,
    pub dependencies: bool,
}

impl Layers {
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (lemma, pos) = (self.lemma || other.lemma, self.pos || other.pos);
        Self { lemma, pos, dependencies: self.dependencies || other.dependencies }
    }
}

/// A type, taken apart. Annotation that the source lacks is empty.
#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    pub form: &'a str,
    pub lemma: &'a str,
    pub pos: &'a str,
    pub relation: &'a str,
}

/// The value in [`Corpus::heads`] of a token whose head is not given.
pub const NO_HEAD: i32 = i32::MIN;

/// Tokens in lines in paragraphs in documents. No line is empty; a document may be.
#[derive(Clone)]
pub struct Corpus {
    pub split: Split,
    pub edition: Edition,
    pub layers: Layers,
    /// Each distinct token as written. If annotated: form, lemma, POS and relation, between tabs,
    /// and a fifth field on the words of a multiword token.
    pub types: Strings,
    /// A type for each token, with the [`SPACED`] bit.
    pub tokens: Array<u32>,
    /// With dependencies, how far on each token's head is: 0 for a root.
    pub heads: Array<i32>,
    /// Line `i` is the tokens `lines[i]..lines[i + 1]`.
    pub lines: Array<u64>,
    /// Where each line starts in its file, from 1.
    pub line_numbers: Array<u64>,
    /// Paragraph `i` is the lines `paragraphs[i]..paragraphs[i + 1]`.
    pub paragraphs: Array<u64>,
    /// Document `i` is the lines `documents[i]..documents[i + 1]`.
    pub documents: Array<u64>,
    /// Each document's place in `files`.
    pub document_files: Array<u32>,
    /// In a selection, each document's number in the corpus as it was read. Otherwise empty.
    pub numbers: Array<u64>,
    /// An empty name stands for text that came from no file.
    pub files: Strings,
    /// How many files or records were hard-wrapped prose, whose paragraphs became lines.
    pub wrapped: u64,
    pub(crate) cache: Arc<Cache>,
}

/// What counting works out from a corpus, kept so that counting again is quicker.
#[derive(Default)]
pub(crate) struct Cache {
    frequencies: OnceLock<Array<u64>>,
    terms: Mutex<Option<Arc<TermTable>>>,
}

impl Corpus {
    pub fn line_count(&self) -> usize {
        self.lines.len() - 1
    }

    pub fn document_count(&self) -> usize {
        self.documents.len() - 1
    }

    #[inline]
    pub fn token(&self, type_id: usize) -> Token<'_> {
        let text = self.types.get(type_id);
        if self.split != Split::Annotated {
            return Token { form: text, ..Token::default() };
        }
        // Fields are too short to pay for the set-up of `split`.
        let mut rest = text;
        let mut field = || {
            let end = rest.bytes().position(|byte| byte == b'\t').unwrap_or(rest.len());
            let field = &rest[..end];
            rest = rest.get(end + 1..).unwrap_or("");
            field
        };
        Token { form: field(), lemma: field(), pos: field(), relation: field() }
    }

    /// The line that holds a token.
    pub fn line_at(&self, position: usize) -> Result<usize> {
        Ok(self.lines.all()?.partition_point(|&start| start <= position as u64) - 1)
    }

    /// The document that holds a line.
    pub fn document_of(&self, line: usize) -> Result<usize> {
        Ok(self.documents.all()?.partition_point(|&start| start <= line as u64) - 1)
    }

    /// The number that a document keeps through any selection.
    pub fn number_of(&self, document: usize) -> Result<u64> {
        Ok(self.numbers.all()?.get(document).copied().unwrap_or(document as u64))
    }

    /// The lines of a document.
    pub fn lines_of(&self, document: usize) -> Result<Range<usize>> {
        let bounds = self.documents.get(document..document + 2)?;
        Ok(bounds[0] as usize..bounds[1] as usize)
    }

    /// The tokens of a line.
    pub fn line_span(&self, line: usize) -> Result<Range<usize>> {
        let bounds = self.lines.get(line..line + 2)?;
        Ok(bounds[0] as usize..bounds[1] as usize)
    }
}

impl Store for Corpus {
    fn store(&self) -> Record {
        Record::default()
            .with_value("split", &self.split)
            .with_value("edition", &self.edition)
            .with_value("layers", &self.layers)
            .with_value("wrapped", &self.wrapped)
            .with_part("types", &self.types)
            .with_part("files", &self.files)
            .with_array("tokens", &self.tokens)
            .with_array("heads", &self.heads)
            .with_array("lines", &self.lines)
            .with_array("line_numbers", &self.line_numbers)
            .with_array("paragraphs", &self.paragraphs)
            .with_array("documents", &self.documents)
            .with_array("document_files", &self.document_files)
            .with_array("numbers", &self.numbers)
    }

    fn restore(record: &Record) -> Result<Self> {
        Ok(Self {
            split: record.value("split")?,
            // Files of version 1 name none.
            edition: record.value("edition").unwrap_or_default(),
            layers: record.value("layers")?,
            wrapped: record.value("wrapped")?,
            types: record.part("types")?,
            files: record.part("files")?,
            tokens: record.array("tokens")?,
            heads: record.array("heads")?,
            lines: record.array("lines")?,
            line_numbers: record.array("line_numbers")?,
            paragraphs: record.array("paragraphs")?,
            documents: record.array("documents")?,
            document_files: record.array("document_files")?,
            // Files of format version 1 have none.
            numbers: record.array("numbers").unwrap_or_default(),
            cache: Arc::default(),
        })
    }
}
