//! Where readers put what they read.

use super::batch::{Batch, Batcher, Break, Start};
use super::metadata::FieldsWriter;
use super::wrapping::{Unwrapper, Wrapping};
use super::{Document, Layout, Material};
use crate::Result;
use crate::corpus::{Layers, NO_HEAD, Token};
use crate::metadata::Cells;
use crate::runtime::Job;
use crate::storage::{Strings, StringsWriter};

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
    pub fields: Vec<(String, Cells)>,
    pub layers: Layers,
    pub wrapped: u64,
}

/// Takes a [`file`](Self::file), then its [`record`](Self::record)s, each followed by its fields
/// and its text or tokens.
pub struct Sink<'a> {
    layout: Layout,
    batches: Batcher<'a>,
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
    /// Whether any of the text since the last file or record was wrapped.
    has_wrapped: bool,
    job: &'a Job,
}

impl<'a> Sink<'a> {
    pub(super) fn new(
        layout: Layout,
        submit: &'a mut dyn FnMut(Batch) -> Result<()>,
        job: &'a Job,
    ) -> Self {
        let (files, fields, wanted, layers, fresh, unwrapper) = Default::default();
        Self {
            layout,
            batches: Batcher::new(layout.material == Material::Unicode, submit),
            has_wrapped: false,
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

    pub(super) fn layout(&self) -> Layout {
        self.layout
    }

    pub(super) fn keep_only(&mut self, fields: Option<Vec<String>>) {
        self.wanted = fields;
    }

    /// Runs `fill` and only then hands on the batches that it filled, which may mean working on
    /// them. For sources that hold a lock while they are read.
    pub fn holding<T>(&mut self, fill: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.batches.hold();
        let outcome = fill(self)?;
        self.batches.release().map(|()| outcome)
    }

    /// Whether a batch is being held.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.batches.holds_any()
    }

    /// How many records have begun.
    pub fn records(&self) -> usize {
        self.records
    }

    /// Begins a file, or with an empty name, text that comes from none.
    pub fn file(&mut self, name: &str) -> Result<()> {
        self.end_text()?;
        self.batches.file(name)?;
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
        self.field_place(name)?.map_or(Ok(()), |place| self.field_at(place, value))
    }

    /// Where a field is kept, if it is. A table looks up its columns once, and not for each cell.
    pub fn field_place(&mut self, name: &str) -> Result<Option<usize>> {
        let wanted = self
            .wanted
            .as_ref()
            .is_none_or(|all| all.iter().any(|field| field.eq_ignore_ascii_case(name)));
        let kept = wanted && self.layout.document != Document::File;
        kept.then(|| self.fields.place(name, self.job)).transpose()
    }

    /// [`field`](Self::field) by its [place](Self::field_place).
    #[inline(always)]
    pub fn field_at(&mut self, place: usize, value: &str) -> Result<()> {
        self.fields.set_at(self.records - 1, place, value)
    }

    /// Adds text, which continues any that came before.
    pub fn text(&mut self, text: &str) -> Result<()> {
        if let Some(start) = self.fresh.take() {
            self.unwrap_from(start, Wrapping::of(text, self.layout));
        }
        match &mut self.unwrapper {
            Some(unwrapper) => unwrapper.feed(text, &mut self.batches),
            None => self.append(text),
        }
    }

    /// Says how the text from this line of the file on is wrapped.
    pub(super) fn rewrap(&mut self, wrapping: Option<Wrapping>, line: u64) -> Result<()> {
        let start = Start { level: self.end_text()?, line, numbered: true };
        if self.fresh.take().is_none() {
            self.batches.mark(start)?;
        }
        self.unwrap_from(start, wrapping);
        Ok(())
    }

    fn unwrap_from(&mut self, start: Start, wrapping: Option<Wrapping>) {
        self.unwrapper = wrapping.map(|wrapping| Unwrapper::new(wrapping, start));
        self.wrapped += u64::from(wrapping.is_some() && !self.has_wrapped);
        self.has_wrapped |= wrapping.is_some();
    }

    /// Adds text that is known not to be hard-wrapped.
    pub(super) fn append(&mut self, text: &str) -> Result<()> {
        self.batches.append(text)
    }

    /// Adds a ready-made token.
    #[inline]
    pub fn token(&mut self, token: &str) -> Result<()> {
        self.batches.token(b' ', &[token.as_bytes()])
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
        self.batches.head(head.unwrap_or(NO_HEAD));
        let [form, lemma, pos, relation] =
            [token.form, token.lemma, token.pos, token.relation].map(str::as_bytes);
        let written = multiword.unwrap_or("").as_bytes();
        let parts = [form, b"\t", lemma, b"\t", pos, b"\t", relation, b"\t", written];
        let before = if spaced { b' ' } else { b'+' };
        match multiword {
            Some(_) => self.batches.token(before, &parts),
            None => self.batches.token(before, &parts[..7]),
        }
    }

    pub(super) fn finish(mut self) -> Result<Summary> {
        self.end_text()?;
        self.batches.flush()?;
        let mut files = StringsWriter::new(self.job)?;
        self.files.iter().try_for_each(|file| files.push(file))?;
        let Self { layers, wrapped, .. } = self;
        Ok(Summary { files: files.finish(), fields: self.fields.finish()?, layers, wrapped })
    }

    fn start(&mut self, start: Start) -> Result<()> {
        self.end_text()?;
        (self.fresh, self.has_wrapped) = (Some(start), false);
        self.batches.mark(start)
    }

    fn end_text(&mut self) -> Result<Break> {
        self.unwrapper
            .take()
            .map_or(Ok(Break::Line), |unwrapper| unwrapper.finish(&mut self.batches))
    }
}
