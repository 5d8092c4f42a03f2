//! Lines of cells between tabs, as annotated formats have them.
//!
//! Cells are short, so a search for each tab would cost more than marking all of them at once.

use super::source::{Source, locate};
use crate::Result;
use crate::runtime::cpu::{bit_mask, push_set_bits, vectorized};

/// A line, and where its tabs are.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: &'a str,
    /// The place of the line in the text that `tabs` count from.
    start: usize,
    tabs: &'a [u32],
}

impl<'a> Row<'a> {
    /// Without the white space around it, and without the byte-order mark of a joined file.
    #[inline]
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

    /// The first `N` cells.
    #[inline(always)]
    pub fn cells<const N: usize>(self) -> [&'a str; N] {
        let mut cells = [""; N];
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = self.cell(column);
        }
        cells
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

/// [`Source::each_line`], with each line's tabs.
pub fn each_row(source: &mut Source, mut visit: impl FnMut(Row, u64) -> Result<()>) -> Result<()> {
    let (name, mut number, mut marks) = (source.name.clone(), 0, Vec::new());
    while let Some(text) = source.stretch(false)? {
        let bytes = text.as_bytes();
        mark_tabs_and_line_ends(bytes, &mut marks);
        let (mut start, mut rest) = (0, &marks[..]);
        while start < text.len() {
            let count = rest.iter().take_while(|&&at| bytes[at as usize] == b'\t').count();
            let end = rest.get(count).map_or(text.len(), |&at| at as usize);
            number += 1;
            visit(Row { line: &text[start..end], start, tabs: &rest[..count] }, number)
                .map_err(|error| locate(error, &name, number))?;
            let line_end = if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
            (start, rest) = (end + line_end, rest.get(count + line_end..).unwrap_or_default());
        }
    }
    Ok(())
}

fn mark_tabs_and_line_ends(bytes: &[u8], marks: &mut Vec<u32>) {
    let (blocks, rest) = bytes.as_chunks();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    marks.clear();
    vectorized(
        #[inline(always)]
        || {
            for (index, block) in blocks.iter().chain([&last]).enumerate() {
                let found = bit_mask(block, |it| (it == b'\t') | (it == b'\n') | (it == b'\r'));
                push_set_bits::<16>(found, index * 64, marks);
            }
        },
    );
}
