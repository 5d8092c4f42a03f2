//! Where readers put what they read.

use super::metadata::FieldsWriter;
use super::wrapping::Unwrapper;
use super::{Document, Layout, Material};
use crate::corpus::{Layers, NO_HEAD, Token};
use crate::runtime::Job;
use crate::storage::{Strings, StringsWriter};
use crate::{Result, ensure};

/// Text is handed on in about this many bytes, which stay in a core's cache.
pub(super) const BATCH: usize = 1 << 18;
/// The longest token, in bytes.
pub const MAX_TOKEN: usize = 1 << 20;
const MAX_UNBROKEN: usize = 1 << 24;
/// Stands in a batch's text for its next [`Start`]. No UTF-8 text has this byte.
pub(super) const START: u8 = 0xFF;

/// How much ends at a point in the text.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Break {
    Line,
    Paragraph,
    Record,
    File,
}

/// The beginning of a line, paragraph, record or file.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub level: Break,
    /// The line in the file.
    pub line: u64,
    /// Whether line ends in the text that follows are line ends in the file.
    pub numbered: bool,
}

pub(super) struct Batch {
    /// Begins with a space, or with NUL after a cut where there was none, so that every token has a
    /// byte before it.
    pub text: Vec<u8>,
    pub starts: Vec<Start>,
    /// Where the tokens are, if they came ready-made.
    pub spans: Spans,
    pub heads: Vec<i32>,
    /// The file that the batch ends in.
    pub file: String,
}

#[derive(Default)]
pub(super) struct Spans {
    pub starts: Vec<u32>,
    pub ends: Vec<u32>,
}

impl Batch {
    fn new() -> Self {
        let mut text = Vec::with_capacity(BATCH + BATCH / 4);
        text.push(b' ');
        Self {
            text,
            starts: Vec::new(),
            spans: Spans::default(),
            heads: Vec::new(),
            file: String::new(),
        }
    }
}

/// What an annotated token has besides its text.
#[derive(Clone, Copy)]
pub struct Annotation<'a> {
    /// How far on the head is: 0 for a root.
    pub head: Option<i32>,
    /// Whether white space comes before the token.
    pub spaced: bool,
    /// In a token of several words: its spelling on the first word, and nothing on the others.
    pub multiword: Option<&'a str>,
}

/// What the sink has learnt that is not in the batches.
pub(super) struct Summary {
    pub files: Strings,
    pub fields: Vec<(String, Strings)>,
    pub layers: Layers,
    pub wrapped: u64,
}

/// Takes a [`file`](Self::file), then its [`record`](Self::record)s, each followed by its fields
/// and its text or tokens.
pub struct Sink<'a> {
    layout: Layout,
    batch: Batch,
    submit: &'a mut dyn FnMut(Batch) -> Result<()>,
    /// Full batches that are kept back, while [`holding`](Self::holding).
    held: Option<Vec<Batch>>,
    files: Vec<String>,
    fields: FieldsWriter,
    /// Which fields to keep, if not all.
    wanted: Option<Vec<String>>,
    records: usize,
    layers: Layers,
    wrapped: u64,
    /// The start that the next text belongs to, if no text has come since.
    fresh: Option<Start>,
    unwrapper: Option<Unwrapper>,
    /// What detection is to find, where the text is a piece from the middle of a file.
    known_width: Option<Option<usize>>,
    job: &'a Job,
}

impl<'a> Sink<'a> {
    pub(super) fn new(
        layout: Layout,
        submit: &'a mut dyn FnMut(Batch) -> Result<()>,
        job: &'a Job,
    ) -> Self {
        let (files, fields, wanted, layers, fresh, unwrapper) = Default::default();
        let batch = Batch::new();
        Self {
            layout,
            batch,
            submit,
            held: None,
            known_width: None,
            files,
            fields,
            wanted,
            records: 0,
            layers,
            wrapped: 0,
            fresh,
            unwrapper,
            job,
        }
    }

    pub(super) fn assume_width(&mut self, width: Option<usize>) {
        self.known_width = Some(width);
    }

    pub(super) fn keep_only(&mut self, fields: Option<Vec<String>>) {
        self.wanted = fields;
    }

    /// Runs `fill` and only then hands on the batches that it filled, which may mean working on
    /// them. For sources that hold a lock while they are read.
    pub fn holding<T>(&mut self, fill: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.held = Some(Vec::new());
        let outcome = fill(self)?;
        self.held.take().into_iter().flatten().try_for_each(&mut *self.submit)?;
        Ok(outcome)
    }

