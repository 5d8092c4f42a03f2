//! Gathering text and ready-made tokens into batches that threads can tokenise apart.

use crate::words::open_tag;
use crate::{Result, ensure};

/// Text is handed on in about this many bytes, which stay in a core's cache.
pub const BATCH: usize = 1 << 18;
/// The longest token, in bytes.
pub const MAX_TOKEN: usize = 1 << 20;
const MAX_UNBROKEN: usize = 1 << 24;
/// Stands in a batch's text for its next [`Start`]. No UTF-8 text has this byte.
pub const START: u8 = 0xFE;

/// How much ends at a point in the text.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Break {
    Line,
    Paragraph,
    Record,
    File,
}

/// The beginning of a line, paragraph, record or file.
#[derive(Clone, Copy)]
pub struct Start {
    pub level: Break,
    /// The line in the file.
    pub line: u64,
    /// Whether line ends in the text that follows are line ends in the file.
    pub numbered: bool,
}

#[derive(Default)]
pub struct Batch {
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
pub struct Spans {
    pub starts: Vec<u32>,
    pub ends: Vec<u32>,
}

impl Batch {
    fn new(file: String) -> Self {
        let mut text = Vec::with_capacity(BATCH + BATCH / 4);
        text.push(b' ');
        Self { text, file, ..Self::default() }
    }
}

/// Fills one batch after another, and hands on each when it is full.
pub struct Batcher<'a> {
    batch: Batch,
    /// Whether text is cut by the rule for words, and not just at white space.
    raw: bool,
    submit: &'a mut dyn FnMut(Batch) -> Result<()>,
    /// Full batches that are kept back, between [`hold`](Self::hold) and [`release`](Self::release).
    held: Option<Vec<Batch>>,
}

impl<'a> Batcher<'a> {
    pub fn new(raw: bool, submit: &'a mut dyn FnMut(Batch) -> Result<()>) -> Self {
        Self { batch: Batch::new(String::new()), raw, submit, held: None }
    }

    pub fn hold(&mut self) {
        self.held = Some(Vec::new());
    }

    #[inline]
    pub fn holds_any(&self) -> bool {
        self.held.as_ref().is_some_and(|held| !held.is_empty())
    }

    pub fn release(&mut self) -> Result<()> {
        self.held.take().into_iter().flatten().try_for_each(&mut *self.submit)
    }

    /// Names the file that what follows comes from.
    pub fn file(&mut self, name: &str) -> Result<()> {
        self.flush_if_full()?;
        name.clone_into(&mut self.batch.file);
        Ok(())
    }

    pub fn mark(&mut self, start: Start) -> Result<()> {
        self.batch.starts.push(start);
        self.token(b' ', &[&[START]])?;
        self.batch.text.push(b' ');
        Ok(())
    }

    /// Sets the head of the next token.
    #[inline]
    pub fn head(&mut self, head: i32) {
        self.batch.heads.push(head);
    }

    /// Adds one token, made of `parts`, after the byte `before`.
    #[inline(always)]
    pub fn token(&mut self, before: u8, parts: &[&[u8]]) -> Result<()> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        ensure!(
            length <= MAX_TOKEN,
            Limit,
            "a token has {length} bytes, and the limit is {MAX_TOKEN}"
        );
        let Batch { text, spans, .. } = &mut self.batch;
        text.push(before);
        spans.starts.push(text.len() as u32);
        for part in parts {
            text.extend_from_slice(part);
        }
        spans.ends.push(text.len() as u32);
        self.flush_if_full()
    }

    /// Adds text as it is, handing on a batch wherever one is full and can end.
    pub fn append(&mut self, mut text: &str) -> Result<()> {
        while let Some(cut) = self.cut_in(text) {
            self.batch.text.extend_from_slice(&text.as_bytes()[..cut]);
            // A tag has spaces, and has to be seen whole, as has a word with a tag in it.
            let full = &mut self.batch.text;
            let end = open_tag(full).filter(|&at| self.raw && at > 1).unwrap_or(full.len());
            let (tag, is_spaced) = (full.split_off(end), full[end - 1] <= b' ');
            self.flush()?;
            self.batch.text[0] = if is_spaced { b' ' } else { 0 };
            self.batch.text.extend_from_slice(&tag);
            text = &text[cut..];
        }
        ensure!(
            self.batch.text.len() + text.len() <= MAX_UNBROKEN,
            Limit,
            "{} runs on for over 16MB without white space or a full stop, the limit",
            self.batch.file
        );
        self.batch.text.extend_from_slice(text.as_bytes());
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        let next = Batch::new(self.batch.file.clone());
        let batch = std::mem::replace(&mut self.batch, next);
        match &mut self.held {
            Some(held) => held.push(batch),
            None => (self.submit)(batch)?,
        }
        Ok(())
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result<()> {
        if self.batch.text.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    /// The first place in `text` that fills the batch and cuts no token or line end in two.
    fn cut_in(&self, text: &str) -> Option<usize> {
        let (bytes, room) = (text.as_bytes(), BATCH.saturating_sub(self.batch.text.len()));
        (room + 1..=bytes.len()).find(|&end| match bytes[end - 1] {
            b'\r' => bytes.get(end).is_some_and(|&next| next != b'\n'),
            // Chinese and Japanese can go on for ever without a space.
            byte => byte <= b' ' || self.raw && bytes[..end].ends_with("。".as_bytes()),
        })
    }
}
