//! SubRip (`.srt`) and WebVTT subtitles: the spoken words.

use super::batch::Break;
use super::prose::Prose;
use super::source::{Source, lines};
use super::wrapping::ends_sentence;
use super::{Document, Sink};
use crate::words::elements::{is_inline, tag};
use crate::{Result, ensure};

/// Whether a text begins as only subtitles do.
pub fn is_evident(start: &str) -> bool {
    let mut filled = lines(start).take(5).map(str::trim).filter(|line| !line.is_empty());
    start.starts_with("WEBVTT")
        || filled.next().is_some_and(is_number) && filled.next().is_some_and(is_timing)
}

pub fn read(mut source: Source, document: Document, sink: &mut Sink) -> Result<()> {
    let is_vtt = source.peek()?.trim_start().starts_with("WEBVTT");
    let by_cue = matches!(document, Document::Block | Document::Line);
    let mut speech = Speech { by_cue, ..Speech::default() };
    let (mut in_cue, mut has_cues, mut has_text) = (false, false, false);
    // A number is a cue's if a timing follows it, and is spoken otherwise.
    let mut number: Option<(String, u64)> = None;
    sink.record(1, true)?;
    source.each_line(|line, place| {
        // In WebVTT, a line of spaces is part of its cue.
        let ends_cue = is_vtt && (line.is_empty() || !speech.new_cue && line.trim().is_empty());
        let line = line.trim_start_matches('\u{FEFF}').trim();
        has_text |= !line.is_empty();
        if is_timing(line) {
            (in_cue, has_cues, number, speech.new_cue) = (true, true, None, true);
        } else if line.is_empty() {
            // WebVTT has names, notes and styles between cues. SubRip has only stray blank lines.
            in_cue &= !ends_cue;
        } else if in_cue {
            if let Some((spoken, place)) = number.take() {
                speech.add(&spoken, place, sink)?;
            }
            if !is_vtt && is_number(line) {
                number = Some((line.into(), place));
            } else {
                speech.add(line, place, sink)?;
            }
        }
        Ok(())
    })?;
    let name = &source.name;
    ensure!(has_cues || is_vtt || !has_text, Input, "{name} has no `-->` timings: set format=");
    number.map_or(Ok(()), |(spoken, place)| speech.add(&spoken, place, sink))?;
    speech.prose.end(Break::Paragraph, 0, sink)
}

#[derive(Default)]
struct Speech {
    prose: Prose,
    /// Whether a cue ends a paragraph even in the middle of a sentence.
    by_cue: bool,
    new_cue: bool,
    /// Whether words have been timed one by one, as in automatic captions. Those scroll: each
    /// cue repeats the last line of the one before.
    scrolling: bool,
    last: String,
}

impl Speech {
    fn add(&mut self, line: &str, place: u64, sink: &mut Sink) -> Result<()> {
        self.scrolling |= line.contains("><c>");
        let spoken = spoken(line);
        let spoken = spoken.trim();
        if spoken.is_empty() || self.scrolling && self.new_cue && spoken == self.last {
            return Ok(());
        }
        let so_far = &self.prose.text;
        let is_over = self.by_cue || so_far.is_empty() || ends_sentence(so_far);
        if std::mem::take(&mut self.new_cue) && is_over {
            self.prose.end(Break::Paragraph, place, sink)?;
        } else if spoken.starts_with(['-', '–', '—']) || line.starts_with("<v ") {
            // Another speaker.
            self.prose.end(Break::Line, place, sink)?;
        }
        self.prose.space();
        self.prose.push(spoken);
        spoken.clone_into(&mut self.last);
        Ok(())
    }
}

/// A line without its `<tags>`, `{\styles}` and `[sounds]`.
fn spoken(line: &str) -> String {
    let (mut kept, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['<', '{', '[', '\\']) {
        let (left, length) = unspoken(&rest[at..]).unwrap_or((&rest[at..=at], 1));
        kept.extend([&rest[..at], left]);
        rest = &rest[at + length..];
    }
    html_escape::decode_html_entities(&(kept + rest)).into_owned()
}

/// What stands for the markup or the sound that `text` begins with, and its length.
fn unspoken(text: &str) -> Option<(&'static str, usize)> {
    if let Some((name, closing, length)) = tag(text) {
        // WebVTT writes classes after a stop, and has `<c>` to hold them.
        let name = name.split('.').next()?;
        let left = if matches!(name, "c" | "ruby" | "rt") || is_inline(name) { "" } else { " " };
        let is_gloss = name == "rt" && !closing;
        let gloss = if is_gloss { text[length..].find('<').unwrap_or(0) } else { 0 };
        return text[..length].ends_with('>').then_some((left, length + gloss));
    }
    let (left, closer) = match text.as_bytes() {
        [b'\\', b'N', ..] => return Some((" ", 2)),
        [b'<', b'0'..=b'9', b'0'..=b'9', b':', ..] => ("", b'>'),
        [b'{', b'\\', ..] | [b'{', _, b':', ..] => ("", b'}'),
        [b'[', ..] => (" ", b']'),
        _ => return None,
    };
    let (opener, after) = text.as_bytes().split_first()?;
    let end = memchr::memchr2(*opener, closer, after)?;
    (after[end] == closer).then_some((left, end + 2))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `00:00:01,000 --> 00:00:02,000`, with any settings after it.
fn is_timing(line: &str) -> bool {
    let is_time = |text: &str| {
        text.contains(':')
            && text.bytes().all(|byte| byte.is_ascii_digit() || b":,.".contains(&byte))
    };
    line.split_once("-->").is_some_and(|(from, to)| {
        is_time(from.trim()) && to.split_whitespace().next().is_some_and(is_time)
    })
}