    /// Whether a batch is being held.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.held.as_ref().is_some_and(|held| !held.is_empty())
    }

    /// How many records have begun.
    pub fn records(&self) -> usize {
        self.records
    }

    /// Begins a file, or with an empty name, text that comes from none.
    pub fn file(&mut self, name: &str) -> Result<()> {
        if self.batch.text.len() >= BATCH {
            self.flush()?;
        }
        self.files.push(name.to_owned());
        self.start(Start { level: Break::File, line: 1, numbered: true })
    }

    /// Begins a record on this line of the file. See [`Start::numbered`].
    pub fn record(&mut self, line: u64, numbered: bool) -> Result<()> {
        self.records += 1;
        self.start(Start { level: Break::Record, line, numbered })
    }

    /// Begins a paragraph on this line of the file.
    pub fn paragraph(&mut self, line: u64) -> Result<()> {
        self.start(Start { level: Break::Paragraph, line, numbered: true })
    }

    /// Begins a line or a sentence on this line of the file.
    pub fn line(&mut self, line: u64) -> Result<()> {
        self.start(Start { level: Break::Line, line, numbered: true })
    }

    /// Sets a metadata field of the current record.
    pub fn field(&mut self, name: &str, value: &str) -> Result<()> {
        let wanted = self
            .wanted
            .as_ref()
            .is_none_or(|all| all.iter().any(|it| it.eq_ignore_ascii_case(name)));
        if wanted && self.layout.document != Document::File {
            self.fields.set(self.records - 1, name, value, self.job)?;
        }
        Ok(())
    }

    /// Adds text, which continues any that came before.
    pub fn text(&mut self, text: &str) -> Result<()> {
        if let Some(start) = self.fresh.take() {
            let raw = self.layout.material == Material::Unicode;
            self.unwrapper = match self.layout.wrapped {
                Some(true) => Some(Unwrapper::new(None, start)),
                None if raw => self
                    .known_width
                    .unwrap_or_else(|| super::wrapping::width(text))
                    .map(|it| Unwrapper::new(Some(it), start)),
                _ => None,
            };
            self.wrapped += u64::from(self.unwrapper.is_some());
        }
        let Some(mut unwrapper) = self.unwrapper.take() else { return self.append(text) };
        unwrapper.feed(text, self)?;
        self.unwrapper = Some(unwrapper);
        Ok(())
    }

    /// Adds a ready-made token.
    #[inline]
    pub fn token(&mut self, token: &str) -> Result<()> {
        self.span(b' ', &[token.as_bytes()])
    }

    /// Adds a token of an annotated source.
    pub fn annotated(
        &mut self,
        token: Token,
        Annotation { head, spaced, multiword }: Annotation,
    ) -> Result<()> {
        self.layers.lemma |= !token.lemma.is_empty();
        self.layers.pos |= !token.pos.is_empty();
        self.layers.dependencies |= head.is_some();
        self.batch.heads.push(head.unwrap_or(NO_HEAD));
        let [form, lemma, pos, relation] =
            [token.form, token.lemma, token.pos, token.relation].map(str::as_bytes);
        let written = multiword.unwrap_or("").as_bytes();
        let parts = [form, b"\t", lemma, b"\t", pos, b"\t", relation, b"\t", written];
        let before = if spaced { b' ' } else { b'+' };
        if multiword.is_some() { self.span(before, &parts) } else { self.span(before, &parts[..7]) }
    }

    pub(super) fn finish(mut self) -> Result<Summary> {
        self.flush()?;
        let mut files = StringsWriter::new(self.job)?;
        self.files.iter().try_for_each(|file| files.push(file))?;
        let Self { layers, wrapped, .. } = self;
        Ok(Summary { files: files.finish(), fields: self.fields.finish(), layers, wrapped })
    }

    fn start(&mut self, start: Start) -> Result<()> {
        self.fresh = Some(start);
        self.mark(start)
    }

    pub(super) fn mark(&mut self, start: Start) -> Result<()> {
        self.batch.starts.push(start);
        self.span(b' ', &[&[START]])?;
        self.batch.text.push(b' ');
        Ok(())
    }

    #[inline(always)]
    fn span(&mut self, before: u8, parts: &[&[u8]]) -> Result<()> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        ensure!(
            length <= MAX_TOKEN,
            Limit,
            "a token has {length} bytes, and the limit is {MAX_TOKEN}"
        );
        let Batch { text, spans, .. } = &mut self.batch;
        text.push(before);
        spans.starts.push(text.len() as u32);
        parts.iter().for_each(|part| text.extend_from_slice(part));
        spans.ends.push(text.len() as u32);
        if text.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    /// Adds text as it is, handing on a batch wherever one is full and can end.
    pub(super) fn append(&mut self, mut text: &str) -> Result<()> {
        let raw = self.layout.material == Material::Unicode;
        while let Some(cut) = cut_after(text, BATCH.saturating_sub(self.batch.text.len()), raw) {
            self.batch.text.extend_from_slice(&text.as_bytes()[..cut]);
            self.flush()?;
            self.batch.text[0] = if text.as_bytes()[cut - 1] <= b' ' { b' ' } else { 0 };
            text = &text[cut..];
        }
        let file = self.files.last().map_or("", String::as_str);
        let short = self.batch.text.len() + text.len() <= MAX_UNBROKEN;
        ensure!(
            short,
            Limit,
            "{file} runs on for over 16MB without white space or a full stop, the limit"
        );
        self.batch.text.extend_from_slice(text.as_bytes());
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let mut batch = std::mem::replace(&mut self.batch, Batch::new());
        batch.file = self.files.last().cloned().unwrap_or_default();
        match &mut self.held {
            Some(held) => held.push(batch),
            None => (self.submit)(batch)?,
        }
        Ok(())
    }
}

/// The first place at or after byte `from` where no token or line end is cut in two.
fn cut_after(text: &str, from: usize, raw: bool) -> Option<usize> {
    let bytes = text.as_bytes();
    (from + 1..=bytes.len()).find(|&end| match bytes[end - 1] {
        b'\r' => bytes.get(end).is_some_and(|&next| next != b'\n'),
        // Chinese and Japanese can go on for ever without a space.
        byte => byte <= b' ' || raw && bytes[..end].ends_with("。".as_bytes()),
    })
}
