//! Telling from a sample of a text whether it is hard-wrapped, and how.

use super::{Seam, Wrapping, ends_sentence, is_unspaced, stump};
use crate::read::source::lines;
use crate::read::{Document, Layout, Material};

/// How much of a text is looked at.
const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 16;
/// Between the paragraphs of a double-spaced sample.
const FEWEST_GAPS: usize = 3;
/// Lines of a wrapped sample that are far longer than any width.
const MOST_OVERLONG: usize = 20;
const WIDTHS: std::ops::RangeInclusive<usize> = 25..=140;

impl Wrapping {
    /// How `text` is wrapped, if it is.
    pub fn of(text: &str, layout: Layout) -> Option<Self> {
        if !layout.wrapped.unwrap_or(layout.material == Material::Unicode) {
            return None;
        }
        let forced = layout.wrapped.is_some();
        // Most records are one line, and are best not taken apart.
        if !forced {
            memchr::memchr2(b'\n', b'\r', text.as_bytes())?;
        }
        // The middle, since a book may begin with long lists of its contents.
        let middle = (text.len().saturating_sub(SAMPLE_BYTES) / 2..=text.len())
            .find(|&at| text.is_char_boundary(at))?;
        let sample = lines(&text[middle..]).skip(usize::from(middle > 0)).take(SAMPLE_LINES);
        let mut end = 0;
        let sample = sample.map(str::trim_end).take_while(|line| {
            end += line.len();
            end <= 4 * SAMPLE_BYTES
        });
        let mut sample: Vec<_> = sample.collect();
        let filled = |line: &&str| !line.is_empty();
        let apart = !sample.windows(2).any(|pair| pair.iter().all(filled));
        // Short paragraphs also have blank lines between them, but no wider gaps.
        let gaps = sample.chunk_by(|a, b| filled(a) == filled(b)).filter(|run| run.len() > 2);
        let by_blank_lines = matches!(layout.document, Document::Block | Document::Line);
        let double_spaced = apart && !forced && !by_blank_lines && gaps.count() >= FEWEST_GAPS;
        if double_spaced {
            let mut after_text = false;
            sample.retain(|line| !std::mem::replace(&mut after_text, filled(line)));
        }
        let width = if forced { None } else { Some(width(&sample)?) };
        Some(Self { width, double_spaced, hyphenated: is_hyphenated(&sample, text) })
    }
}

/// Whether hyphens at the ends of lines divide words, and are not just those of compounds.
///
/// The halves of a divided word are usually found whole elsewhere, and those of a compound seldom.
fn is_hyphenated(sample: &[&str], text: &str) -> bool {
    const TRIED: usize = 30;
    let joined = sample.windows(2).filter_map(|pair| {
        let is_break = |c: char| !c.is_alphabetic();
        let first = stump(pair[0], pair[1])?.rsplit(is_break).next()?;
        Some([first, pair[1].trim_start().split(is_break).next()?].concat())
    });
    let found: Vec<_> = joined.take(TRIED).map(|word| has_word(text, &word)).collect();
    let whole = found.iter().filter(|&&is_whole| is_whole).count();
    whole >= 2 && whole * 5 >= found.len()
}

fn has_word(text: &str, word: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), word).any(|at| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic)
    })
}

/// Two lines of text with no blank line between them.
struct Pair<'a> {
    line: &'a str,
    next: &'a str,
    seam: Seam,
}

/// The width at which a text is wrapped, if it is.
///
/// In wrapped prose, lines break in the middle of sentences, and only when they are full. Lists,
/// verse and a sentence on each line fail one test or the other.
fn width(sample: &[&str]) -> Option<usize> {
    if sample.iter().filter(|line| line.len() > 4 * WIDTHS.end()).count() > MOST_OVERLONG {
        return None;
    }
    let pairs = sample.windows(2).map(|pair| (pair[0], pair[1]));
    let pairs = pairs.filter(|(line, next)| !line.is_empty() && !next.is_empty());
    let pairs = Vec::from_iter(pairs.map(|(line, next)| Pair {
        line,
        next,
        seam: Seam::new(line.chars().count(), ends_sentence(line), next),
    }));
    let mut lengths = Vec::from_iter(pairs.iter().map(|pair| pair.seam.length));
    lengths.sort_unstable();
    let width = *lengths.get(lengths.len() * 9 / 10).filter(|width| WIDTHS.contains(width))?;

    let mid_sentence = Vec::from_iter(pairs.iter().filter(|pair| !pair.seam.ends_sentence));
    let is_full =
        |seam: Seam| seam.with_next_word * 100 > width * 88 && seam.length * 100 <= width * 115;
    let full = Vec::from_iter(mid_sentence.iter().copied().filter(|pair| is_full(pair.seam)));
    let breaks_when_full =
        full.len() * 100 >= mid_sentence.len() * 75 && full.len() * 100 >= pairs.len() * 40;
    // Lines of equal length also come from tables and generators, so there must be a sign of prose.
    let is_wrapped = breaks_when_full
        && !is_verse_or_list(&pairs, &full)
        && (full.len() >= 2 && has_sentences(&pairs)
            || is_filled_greedily(&mid_sentence, &full, lengths[lengths.len() - 1]));
    is_wrapped.then_some(width)
}

/// Whether many of the `full` lines break before a capital, break at a pause or have few words, or
/// all lines begin alike.
fn is_verse_or_list(pairs: &[Pair], full: &[&Pair]) -> bool {
    let count = |test: fn(&Pair) -> bool| full.iter().filter(|pair| test(pair)).count();
    let capitals = count(|pair| pair.next.trim_start().starts_with(char::is_uppercase));
    let pauses = count(|pair| pair.line.ends_with([',', ';']));
    let few_words =
        count(|pair| pair.line.split_whitespace().count() < 3 && !pair.line.contains(is_unspaced));
    let lines = pairs.iter().flat_map(|pair| [pair.line, pair.next]);
    capitals * 5 > full.len() * 3
        || pauses * 3 > full.len()
        || few_words * 2 >= full.len()
        || distinct(lines.map(|line| line.split_whitespace().next())) <= 2
}

/// Whether a sentence ends in at least one line of fifteen.
fn has_sentences(pairs: &[Pair]) -> bool {
    let has_stop = |line: &str| [". ", "? ", "! ", "。"].iter().any(|stop| line.contains(stop));
    let stops = pairs.iter().filter(|pair| has_stop(pair.line) || ends_sentence(pair.next));
    stops.count() * 15 >= pairs.len()
}

/// Whether nearly all lines break as a program breaks them: only where the next word would not fit.
fn is_filled_greedily(mid_sentence: &[&Pair], full: &[&Pair], longest: usize) -> bool {
    let forced = mid_sentence.iter().filter(|pair| pair.seam.with_next_word > longest).count();
    let word_counts = distinct(full.iter().map(|pair| pair.line.split_whitespace().count()));
    full.len() >= 6 && forced * 100 >= mid_sentence.len() * 97 && word_counts >= 3
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> usize {
    items.collect::<std::collections::BTreeSet<_>>().len()
}
