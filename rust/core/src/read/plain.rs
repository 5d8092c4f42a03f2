//! Plain text, and WikiExtractor's plain text between `<doc>` tags.

use super::source::{Source, count_lines};
use super::wrapping::{Wrapping, parts};
use super::{Material, Sink};
use crate::words::{elements, without_markup};
use crate::{Result, ensure};

/// `known` is the wrapping to begin with, where the text is a piece from the middle of a file.
pub fn read(mut source: Source, known: Option<Option<Wrapping>>, sink: &mut Sink) -> Result<()> {
    sink.record(1, true)?;
    let (layout, mut current) = (sink.layout(), None);
    loop {
        let mut line = source.line();
        let Some(text) = source.stretch(true)? else { return Ok(()) };
        let before = current.or(known).unwrap_or_else(|| Wrapping::of(text, layout));
        let parts = parts(text, before, current.is_some(), layout);
        let mut parts = parts.into_iter().filter(|(part, _)| !part.is_empty()).peekable();
        while let Some((part, wrapping)) = parts.next() {
            if current.replace(wrapping) != Some(wrapping) {
                sink.rewrap(wrapping, line)?;
            }
            sink.text(part)?;
            line += parts.peek().map_or(0, |_| count_lines(part.as_bytes()));
        }
    }
}

/// A `<doc>` is a record, and its attributes are the record's fields.
pub fn read_wikiextractor(mut source: Source, sink: &mut Sink) -> Result<()> {
    let mut inside = false;
    source.each_line(|line, number| {
        if line.starts_with("<doc ") {
            inside = true;
            sink.record(number + 1, true)?;
            return elements::attributes(line)
                .try_for_each(|(name, value)| sink.field(name, &value));
        }
        if line.trim_end() == "</doc>" {
            inside = false;
        } else if inside {
            // Lines come one by one, and are paragraphs: there is nothing to unwrap.
            match sink.layout().material {
                // The tokeniser takes the markup out of raw text.
                Material::Unicode => sink.append(line)?,
                _ => sink.append(&String::from_utf8_lossy(&without_markup(line.as_bytes())))?,
            }
            sink.append("\n")?;
        } else {
            ensure!(
                line.trim().is_empty(),
                Input,
                "text outside <doc>: is this WikiExtractor output?"
            );
        }
        Ok(())
    })
}
