//! Cutting text into chunks, 64 bytes at a time and without branching on the text.
//!
//! A chunk is a line end or a run of bytes that holds whole tokens. Cuts are made only where the
//! rule for words always cuts, so that it can work on each chunk alone.

use super::batch::Spans;
use crate::runtime::cpu::{bit_mask, list_set_bits, vectorized};

/// Finds the chunks of `text`, which must begin with a space and gets padded with more.
///
/// With `punctuation`, the commonest marks around a plain word are chunks of their own. That makes
/// nearly every chunk one token, so that there are few distinct chunks to cut.
pub fn chunks(text: &mut Vec<u8>, punctuation: bool, spans: &mut Spans) {
    text.resize(text.len().next_multiple_of(64) + 64, b' ');
    let blocks = text.as_chunks::<64>().0;
    let (mut starts, mut ends) = (vec![0; blocks.len()], vec![0; blocks.len()]);
    vectorized(
        #[inline(always)]
        || {
            let (mut word_before, mut single_before, mut mixed) = (0, 0, false);
            for (index, block) in blocks.iter().enumerate() {
                let before = if index == 0 { b' ' } else { blocks[index - 1][63] };
                let after = blocks.get(index + 1).map_or(b' ', |next| next[0]);
                let (word, single) = classify(block, before, after, punctuation, &mut mixed);
                let continued = word << 1 | word_before;
                starts[index] = word & !continued | single;
                ends[index] = !word & continued | single << 1 | single_before;
                (word_before, single_before) = (word >> 63, single >> 63);
            }
        },
    );
    for (masks, places) in [(starts, &mut spans.starts), (ends, &mut spans.ends)] {
        list_set_bits(masks.len(), |index| masks[index], places);
    }
}

/// The bytes that join up into chunks, and those that are chunks on their own.
///
/// `mixed` carries over whether the chunk so far has more than letters and digits.
#[inline(always)]
fn classify(
    block: &[u8; 64],
    before: u8,
    after: u8,
    punctuation: bool,
    mixed: &mut bool,
) -> (u64, u64) {
    // For a test: the bytes that pass it, those that follow one, and those that precede one.
    macro_rules! masks {
        ($test:expr) => {{
            let own = bit_mask(block, $test);
            (own, own << 1 | u64::from($test(before)), own >> 1 | u64::from($test(after)) << 63)
        }};
    }
    let (feed, _, before_feed) = masks!(|byte| byte == b'\n');
    let line_end = feed | bit_mask(block, |byte| byte == b'\r') & !before_feed;
    let (space, after_space, before_space) = masks!(|byte| byte <= b' ');
    if !punctuation {
        return (!space, line_end);
    }
    let (letter, _, before_letter) = masks!(|byte: u8| {
        ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10)
    });
    // Punctuation and spaces beyond ASCII nearly all begin with C2, E2 or E3.
    let foreign = bit_mask(block, |byte| (byte >= 0x80) & (byte != 0xC2) & (byte | 1 != 0xE3));
    let opener =
        bit_mask(block, |byte| (byte == b'(') | (byte == b'"')) & after_space & before_letter;
    let closer = before_space
        & bit_mask(block, |byte| {
            (byte | 2 == b'.') | (byte | 1 == b';') | (byte == b')') | (byte == b'"')
        });
    // After other punctuation a closer may belong to an abbreviation, an address or an entity.
    // The carry of an addition runs from that punctuation to the next space, and clears the closer.
    let others = !(space | letter | foreign | opener | closer);
    let (sum, carry) = (!space).overflowing_add(others);
    let (sum, carried_on) = sum.overflowing_add(u64::from(*mixed));
    *mixed = carry | carried_on;
    let single = opener | closer & sum;
    (!space & !single, single | line_end)
}
