//! Project Gutenberg's plain text: each book between its `*** START OF` and `*** END OF` lines.

use super::Sink;
use super::batch::BATCH;
use super::source::{Source, lines};
use crate::{Result, ensure};

/// The licence and the next book's header take about 400 lines, so more may be text of its own.
const MOST_SKIPPED: usize = 1000;
/// How many lines may come before the first book in a file that is to be recognised.
const LONGEST_HEADER: usize = 100;

/// Whether a line is the marker that begins with this word.
fn is_marker(line: &str, word: &str) -> bool {
    line.strip_prefix("***").map(str::to_ascii_uppercase).is_some_and(|marker| {
        marker.trim_start().starts_with(word) && marker.contains("PROJECT GUTENBERG")
    })
}

pub fn has_header(text: &str) -> bool {
    lines(text).take(LONGEST_HEADER).any(|line| is_marker(line, "START OF"))
}

pub fn read(mut source: Source, sink: &mut Sink) -> Result<()> {
    let (mut book, mut inside, mut skipped) = (String::new(), false, 0);
    let records = sink.records();
    source.each_line(|line, number| {
        let starts = is_marker(line, "START OF");
        let ends = inside && (starts || is_marker(line, "END OF"));
        if ends || book.len() >= BATCH {
            sink.text(&std::mem::take(&mut book))?;
        }
        if starts || ends {
            (inside, skipped) = (starts, 0);
            return if starts { sink.record(number + 1, true) } else { Ok(()) };
        }
        if !inside {
            skipped += usize::from(!line.is_empty());
            ensure!(
                skipped <= MOST_SKIPPED,
                Input,
                "there is too much text outside Project Gutenberg's START and END lines to be \
                 its licence: put it in a file of its own, or read everything with format=\"text\""
            );
        } else {
            book.push_str(if is_sign_off(line) { "" } else { line });
            book.push('\n');
        }
        Ok(())
    })?;
    ensure!(sink.records() > records, Input, "{} has no `*** START OF` line", source.name);
    sink.text(&book)
}

/// Older files name the book once more, just before the marker.
fn is_sign_off(line: &str) -> bool {
    ["End of Project Gutenberg", "End of the Project Gutenberg"]
        .iter()
        .any(|it| line.starts_with(it))
}
