//! A long file may be wrapped in some parts and not in others, as when files were joined.

use std::ops::Range;

use super::Wrapping;
use crate::read::Layout;

/// How much text at either end of a stretch is tested for wrapping that begins there.
const PROBE: usize = 1 << 12;
/// How many overlong lines make a part that is not wrapped.
const FEWEST_LONG: usize = 5;

/// A stretch of whole lines as up to three parts, each with its wrapping, given the wrapping that is
/// expected. That `has_held` up to the stretch, or else was found elsewhere. Parts may be empty.
pub fn parts(
    text: &str,
    expected: Option<Wrapping>,
    has_held: bool,
    layout: Layout,
) -> [(&str, Option<Wrapping>); 3] {
    let whole = |wrapping| [(text, wrapping), ("", None), ("", None)];
    let of = |part: &str| {
        if part.len() < PROBE { None } else { Wrapping::of(part, layout) }
    };
    let probed = || {
        let head = (PROBE..text.len()).find_map(|end| text.get(..end))?;
        let tail = (0..=text.len() - PROBE).rev().find_map(|start| text.get(start..))?;
        of(tail).or_else(|| of(head))
    };
    let Some(width) = expected.or_else(probed).and_then(|wrapping| wrapping.width) else {
        return whole(expected);
    };
    let Some(Range { start, end }) = unwrapped_span(text, width) else {
        // A book's lines are not all measured alike, so only a clear change of width counts.
        let differs = |now: &Wrapping| now.width.is_some_and(|now| now.abs_diff(width) * 4 > width);
        let now = (has_held || expected.is_none()).then(|| of(text)).flatten();
        return whole(now.filter(|now| expected.is_none() || differs(now)).or(expected));
    };
    let (head, tail) = (&text[..start], &text[end..]);
    // A part that is too short to be tested goes with the greater part of the stretch.
    let usual = expected.filter(|_| (end - start) * 2 < text.len());
    let of_side = |part: &str| if part.len() < PROBE { usual } else { of(part) };
    let head_wrapping = expected.filter(|_| has_held).or_else(|| of_side(head));
    // Lines that are too long for one width may be wrapped at another.
    let middle = &text[start..end];
    let wider = of(middle).filter(|found| found.width.is_some_and(|other| other * 4 > width * 5));
    [(head, head_wrapping), (middle, wider), (tail, wider.or_else(|| of_side(tail)))]
}

/// From the first line that is far longer than `width` to the last, if they hold half of that.
fn unwrapped_span(text: &str, width: usize) -> Option<Range<usize>> {
    let (mut span, mut count, mut bytes, mut start) = (None::<Range<usize>>, 0, 0, 0);
    let longest = width * 3 / 2;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1) {
        if end - start > longest && text[start..end].trim_end().chars().count() > longest {
            span = Some(span.map_or(start, |span| span.start)..end);
            (count, bytes) = (count + 1, bytes + end - start);
        }
        start = end;
    }
    span.filter(|span| count >= FEWEST_LONG && bytes * 2 >= span.len())
}
