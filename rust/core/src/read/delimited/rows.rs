//! Splitting text into rows and cells.
//!
//! CSV libraries are lenient: a quotation mark that opens a cell by mistake makes them swallow rows
//! without a word, up to the next such mark. This splitter tells its caller.

use std::borrow::Cow;

use super::guard::unguarded;
use crate::read::source::count_lines;

#[derive(Clone, Copy)]
pub struct Dialect {
    /// A space stands for any run of spaces and tabs.
    pub separator: u8,
    /// Whether quotation marks enclose cells, or are just text.
    pub quoted: bool,
    /// The test for a line that is a comment, given the text from its start.
    pub is_comment: fn(&str) -> bool,
}

#[derive(Clone, Default)]
pub struct Row<'t> {
    /// The line on which the row begins.
    pub line: u64,
    /// Not trimmed. There is at least one.
    pub cells: Vec<Cow<'t, str>>,
    pub is_comment: bool,
    pub spans_lines: bool,
}

impl Row<'_> {
    /// The cells, each [`trimmed`].
    pub fn trimmed(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| trimmed(cell))
    }

    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.trimmed().filter(|cell| !cell.is_empty()).count()
    }

    /// The trimmed cells, without the empty ones at the end.
    pub fn texts(&self) -> Vec<String> {
        let mut texts: Vec<String> = self.trimmed().map(str::to_owned).collect();
        while texts.pop_if(|text| text.is_empty()).is_some() {}
        texts
    }
}

/// A cell without surrounding space, or the byte-order mark of a file that was appended.
#[inline(always)]
pub fn trimmed(cell: &str) -> &str {
    let is_plain = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    let is_bare = is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last());
    if is_bare { cell } else { cell.trim_start_matches('\u{FEFF}').trim() }
}

/// Why there is no further row.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    End,
    /// The text ends inside a quoted cell.
    Open,
    /// A quoted cell spans lines and does not end at its closing mark.
    Runaway,
}

pub struct Rows<'t> {
    /// The text from the start of the next row, and that row's line.
    pub rest: &'t str,
    pub line: u64,
    /// Whether a quoted cell has gone on after its closing mark.
    pub irregular: bool,
    /// The column of running text, whose apostrophes are all its own.
    pub prose: Option<usize>,
    dialect: Dialect,
    /// Whether any cell could be guarded, which it is only in what spreadsheets open as CSV.
    has_apostrophes: bool,
}

impl<'t> Rows<'t> {
    pub fn new(text: &'t str, line: u64, dialect: Dialect) -> Self {
        let has_apostrophes =
            matches!(dialect.separator, b',' | b';') && may_be_guarded(text.as_bytes());
        Self { rest: text, line, irregular: false, prose: None, dialect, has_apostrophes }
    }

