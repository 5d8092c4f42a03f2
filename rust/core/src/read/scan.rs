//! Cutting text into chunks, 64 bytes at a time and without branching on the text.
//!
//! A chunk is a line end or a run of bytes that holds whole tokens. Cuts are made only where the
//! Unicode rules always break, so that the segmenter can work on each chunk alone.

use super::batch::Spans;
use crate::runtime::cpu::{bit_mask, push_set_bits, vectorized};

/// Finds the chunks of `text`, which must begin with a space and gets padded with more.
///
/// With `punctuation`, ASCII punctuation that cannot be part of a word is a chunk of its own.
/// That makes nearly every chunk one token, so that few distinct chunks need the segmenter.
pub fn chunks(text: &mut Vec<u8>, punctuation: bool, spans: &mut Spans) {
    text.resize(text.len().next_multiple_of(64) + 64, b' ');
    spans.starts.clear();
    spans.ends.clear();
    vectorized(
        #[inline(always)]
        || {
            let blocks = text.as_chunks::<64>().0;
            let (mut word_before, mut single_before) = (0, 0);
            for (index, block) in blocks.iter().enumerate() {
                let before = if index == 0 { b' ' } else { blocks[index - 1][63] };
                let after = blocks.get(index + 1).map_or(b' ', |next| next[0]);
                let (word, single) = classify(block, before, after, punctuation);
                let continued = word << 1 | word_before;
                push_set_bits::<16>(word & !continued | single, index * 64, &mut spans.starts);
                push_set_bits::<16>(
                    !word & continued | single << 1 | single_before,
                    index * 64,
                    &mut spans.ends,
                );
                (word_before, single_before) = (word >> 63, single >> 63);
            }
        },
    );
}

/// The bytes that join up into chunks, and those that are chunks on their own.
#[inline(always)]
fn classify(block: &[u8; 64], before: u8, after: u8, punctuation: bool) -> (u64, u64) {
    // For a test: the bytes that pass it, those that follow one, and those that precede one.
    macro_rules! masks {
        ($test:expr) => {{
            let own = bit_mask(block, $test);
            (own, own << 1 | u64::from($test(before)), own >> 1 | u64::from($test(after)) << 63)
        }};
    }
    let (feed, _, before_feed) = masks!(|byte| byte == b'\n');
    let line_end = feed | bit_mask(block, |byte| byte == b'\r') & !before_feed;
    let visible = bit_mask(block, |byte| byte > b' ');
    if !punctuation {
        return (visible, line_end);
    }
    let (letter, after_letter, before_letter) = masks!(|byte: u8| {
        ((byte | 0x20).wrapping_sub(b'a') < 26)
            | (byte.wrapping_sub(b'0') < 10)
            | (byte == b'_')
            | (byte >= 0x80)
    });
    let (_, after_other, before_other) = masks!(|byte| byte >= 0x80);
    let quote = bit_mask(block, |byte| (byte == b'\'') | (byte == b'"'));
    let medial = quote | bit_mask(block, |byte| (byte | 2 == b'.') | (byte | 1 == b';'));
    // What follows may be a combining mark, and a quote after a Hebrew letter belongs to it.
    let word = letter
        | medial & after_letter & before_letter
        | visible & before_other
        | quote & after_other;
    (word, visible & !word | line_end)
}
