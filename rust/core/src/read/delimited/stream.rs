//! What the CSV library is given: text with one kind of line end, checked for stray quotes.
//!
//! The library is lenient. A quotation mark that opens a cell by mistake would make it swallow
//! rows without a word, up to the next such mark or the end of the file.

use std::io::{self, Read};

use crate::read::source::{Source, lines, locate};
use crate::{Error, Result};

pub struct Stream<'j> {
    source: Source<'j>,
    /// `None` if quotation marks are just text.
    quotes: Option<Quotes>,
    text: Vec<u8>,
    sent: usize,
    /// Why reading failed, which the CSV reader would only pass on as text.
    pub error: Option<Error>,
}

impl<'j> Stream<'j> {
    pub fn new(source: Source<'j>, quotes: Option<Quotes>) -> Self {
        Self { source, quotes, text: Vec::new(), sent: 0, error: None }
    }

    /// Takes the next lines, each ending in a line feed.
    fn refill(&mut self) -> Result<()> {
        self.text.clear();
        self.sent = 0;
        for line in lines(self.source.stretch(false)?.unwrap_or("")) {
            self.quotes.iter_mut().for_each(|quotes| quotes.follow(line));
            self.text.extend_from_slice(line.as_bytes());
            self.text.push(b'\n');
        }
        let stray = self
            .quotes
            .as_ref()
            .and_then(|quotes| quotes.runaway.or(quotes.opened.filter(|_| self.text.is_empty())));
        let cause = "a quotation mark opens a cell and is never closed: put the whole cell in \
                     quotation marks, and double those inside it";
        stray
            .map_or(Ok(()), |line| Err(locate(Error::Input(cause.into()), &self.source.name, line)))
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.sent == self.text.len()
            && let Err(error) = self.refill()
        {
            self.error = Some(error);
            return Err(io::ErrorKind::Other.into());
        }
        (&self.text[self.sent..]).read(buffer).inspect(|bytes| self.sent += bytes)
    }
}

/// Follows the quotation marks of a file, line by line.
#[derive(Default)]
pub struct Quotes {
    separator: u8,
    line: u64,
    /// The line on which the cell that is still open began.
    opened: Option<u64>,
    /// Whether any mark stood where CSV has none.
    irregular: bool,
    /// Where the first cell began that spans lines and does not end at its closing mark.
    runaway: Option<u64>,
}

impl Quotes {
    pub fn new(separator: u8) -> Self {
        Self { separator, ..Self::default() }
    }

    /// Whether `text` quotes cells as CSV does. Many tab-separated files just have marks in the text.
    pub fn are_regular(separator: u8, text: &str) -> bool {
        let mut quotes = Self::new(separator);
        lines(text).for_each(|line| quotes.follow(line));
        !quotes.irregular
    }

    fn follow(&mut self, line: &str) {
        self.line += 1;
        let line = line.trim_ascii_end().as_bytes();
        let mut marks = memchr::memchr_iter(b'"', line).peekable();
        while let Some(at) = marks.next() {
            match self.opened {
                None if at == 0 || line[at - 1] == self.separator => self.opened = Some(self.line),
                None => self.irregular = true,
                Some(_) if marks.next_if_eq(&(at + 1)).is_some() => {}
                Some(opened) => {
                    let next = line[at + 1..].iter().find(|&&byte| byte != b' ');
                    if next.is_some_and(|&byte| byte != self.separator) {
                        self.irregular = true;
                        self.runaway = self.runaway.or((opened < self.line).then_some(opened));
                    }
                    self.opened = None;
                }
            }
        }
    }
}