    /// The rows that are not empty, up to the first stop.
    pub fn filled(&mut self) -> impl Iterator<Item = Row<'t>> {
        let next = move || {
            let mut row = Row::default();
            self.read(&mut row).ok().map(|()| row)
        };
        std::iter::from_fn(next).filter(|row| row.filled() > 0)
    }

    /// Reads the next row. After a stop, `rest` and `line` are still those of that row.
    pub fn read(&mut self, row: &mut Row<'t>) -> Result<(), Stop> {
        if self.rest.is_empty() {
            return Err(Stop::End);
        }
        let text = self.rest;
        row.cells.clear();
        (row.line, row.is_comment) = (self.line, (self.dialect.is_comment)(text));
        let quoted = self.dialect.quoted && !row.is_comment;
        let (mut at, mut breaks) = (0, 0);
        if row.is_comment {
            at = text.len() - text.trim_start_matches(['#', ' ']).len();
        }
        loop {
            if self.dialect.separator != b' ' {
                at = self.plain_cells(at, &mut row.cells);
            }
            let first = self.after_blanks(at);
            let (cell, end) = if quoted && text.as_bytes().get(first) == Some(&b'"') {
                self.quoted_cell(first, &mut breaks)?
            } else {
                let end = self.cell_end(first);
                (text[first..end].into(), end)
            };
            row.cells.push(cell);
            at = end + 1;
            if matches!(text.as_bytes().get(end), None | Some(b'\n' | b'\r')) {
                break;
            }
        }
        at = text.len().min(at + usize::from(text[at - 1..].starts_with("\r\n")));
        if self.has_apostrophes && may_be_guarded(&text.as_bytes()[..at]) {
            for (column, cell) in row.cells.iter_mut().enumerate() {
                if Some(column) != self.prose
                    && let Some(plain) = unguarded(cell)
                {
                    *cell = plain.into();
                }
            }
        }
        row.spans_lines = breaks > 0;
        (self.rest, self.line) = (&text[at..], self.line + 1 + breaks);
        Ok(())
    }

    /// Adds the cells from `start` on that end at a separator and begin with no mark or blank, and
    /// returns where the next begins. Most are such, and one word of the text may hold several.
    #[inline(always)]
    fn plain_cells(&self, mut start: usize, cells: &mut Vec<Cow<'t, str>>) -> usize {
        let (text, bytes, separator) = (self.rest, self.rest.as_bytes(), self.dialect.separator);
        let mut at = start;
        while let Some(&word) = bytes[at..].first_chunk() {
            let mut found = candidates(word, separator);
            while found != 0 {
                let end = at + found.trailing_zeros() as usize / 8;
                if bytes[end] != separator || matches!(bytes[start], b'"' | b' ') {
                    return start;
                }
                cells.push(Cow::Borrowed(&text[start..end]));
                (start, found) = (end + 1, found & (found - 1));
            }
            at += 8;
        }
        start
    }

    /// The cell whose opening mark is at `open`, and where it ends. Adds its line ends to `breaks`.
    fn quoted_cell(
        &mut self,
        open: usize,
        breaks: &mut u64,
    ) -> Result<(Cow<'t, str>, usize), Stop> {
        let (text, bytes) = (self.rest, self.rest.as_bytes());
        let (mut close, mut doubled, mut spans_lines) = (open + 1, false, false);
        loop {
            close += memchr::memchr3(b'"', b'\n', b'\r', &bytes[close..]).ok_or(Stop::Open)?;
            match bytes[close..] {
                [b'"', b'"', ..] => (close, doubled) = (close + 2, true),
                [b'"', ..] => break,
                _ => (close, spans_lines) = (close + 1, true),
            }
        }
        let end = self.cell_end(close + 1);
        if !text[close + 1..end].trim_ascii().is_empty() {
            self.irregular = true;
            return if spans_lines {
                Err(Stop::Runaway)
            } else {
                Ok((text[open..end].into(), end))
            };
        }
        let mut cell = Cow::from(&text[open + 1..close]);
        if doubled {
            cell = cell.replace("\"\"", "\"").into();
        }
        if spans_lines {
            if cell.contains('\r') {
                cell = cell.replace("\r\n", "\n").replace('\r', "\n").into();
            }
            *breaks += count_lines(cell.as_bytes());
        }
        Ok((cell, end))
    }

    #[inline]
    fn after_blanks(&self, mut at: usize) -> usize {
        let tab = if self.dialect.separator == b' ' { b'\t' } else { b' ' };
        while self.rest.as_bytes().get(at).is_some_and(|&byte| byte == b' ' || byte == tab) {
            at += 1;
        }
        at
    }

    /// The next separator or line end.
    #[inline(always)]
    fn cell_end(&self, from: usize) -> usize {
        let (bytes, separator) = (self.rest.as_bytes(), self.dialect.separator);
        let mut at = from;
        loop {
            at = next_candidate(bytes, at, separator);
            match bytes.get(at) {
                None | Some(b'\n' | b'\r') => return at,
                Some(&byte) if byte == separator || (byte, separator) == (b'\t', b' ') => {
                    return at;
                }
                Some(_) => at += 1,
            }
        }
    }
}

/// The next separator or control character up to CR. Cells are too short to repay a call of `memchr`.
#[inline(always)]
fn next_candidate(bytes: &[u8], mut at: usize, separator: u8) -> usize {
    while let Some(&word) = bytes[at..].first_chunk() {
        let found = candidates(word, separator);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at
}

/// The top bit of each of eight bytes that is the separator, or a control character up to CR.
#[inline(always)]
fn candidates(bytes: [u8; 8], separator: u8) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    const TOPS: u64 = ONES << 7;
    let below = |word: u64, limit: u8| !(((word | TOPS) - ONES * u64::from(limit)) | word) & TOPS;
    let word = u64::from_le_bytes(bytes);
    below(word ^ (ONES * u64::from(separator)), 1) | below(word, b'\r' + 1)
}

/// Whether text has an apostrophe that is not inside a word.
fn may_be_guarded(text: &[u8]) -> bool {
    memchr::memchr_iter(b'\'', text).any(|at| at == 0 || !text[at - 1].is_ascii_alphanumeric())
}
