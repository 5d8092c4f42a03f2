//! Listing the places of set bits, or of the items that pass a test.

use std::mem::MaybeUninit;

#[cfg(target_arch = "x86_64")]
use super::write_first;
#[cfg(target_arch = "x86_64")]
use crate::runtime::cpu::{LANES, byte_mask};
use crate::runtime::cpu::{bit_mask, vectorized};

/// Replaces the contents of `places` with the place of each item that passes `test`.
#[inline]
pub fn list_matches<T: Copy>(items: &[T], test: impl Fn(T) -> bool + Copy, places: &mut Vec<u32>) {
    let (blocks, rest) = items.as_chunks();
    list_in_blocks(blocks, test, places);
    let rest = (64 * blocks.len() as u32..).zip(rest);
    places.extend(rest.filter(|(_, item)| test(**item)).map(|(place, _)| place));
}

#[inline(always)]
fn list_in_blocks<T: Copy>(
    blocks: &[[T; 64]],
    test: impl Fn(T) -> bool + Copy,
    places: &mut Vec<u32>,
) {
    #[cfg(target_arch = "x86_64")]
    if can_compress_bytes() {
        #[target_feature(enable = "avx512vbmi2,avx512vl,popcnt")]
        fn list<T: Copy>(
            blocks: &[[T; 64]],
            test: impl Fn(T) -> bool + Copy,
            places: &mut Vec<u32>,
        ) {
            let flags = |index: usize| bytemuck::cast(byte_mask(&blocks[index], test));
            let mask = |index| std::arch::x86_64::_mm512_movepi8_mask(flags(index));
            list_by_compressing(blocks.len(), mask, places);
        }
        // SAFETY: the CPU has these features.
        return unsafe { list(blocks, test, places) };
    }
    list_set_bits(
        blocks.len(),
        #[inline(always)]
        |index| bit_mask(&blocks[index], test),
        places,
    );
}

#[cfg(target_arch = "x86_64")]
fn can_compress_bytes() -> bool {
    is_x86_feature_detected!("avx512vbmi2") && pulp::x86::V4::is_available()
}

/// Replaces the contents of `places` with the place of each set bit in `mask(0)`, `mask(1)` and so
/// on, for `count` masks.
#[inline(never)]
pub fn list_set_bits(count: usize, mask: impl Fn(usize) -> u64, places: &mut Vec<u32>) {
    #[cfg(target_arch = "x86_64")]
    if can_compress_bytes() {
        // SAFETY: the CPU has these features.
        return unsafe { list_by_compressing(count, mask, places) };
    }
    vectorized(
        #[inline(always)]
        || list_with(count, mask, places, spread_by_table),
    );
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vbmi2,avx512vl,popcnt")]
fn list_by_compressing(count: usize, mask: impl Fn(usize) -> u64, places: &mut Vec<u32>) {
    use std::arch::x86_64::*;
    let all = bytemuck::cast(std::array::from_fn::<_, 64, _>(|place| place as u8));
    list_with(count, mask, places, |bits, first, room| {
        let quarters: [__m128i; 4] = bytemuck::cast(_mm512_maskz_compress_epi8(bits, all));
        for (index, room) in room.as_chunks_mut().0.iter_mut().enumerate() {
            let places = _mm512_cvtepu8_epi32(quarters[index]);
            write_first::<LANES, _>(
                room,
                bytemuck::cast(_mm512_add_epi32(places, _mm512_set1_epi32(first as i32))),
            );
            if bits.count_ones() as usize <= LANES * (index + 1) {
                break;
            }
        }
    });
}

/// Writes `first` plus the place of each set bit to the front of `room`, a byte's bits at a time.
#[inline(always)]
fn spread_by_table(bits: u64, first: u32, room: &mut [MaybeUninit<u32>; 64]) {
    static IN_BYTE: [[u32; 8]; 256] = {
        let (mut table, mut byte) = ([[0; 8]; 256], 0_usize);
        while byte < 256 {
            let (mut rest, mut index) = (byte, 0);
            while rest != 0 {
                table[byte][index] = rest.trailing_zeros();
                (rest, index) = (rest & (rest - 1), index + 1);
            }
            byte += 1;
        }
        table
    };
    if bits == 0 {
        return;
    }
    let mut written = 0;
    for index in 0..8 {
        let byte = (bits >> (8 * index)) as u8;
        let (places, room) = (&IN_BYTE[usize::from(byte)], &mut room[written..][..8]);
        for place in 0..8 {
            room[place].write(first + 8 * index + places[place]);
        }
        written += byte.count_ones() as usize;
    }
}

/// The loop of [`list_set_bits`], for any CPU.
///
/// Like [`spread_by_table`], `spread` must write a place for each set bit, and may write more.
#[inline(always)]
fn list_with(
    count: usize,
    mask: impl Fn(usize) -> u64,
    places: &mut Vec<u32>,
    spread: impl Fn(u64, u32, &mut [MaybeUninit<u32>; 64]),
) {
    places.clear();
    for batch in crate::runtime::chunks(0..count, 256) {
        places.reserve(64 * batch.len());
        let (room, mut listed) = (places.spare_capacity_mut(), 0);
        for index in batch {
            let bits = mask(index);
            spread(
                bits,
                64 * index as u32,
                room[listed..].first_chunk_mut().expect("there is room"),
            );
            listed += bits.count_ones() as usize;
        }
        // SAFETY: `spread` has written this many places after the end.
        unsafe { places.set_len(places.len() + listed) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::cpu::set_bits;

    #[test]
    fn any_cpu_lists_the_same_bits() {
        let random = |index: u64| index.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let masks = (0..300).flat_map(|index| {
            let [one, other] = [random(index), random(index * index)];
            [one, one & other, one | other, u64::MAX >> (index % 64), 1 << (index % 64), 0]
        });
        let masks = Vec::from_iter(masks);
        let bits = |(first, &mask): (u32, _)| set_bits(mask).map(move |bit| first + bit as u32);
        let expected = Vec::from_iter((0_u32..).step_by(64).zip(&masks).flat_map(bits));
        let (mut own, mut portable) = (vec![7], vec![7]);
        list_set_bits(masks.len(), |index| masks[index], &mut own);
        list_with(masks.len(), |index| masks[index], &mut portable, spread_by_table);
        assert_eq!([own, portable], [expected.clone(), expected]);
    }

    #[test]
    fn matches_are_listed_in_whole_blocks_and_after_them() {
        let mut places = Vec::new();
        for count in [20_000, 0, 1, 63, 64, 65, 200] {
            let items = Vec::from_iter(0..count);
            list_matches(&items, |item| item % 3 == 0, &mut places);
            assert_eq!(places, Vec::from_iter((0..count).step_by(3)));
        }
    }
}
