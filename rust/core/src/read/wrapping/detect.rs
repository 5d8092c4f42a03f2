//! Telling from a sample of a text whether it is hard-wrapped, and how.

use super::{Seam, Wrapping, ends_sentence, is_unspaced, stump};
use crate::read::source::lines;
use crate::read::{Document, Layout, Material};

/// How much of a text is looked at.
const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 16;
/// Between the paragraphs of a double-spaced sample.
const FEWEST_GAPS: usize = 3;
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

/// The width at which a text is wrapped, if it is.
///
/// In wrapped prose, lines break in the middle of sentences, and only when they are full. Lists,
/// verse and a sentence on each line fail one test or the other.
fn width(sample: &[&str]) -> Option<usize> {
    if sample.iter().filter(|line| line.len() > 4 * WIDTHS.end()).count() > 20 {
        return None;
    }
    let pairs = sample.windows(2).map(|pair| (pair[0], pair[1]));
    let pairs: Vec<_> = (pairs.filter(|(line, next)| !line.is_empty() && !next.is_empty()))
        .map(|(line, next)| {
            (line, next, Seam::new(line.chars().count(), ends_sentence(line), next))
        })
        .collect();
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
    if full.len() * 4 < open.len() * 3 || full.len() * 5 < pairs.len() * 2 {
        return None;
    }
    let capitals = full
        .iter()
        .filter(|(_, next, _)| next.trim_start().starts_with(char::is_uppercase))
        .count();
    let first_words = distinct(
        pairs.iter().flat_map(|pair| [pair.0, pair.1]).map(|line| line.split_whitespace().next()),
    );
    let pauses = full.iter().filter(|(line, ..)| line.ends_with([',', ';'])).count();
    let sparse = full
        .iter()
        .filter(|(line, ..)| line.split_whitespace().count() < 3 && !line.contains(is_unspaced))
        .count();
    let shaped = capitals * 5 <= full.len() * 3
        && pauses * 3 <= full.len()
        && sparse * 2 < full.len()
        && first_words > 2;

    // Lines of equal length also come from tables and generators, so there must be a sign of
    // prose: sentences that end, or lines filled exactly as a program fills them.
    let stops = pairs
        .iter()
        .filter(|(line, next, _)| {
            [". ", "? ", "! ", "。"].iter().any(|stop| line.contains(stop)) || ends_sentence(next)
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
