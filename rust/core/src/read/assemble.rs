//! Joining tokenised pieces, in order, into a corpus.
//!
//! Types are numbered by first appearance, whichever thread met them.

use std::sync::Arc;

use super::batch::{Break, Start};
use super::sink::Summary;
use super::tokenize::{OWN, Piece, translated};
use super::{Document, Metadata};
use crate::Result;
use crate::corpus::{Corpus, Split};
use crate::runtime::cpu::list_matches;
use crate::runtime::{Access, Buffer, Job};
use crate::words::{Edition, Interner};

pub struct Assembler<'j> {
    types: Interner<'j>,
    /// The places of a piece's tokens that have no type yet.
    places: Vec<u32>,
    tokens: Buffer<u32>,
    heads: Buffer<i32>,
    outline: Outline,
}

impl<'j> Assembler<'j> {
    pub fn new(document: Document, bytes: usize, job: &'j Job) -> Result<Self> {
        // Vocabularies grow at least as fast as the square root of the text.
        let types = Interner::new(bytes.min(1 << 28).isqrt() * 24, job)?;
        let tokens = job.buffer(Access::Sequential).expecting(bytes / 3);
        let (heads, outline) = (job.buffer(Access::Sequential), Outline::new(document, bytes, job));
        Ok(Self { types, places: Vec::new(), tokens, heads, outline })
    }

    pub fn add(&mut self, mut piece: Piece) -> Result<()> {
        let mut types = piece.translation.lock().expect("no commit follows a panic");
        self.types.intern_all(piece.new_ends.len(), |index| piece.new_type(index), &mut types)?;
        list_matches(&piece.tokens, |token| token & OWN != 0, &mut self.places);
        for &place in &self.places {
            piece.tokens[place as usize] = translated(piece.tokens[place as usize], &types);
        }
        drop(types);

        let before = self.tokens.len();
        for (tokens, start) in piece.marks {
            self.outline.mark((before + tokens) as u64, start)?;
        }
        self.heads.extend(&piece.heads)?;
        self.tokens.extend(&piece.tokens)
    }

    pub fn finish(self, split: Split, summary: Summary) -> Result<(Corpus, Metadata)> {
        let Summary { files, fields, layers, wrapped } = summary;
        let mut outline = self.outline;
        outline.mark(self.tokens.len() as u64, None)?;
        outline.lines.push(self.tokens.len() as u64)?;
        outline.paragraphs.push(outline.line_numbers.len() as u64)?;
        outline.documents.push(outline.line_numbers.len() as u64)?;
        let corpus = Corpus {
            split,
            edition: Edition::CURRENT,
            layers,
            types: self.types.finish(),
            tokens: self.tokens.into(),
            heads: if layers.dependencies { self.heads.into() } else { Default::default() },
            lines: outline.lines.into(),
            line_numbers: outline.line_numbers.into(),
            paragraphs: outline.paragraphs.into(),
            documents: outline.documents.into(),
            document_files: outline.document_files.into(),
            numbers: Default::default(),
            files,
            wrapped,
            cache: Arc::default(),
        };
        Ok((corpus, Metadata { fields, document_records: outline.document_records.into() }))
    }
}

/// Where lines, paragraphs and documents begin.
struct Outline {
    document: Document,
    lines: Buffer<u64>,
    line_numbers: Buffer<u64>,
    paragraphs: Buffer<u64>,
    documents: Buffer<u64>,
    document_files: Buffer<u32>,
    document_records: Buffer<u64>,
    /// The first token of the current line.
    line_start: u64,
    /// The current line's number, and the largest break since the last line that had tokens.
    current: Start,
    files: u32,
    records: u64,
}

impl Outline {
    fn new(document: Document, bytes: usize, job: &Job) -> Self {
        let for_lines = || job.buffer(Access::Sequential).expecting(bytes / 64);
        Self {
            document,
            lines: for_lines(),
            line_numbers: for_lines(),
            paragraphs: for_lines(),
            documents: job.buffer(Access::Sequential),
            document_files: job.buffer(Access::Sequential),
            document_records: job.buffer(Access::Sequential),
            line_start: 0,
            current: Start { level: Break::File, line: 1, numbered: true },
            files: 0,
            records: 0,
        }
    }

    /// Ends the current line before token `position`, at a line end or at a start.
    fn mark(&mut self, position: u64, start: Option<Start>) -> Result<()> {
        if position > self.line_start {
            self.add_line()?;
            (self.line_start, self.current.level) = (position, Break::Line);
        } else if start.is_none() && self.current.level == Break::Line {
            self.current.level = Break::Paragraph;
        }
        let Some(start) = start else {
            self.current.line += u64::from(self.current.numbered);
            return Ok(());
        };
        let level = if start.level > self.current.level { start.level } else { self.current.level };
        self.current = Start { level, ..start };
        self.files += u32::from(start.level == Break::File);
        self.records += u64::from(start.level == Break::Record);
        // An empty file or record is still a document, so that metadata lines up.
        match (self.document, start.level) {
            (Document::File, Break::File) | (Document::Record, Break::Record) => {
                self.add_document()
            }
            _ => Ok(()),
        }
    }

    fn add_line(&mut self) -> Result<()> {
        let new_paragraph = self.current.level > Break::Line || self.document == Document::Line;
        if new_paragraph {
            self.paragraphs.push(self.line_numbers.len() as u64)?;
            if matches!(self.document, Document::Block | Document::Line) {
                self.add_document()?;
            }
        }
        self.lines.push(self.line_start)?;
        self.line_numbers.push(self.current.line)
    }

    fn add_document(&mut self) -> Result<()> {
        self.documents.push(self.line_numbers.len() as u64)?;
        self.document_files.push(self.files - 1)?;
        self.document_records.push(self.records.saturating_sub(1))
    }
}
