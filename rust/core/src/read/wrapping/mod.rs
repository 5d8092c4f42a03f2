//! Prose that is hard-wrapped at a fixed width: making its paragraphs lines.

mod compounds;
mod detect;
mod parts;

use serde::{Deserialize, Serialize};

pub use self::compounds::Compounds;
pub use self::parts::parts;
use super::batch::{Batcher, Break, Start};
use super::source::lines;
use crate::Result;
use crate::words::FULL_STOPS;

/// The hyphen-minus, the hyphen, the soft hyphen, Fraktur's, and the sign that scanning programs put for one.
pub const HYPHENS: [char; 5] = ['-', '\u{2010}', '\u{AD}', '⸗', '¬'];
/// Prefixes that are paired with others, as in `micro- and macroeconomics`.
const PREFIXES: &str = "anti bi down endo exo extra hetero homo hyper hypo inter intra macro micro \
    mono multi neo non over post pre pré pro sub tri under uni up";

/// How a text is wrapped.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Wrapping {
    /// Without a width, only a blank line ends a paragraph. With one, so does a short line.
    width: Option<usize>,
    /// Whether a blank line follows every line, and so ends nothing.
    pub double_spaced: bool,
    /// Whether words are divided at the ends of lines.
    hyphenated: bool,
}

/// A line that is followed by another.
#[derive(Clone, Copy)]
struct Seam {
    length: usize,
    /// The line's length had the next word been put on it.
    with_next_word: usize,
    ends_sentence: bool,
}

impl Seam {
    fn new(length: usize, ends_sentence: bool, next: &str) -> Self {
        let word = next.split_ascii_whitespace().next().unwrap_or("");
        let word = if word.starts_with(is_unspaced) { 1 } else { word.chars().count() };
        Self { length, with_next_word: length + 1 + word, ends_sentence }
    }
}

pub fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '\'', '”', '’', '»', ')', ']', '_', ' '])
        .ends_with(|last| last == ':' || FULL_STOPS.contains(&last))
}

/// `line` without its last hyphen, if that could divide a word which `next` finishes.
pub fn stump<'a>(line: &'a str, next: &str) -> Option<&'a str> {
    let (stump, next) = (line.strip_suffix(HYPHENS)?, next.trim_start());
    // Printers divide a compound at one of its own hyphens.
    let is_compound = stump
        .trim_end_matches(char::is_alphabetic)
        .strip_suffix(HYPHENS)
        .is_some_and(|rest| rest.ends_with(char::is_alphabetic))
        || next
            .trim_start_matches(char::is_alphabetic)
            .strip_prefix(HYPHENS)
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let divides = stump.ends_with(char::is_alphabetic) && next.starts_with(char::is_lowercase);
    (divides && !is_compound && !is_suspended(stump, next)).then_some(stump)
}

/// Whether the hyphen between `stump` and `next` stays open, as in `pre- and post-war`.
pub fn is_suspended(stump: &str, next: &str) -> bool {
    let rest = next.trim_start_matches(char::is_alphabetic);
    match &next[..next.len() - rest.len()] {
        "und" | "oder" | "bzw" | "sowie" => true,
        // These also end words (`thous-and`, `col-or`), so a prefix or a compound must go with them.
        "and" | "or" | "nor" | "to" | "et" | "ou" if !rest.starts_with(HYPHENS) => {
            let last = &stump[stump.trim_end_matches(char::is_alphanumeric).len()..];
            let second = rest.strip_prefix("/or").unwrap_or(rest).strip_prefix(' ').unwrap_or("");
            let tail = second.trim_start_matches(char::is_alphanumeric).strip_prefix(HYPHENS);
            PREFIXES.split(' ').any(|prefix| prefix.eq_ignore_ascii_case(last))
                || tail.is_some_and(|tail| tail.starts_with(char::is_alphabetic))
        }
        _ => false,
    }
}

/// Joins the lines of each paragraph.
pub struct Unwrapper {
    wrapping: Wrapping,
    start: Start,
    /// The last line, which is held back until the next shows how it ends.
    held: String,
    /// Whether the next line is the blank one of double spacing.
    spacing: bool,
}

impl Unwrapper {
    pub fn new(wrapping: Wrapping, start: Start) -> Self {
        let start = Start { level: Break::Line, ..start };
        Self { wrapping, start, held: String::new(), spacing: false }
    }

    pub fn feed(&mut self, text: &str, batches: &mut Batcher) -> Result<()> {
        let mut compounds = Compounds::default();
        if self.wrapping.hyphenated {
            compounds.learn(text);
        }
        for line in lines(text).map(str::trim_end) {
            let doubled = self.wrapping.double_spaced && !line.is_empty();
            if !(std::mem::replace(&mut self.spacing, doubled) && line.is_empty()) {
                self.add(line, &compounds, batches)?;
            }
            self.start.line += u64::from(self.start.numbered);
        }
        Ok(())
    }

    /// Hands on the line that is held back, and says how much has ended with it.
    pub fn finish(self, batches: &mut Batcher) -> Result<Break> {
        batches.append(self.held.trim_start()).map(|()| self.start.level)
    }

    /// `compounds` are those of the text nearby.
    fn add(&mut self, line: &str, compounds: &Compounds, batches: &mut Batcher) -> Result<()> {
        let (held, next) = (self.held.trim_start(), line.trim_start());
        let divides = |stump: &&str| self.wrapping.hyphenated && !compounds.has(stump, next);
        if let Some(stump) = stump(held, line).filter(divides) {
            batches.append(stump)?;
        } else {
            batches.append(held)?;
            if line.is_empty() {
                self.start.level = Break::Paragraph;
            } else if !self.runs_on(line) {
                batches.mark(self.start)?;
                self.start.level = Break::Line;
            } else if !is_tight(held, next) {
                batches.append(" ")?;
            }
        }
        line.clone_into(&mut self.held);
        Ok(())
    }

    /// Whether `next` goes on with the paragraph of the line that is held.
    fn runs_on(&self, next: &str) -> bool {
        let seam = Seam::new(self.held.chars().count(), ends_sentence(&self.held), next);
        let percent = if seam.ends_sentence { 92 } else { 65 };
        let is_full = |width| seam.with_next_word * 100 > width * percent;
        !self.held.is_empty() && self.wrapping.width.is_none_or(is_full)
    }
}

/// Whether a line runs into the next without a space, as `well-` does into `known`.
fn is_tight(line: &str, next: &str) -> bool {
    let runs_on =
        |stump: &str| stump.ends_with(char::is_alphanumeric) && !is_suspended(stump, next);
    line.strip_suffix(HYPHENS).is_some_and(runs_on) && next.starts_with(char::is_alphanumeric)
        || line.ends_with(is_unspaced) && next.starts_with(is_unspaced)
}

/// Thai, Chinese and Japanese, which have no space at a wrapped line's end.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{E00}'..='\u{E7F}' | '\u{3000}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{FF00}'..='\u{FF9F}')
}
