//! Finding the objects of a JSON array one by one, so that the file need not fit in memory.
//! They are only delimited here, and are parsed by the caller.

use crate::read::source::{MAX_STRETCH, Source, count_lines, locate};
use crate::{Error, Result, ensure};

/// Calls `visit` with each object and its line, whether it is in an array or stands alone.
pub fn each_object(
    source: &mut Source,
    mut visit: impl FnMut(&str, u64) -> Result<()>,
) -> Result<()> {
    let (name, mut splitter) = (source.name.clone(), Splitter { line: 1, ..Splitter::default() });
    while let Some(text) = source.stretch(true)? {
        splitter.feed(text, &mut visit).map_err(|error| locate(error, &name, splitter.line))?;
    }
    ensure!(
        splitter.depth == 0 && !splitter.in_array,
        Input,
        "{name}, line {}: an array or object is never closed: is the file cut short?",
        splitter.line
    );
    Ok(())
}

#[derive(Default)]
struct Splitter {
    /// The line on which the current object begins.
    line: u64,
    /// As much of it as came in earlier text.
    begun: String,
    in_array: bool,
    /// How many braces are open.
    depth: usize,
    quoted: bool,
    escaped: bool,
}

impl Splitter {
    fn feed(
        &mut self,
        mut text: &str,
        visit: &mut impl FnMut(&str, u64) -> Result<()>,
    ) -> Result<()> {
        while let Some(first) = text.chars().next() {
            if self.depth == 0 && first != '{' {
                self.between(first)?;
                text = &text[first.len_utf8()..];
                continue;
            }
            let (object, rest) = text.split_at(self.advance(text.as_bytes()));
            self.begun.push_str(object);
            ensure!(self.begun.len() < MAX_STRETCH, Limit, "an object is over 512MB, the limit");
            if self.depth == 0 {
                visit(&self.begun, self.line)?;
                self.line += count_lines(self.begun.as_bytes());
                self.begun.clear();
            }
            text = rest;
        }
        Ok(())
    }

    fn between(&mut self, character: char) -> Result<()> {
        match character {
            '[' if !self.in_array => self.in_array = true,
            ']' if self.in_array => self.in_array = false,
            '\n' => self.line += 1,
            ',' | ' ' | '\t' | '\r' | '\u{FEFF}' => {}
            _ => {
                let example = r#"[{"text": "..."}, {"text": "..."}]"#;
                return Err(Error::Input(format!(
                    "expected an object, as in {example}, not {character:?}"
                )));
            }
        }
        Ok(())
    }

    /// How many of `bytes` belong to the current object.
    fn advance(&mut self, bytes: &[u8]) -> usize {
        let mut at = usize::from(std::mem::take(&mut self.escaped));
        while let Some(skipped) = match self.quoted {
            true => memchr::memchr2(b'"', b'\\', &bytes[at..]),
            false => memchr::memchr3(b'"', b'{', b'}', &bytes[at..]),
        } {
            at += skipped + 1;
            match bytes[at - 1] {
                b'"' => self.quoted = !self.quoted,
                b'\\' if at < bytes.len() => at += 1,
                b'\\' => self.escaped = true,
                b'{' => self.depth += 1,
                _ => self.depth -= 1,
            }
            if self.depth == 0 {
                return at;
            }
        }
        bytes.len()
    }
}
