//! Prose that is hard-wrapped at a fixed width: recognising it, and making its paragraphs lines.

use super::batch::{Batcher, Break, Start};
use super::source::lines;
use crate::Result;

/// How much of a text is looked at.
const SAMPLE_LINES: usize = 1000;
const WIDTHS: std::ops::RangeInclusive<usize> = 25..=140;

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

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '\'', '”', '’', '»', ')', ']', '_', ' '])
        .ends_with(['.', '!', '?', ':', '…', '।', '。', '！', '？', '؟'])
}

/// The width at which a text is wrapped, if it is.
///
/// In wrapped prose, lines break in the middle of sentences, and only when they are full. Lists,
/// verse and a sentence on each line fail one test or the other.
pub fn width(text: &str) -> Option<usize> {
    // Most records are one line, and are best not taken apart.
    memchr::memchr2(b'\n', b'\r', text.as_bytes())?;
    let mut sample = lines(text).take(SAMPLE_LINES).map(str::trim_end);
    let (mut line, mut pairs, mut long) = (sample.next()?, Vec::new(), 0);
    for next in sample {
        long += usize::from(line.len() > 4 * WIDTHS.end());
        if long > 20 {
            return None;
        }
        if !line.is_empty() && !next.is_empty() {
            pairs.push((line, next, Seam::new(line.chars().count(), ends_sentence(line), next)));
        }
        line = next;
    }
    let mut lengths: Vec<_> = pairs.iter().map(|(.., seam)| seam.length).collect();
    lengths.sort_unstable();
    let width = *lengths.get(lengths.len() * 9 / 10).filter(|width| WIDTHS.contains(width))?;

    let open: Vec<_> = pairs.iter().filter(|(.., seam)| !seam.ends_sentence).collect();
    let full: Vec<_> = open
        .iter()
        .filter(|(.., seam)| {
            seam.with_next_word * 100 > width * 88 && seam.length * 100 <= width * 115
        })
        .collect();
    let capitals = full
        .iter()
        .filter(|(_, next, _)| next.trim_start().starts_with(char::is_uppercase))
        .count();
    let first_words = distinct(
        pairs.iter().flat_map(|it| [it.0, it.1]).map(|line| line.split_whitespace().next()),
    );
    let pauses = full.iter().filter(|(line, ..)| line.ends_with([',', ';'])).count();
    let sparse = full
        .iter()
        .filter(|(line, ..)| line.split_whitespace().count() < 3 && !line.contains(is_unspaced))
        .count();
    let shaped = full.len() * 4 >= open.len() * 3
        && full.len() * 5 >= pairs.len() * 2
        && capitals * 5 <= full.len() * 3
        && pauses * 3 <= full.len()
        && sparse * 2 < full.len()
        && first_words > 2;

    // Lines of equal length also come from tables and generators, so there must be a sign of
    // prose: sentences that end, or lines filled exactly as a program fills them.
    let stops = pairs
        .iter()
        .filter(|(line, next, _)| {
            [". ", "? ", "! ", "。"].iter().any(|it| line.contains(it)) || ends_sentence(next)
        })
        .count();
    let greedy =
        open.iter().filter(|(.., seam)| seam.with_next_word > lengths[lengths.len() - 1]).count();
    let word_counts = distinct(full.iter().map(|(line, ..)| line.split_whitespace().count()));
    let prose = full.len() >= 2 && stops * 15 >= pairs.len()
        || full.len() >= 6 && greedy * 100 >= open.len() * 97 && word_counts >= 3;
    (shaped && prose).then_some(width)
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> usize {
    items.collect::<std::collections::BTreeSet<_>>().len()
}

/// Joins the lines of each paragraph.
pub struct Unwrapper {
    /// Without a width, only a blank line ends a paragraph. With one, so does a short line.
    width: Option<usize>,
    start: Start,
    /// The length of the line before, whether it ends a sentence, and its last character.
    previous: Option<(usize, bool, char)>,
}

impl Unwrapper {
    pub fn new(width: Option<usize>, start: Start) -> Self {
        Self { width, start: Start { level: Break::Line, ..start }, previous: None }
    }

    pub fn feed(&mut self, text: &str, batches: &mut Batcher) -> Result<()> {
        for line in lines(text).map(str::trim_end) {
            match (self.previous, line.trim_start().chars().next()) {
                (_, None) => self.start.level = Break::Paragraph,
                (Some((length, ends, last)), Some(first))
                    if self.runs_on(Seam::new(length, ends, line)) =>
                {
                    batches.append(if is_unspaced(last) && is_unspaced(first) {
                        ""
                    } else {
                        " "
                    })?;
                }
                _ => {
                    batches.mark(self.start)?;
                    self.start.level = Break::Line;
                }
            }
            batches.append(line.trim_start())?;
            self.previous = line
                .chars()
                .next_back()
                .map(|last| (line.chars().count(), ends_sentence(line), last));
            self.start.line += u64::from(self.start.numbered);
        }
        Ok(())
    }

    fn runs_on(&self, seam: Seam) -> bool {
        let percent = if seam.ends_sentence { 92 } else { 65 };
        self.width.is_none_or(|width| seam.with_next_word * 100 > width * percent)
    }
}

/// Thai, Chinese and Japanese, which have no space at a wrapped line's end.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{E00}'..='\u{E7F}' | '\u{3000}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{FF00}'..='\u{FF9F}')
}
