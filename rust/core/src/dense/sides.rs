//! The tokens on each side of an occurrence.

use std::ops::Range;

/// The tokens before `span` and those after it, nearest first, as far as its unit goes.
/// Unit `i` is `tokens[bounds[i]..bounds[i + 1]]`.
pub fn sides<'a>(
    tokens: &'a [u32],
    bounds: &[u64],
    span: Range<usize>,
) -> [impl Iterator<Item = u32> + use<'a>; 2] {
    let next = bounds.partition_point(|&bound| bound as usize <= span.start);
    let (start, end) = (bounds[next - 1] as usize, bounds[next] as usize);
    let outwards = |side: &'a [u32], backwards: bool| {
        (0..side.len()).map(move |step| side[if backwards { side.len() - 1 - step } else { step }])
    };
    [outwards(&tokens[start..span.start], true), outwards(&tokens[span.end.min(end)..end], false)]
}
