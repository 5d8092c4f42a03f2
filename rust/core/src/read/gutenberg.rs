//! Project Gutenberg's plain text: each book between its `*** START OF` and `*** END OF` lines.

use super::Sink;
use super::batch::BATCH;
use super::source::{Source, lines};
use crate::{Result, ensure};

/// How many lines may come before the first book in a file that is to be recognised.
const LONGEST_HEADER: usize = 500;
// What is skipped must look like a header and a licence, which name the project again and again.
// These are the most bytes in all, without the name, and without it at either end of the file.
const MOST_SKIPPED: usize = 1 << 15;
const MOST_UNNAMED: usize = 4000;
const MOST_AT_EDGE: usize = 500;

const NO_LICENCE: &str = "this text is outside Project Gutenberg's START and END lines, but is not \
    its licence: put it in a file of its own, or read everything with format=\"text\"";

/// Whether a line is the marker that begins with these words.
fn is_marker(line: &str, words: &str) -> bool {
    let marker = line.trim_start_matches([' ', '\u{FEFF}']).strip_prefix("***");
    marker.is_some_and(|marker| {
        marker.trim_start().to_ascii_uppercase().starts_with(words) && names(marker)
    })
}

/// In the oldest files the licence comes first, and this line ends it.
fn ends_small_print(line: &str) -> bool {
    ["*END*THE SMALL PRINT", "*END THE SMALL PRINT"].iter().any(|start| line.starts_with(start))
}

fn names(text: &str) -> bool {
    text.to_ascii_lowercase().contains("gutenberg")
}

/// Older files name the book once more, just before the marker.
fn is_sign_off(line: &str) -> bool {
    ["End of Project Gutenberg", "End of the Project Gutenberg"]
        .iter()
        .any(|start| line.starts_with(start))
}

pub fn has_header(text: &str) -> bool {
    let start = String::from_utf8_lossy(&text.as_bytes()[..text.len().min(MOST_AT_EDGE)]);
    names(&start)
        && lines(text)
            .take(LONGEST_HEADER)
            .any(|line| is_marker(line, "START OF") || ends_small_print(line))
}

pub fn read(mut source: Source, sink: &mut Sink) -> Result<()> {
    let (mut book, mut inside, mut marker_is_open) = (String::new(), false, false);
    let small_print_first =
        !lines(source.peek()?).take(LONGEST_HEADER).any(|line| is_marker(line, "START OF"));
    let (records, mut skipped, mut unnamed) = (sink.records(), 0, 0);
    source.each_line(|line, number| {
        let starts = is_marker(line, "START OF")
            || small_print_first && sink.records() == records && ends_small_print(line);
        let ends = inside
            && (starts || is_marker(line, "END OF") || line.starts_with("*** START: FULL LICENSE"));
        if ends || book.len() >= BATCH {
            sink.text(&std::mem::take(&mut book))?;
        }
        // A long title takes a marker on to a second line.
        let closes = line.trim_end().ends_with("***");
        let rest_of_marker = std::mem::replace(&mut marker_is_open, starts && !closes) && closes;
        if starts || ends {
            (inside, skipped, unnamed) = (starts, 0, 0);
            return if starts { sink.record(number + 1, true) } else { Ok(()) };
        }
        if inside {
            book.push_str(if rest_of_marker || is_sign_off(line) { "" } else { line });
            book.push('\n');
        } else {
            (skipped, unnamed) = (skipped + line.len(), unnamed + line.len());
            ensure!(skipped <= MOST_SKIPPED && unnamed <= MOST_UNNAMED, Input, "{NO_LICENCE}");
            unnamed *= usize::from(!names(line));
        }
        Ok(())
    })?;
    ensure!(sink.records() > records, Input, "{} has no `*** START OF` line", source.name);
    ensure!(unnamed <= MOST_AT_EDGE, Input, "{}, at its end: {NO_LICENCE}", source.name);
    sink.text(&book)
}
