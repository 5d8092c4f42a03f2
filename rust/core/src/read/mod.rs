//! From files and other sources to a [`Corpus`].
//!
//! A reader for each format pushes text into a [`Sink`], which cuts it into batches. Threads turn
//! batches into tokens, and one at a time, in order, they are assembled into the corpus.

mod archive;
mod assemble;
mod batch;
mod bytes;
mod conllu;
pub(crate) mod delimited;
mod encoding;
mod files;
mod format;
mod gutenberg;
mod html;
mod json;
mod metadata;
mod options;
mod pieces;
mod plain;
mod prose;
mod scan;
mod segment;
mod sink;
mod source;
mod subtitles;
mod tabbed;
mod tokenize;
mod vertical;
mod wrapping;
mod xml;

use serde::Deserialize;

pub use archive::{is_archive, is_visible};
pub use bytes::COMPRESSIONS;
pub(crate) use bytes::{decompressed, extension, inner_extension};
pub use delimited::{Line, Sheet, guarded, read_sheet, read_table, text_column};
pub use encoding::{Decode, OTHER_ENCODINGS};
pub use files::{read_files, read_shard};
pub use metadata::Metadata;
pub use options::Options;
pub use pieces::cut;
pub use sink::{Annotation, Sink};
pub(crate) use source::Source;

use crate::corpus::{Corpus, Split};
use crate::runtime::Job;
use crate::{Error, Result};

/// What a document is.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Document {
    File,
    /// A record of a format that has them; otherwise a file.
    #[default]
    Record,
    /// Lines between blank lines.
    Block,
    Line,
}

/// What the source hands to the sink.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    /// Text, to be split at Unicode word boundaries.
    Unicode,
    /// Text, to be split at white space.
    Whitespace,
    Tokens,
    Annotated,
}

impl Material {
    fn split(self) -> Split {
        match self {
            Self::Unicode => Split::Unicode,
            Self::Whitespace | Self::Tokens => Split::Given,
            Self::Annotated => Split::Annotated,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    pub material: Material,
    pub document: Document,
    /// Whether text is hard-wrapped. `None`: decide for each file or record of raw text.
    pub wrapped: Option<bool>,
}

/// A corpus from whatever `feed` pushes into the sink, and the fields of its records.
///
/// `bytes` is a guess at the size of the text, or 0.
pub fn build(
    layout: Layout,
    bytes: usize,
    job: &Job,
    feed: impl FnOnce(&mut Sink) -> Result<()>,
) -> Result<(Corpus, Metadata)> {
    build_even_empty(layout, bytes, job, feed).and_then(unless_empty)
}

fn unless_empty(read: (Corpus, Metadata)) -> Result<(Corpus, Metadata)> {
    if read.0.tokens.is_empty() { Err(no_tokens()) } else { Ok(read) }
}

pub(crate) fn no_tokens() -> Error {
    Error::Empty("there are no tokens: the text is empty".into())
}

fn build_even_empty(
    layout: Layout,
    bytes: usize,
    job: &Job,
    feed: impl FnOnce(&mut Sink) -> Result<()>,
) -> Result<(Corpus, Metadata)> {
    let mut assembler = assemble::Assembler::new(layout.document, bytes, job)?;
    let mut summary = None;
    job.pipeline(
        |submit| {
            let mut sink = Sink::new(layout, submit, job);
            feed(&mut sink)?;
            summary = Some(sink.finish()?);
            Ok(())
        },
        || tokenize::Tokenizer::new(layout.material),
        |tokenizer, batch| tokenizer.tokenize(batch, job),
        |piece| assembler.add(piece),
    )?;
    assembler.finish(layout.material.split(), summary.expect("feeding succeeded"))
}
