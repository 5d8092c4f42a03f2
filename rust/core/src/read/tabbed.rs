//! Lines of cells between tabs, as annotated formats have them.
//!
//! Threads take the lines apart, each on its own, and a reader then visits them in order.

use super::source::{Source, locate};
use crate::Result;
use crate::runtime::cpu::list_matches;

/// How many stretches are taken apart at a time. It is fixed so that errors come in a fixed order.
const AT_ONCE: usize = 8;

/// What a format makes of one line, without knowing the others.
pub trait Parser: Sync {
    type Line<'a>: Send;

    fn parse<'a>(&self, row: Row<'a, '_>) -> Result<Self::Line<'a>>;
}

/// A line, and where its tabs are.
#[derive(Clone, Copy)]
pub struct Row<'a, 't> {
    pub line: &'a str,
    /// The place of the line in the text that `tabs` count from.
    start: usize,
    tabs: &'t [u32],
}

impl<'a> Row<'a, '_> {
    /// Without the white space around it, and without the byte-order mark of a joined file.
    #[inline(always)]
    pub fn trimmed(self) -> Self {
        let (Self { line, start, mut tabs }, is_plain) = (self, u8::is_ascii_graphic);
        if line.as_bytes().first().is_some_and(is_plain)
            && line.as_bytes().last().is_some_and(is_plain)
        {
            return self;
        }
        let rest = line.trim_start_matches('\u{FEFF}').trim_start();
        let (start, line) = (start + line.len() - rest.len(), rest.trim_end());
        tabs = &tabs[..tabs.partition_point(|&tab| (tab as usize) < start + line.len())];
        tabs = &tabs[tabs.partition_point(|&tab| (tab as usize) < start)..];
        Self { line, start, tabs }
    }

    pub fn width(self) -> usize {
        self.tabs.len() + 1
    }

    /// The text of a column, which is empty past the last.
    #[inline(always)]
    pub fn cell(self, column: usize) -> &'a str {
        let end = |column| {
            self.tabs.get(column).map_or(self.line.len(), |&tab| tab as usize - self.start)
        };
        let start = column.checked_sub(1).map_or(0, |before| end(before) + 1);
        self.line.get(start..end(column)).unwrap_or("")
    }
}

/// Calls `visit` with each parsed line and its number. Input errors get the file and the line.
pub fn each_line<P: Parser>(
    source: &mut Source,
    parser: &P,
    mut visit: impl FnMut(P::Line<'_>, u64) -> Result<()>,
) -> Result<()> {
    let (mut stretches, mut number) = (Vec::new(), 0);
    loop {
        while stretches.len() < AT_ONCE
            && let Some(text) = source.stretch(false)?
        {
            stretches.push(text.to_owned());
        }
        let parsed = source
            .job
            .map_with(&stretches, Vec::new, |marks, stretch| Ok(parse(stretch, parser, marks)))?;
        for line in parsed.into_iter().flatten() {
            number += 1;
            line.and_then(|line| visit(line, number))
                .map_err(|error| locate(error, &source.name, number))?;
        }
        if stretches.len() < AT_ONCE {
            return Ok(());
        }
        stretches.clear();
    }
}

fn parse<'a, P: Parser>(
    text: &'a str,
    parser: &P,
    marks: &mut Vec<u32>,
) -> Vec<Result<P::Line<'a>>> {
    let bytes = text.as_bytes();
    mark_tabs_and_line_ends(bytes, marks);
    let (mut start, mut rest, mut lines) = (0, &marks[..], Vec::with_capacity(text.len() / 48));
    while start < text.len() {
        let count = rest.iter().take_while(|&&at| bytes[at as usize] == b'\t').count();
        let end = rest.get(count).map_or(text.len(), |&at| at as usize);
        lines.push(parser.parse(Row { line: &text[start..end], start, tabs: &rest[..count] }));
        let line_end = if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        (start, rest) = (end + line_end, rest.get(count + line_end..).unwrap_or_default());
    }
    lines
}

/// Cells are short, so a search for each tab would cost more than marking all of them at once.
fn mark_tabs_and_line_ends(bytes: &[u8], marks: &mut Vec<u32>) {
    list_matches(bytes, |byte| (byte == b'\t') | (byte == b'\n') | (byte == b'\r'), marks);
}
