//! Picking some items out of many without a branch on each.
//!
//! AVX-512 has an instruction for this, which no compiler finds. So each function here uses it where
//! it can, and has a portable form with the same result.

use std::mem::MaybeUninit;

use bytemuck::Pod;

use super::{LANES, bit_mask, prefetch, top_bits, vectorized};

#[cfg(target_arch = "x86_64")]
const LANE_NUMBERS: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Lists the place of each item that passes `test`.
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
            let flags = |index: usize| bytemuck::cast(super::byte_mask(&blocks[index], test));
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

/// Lists the place of each set bit in `count` masks, which `mask` gives by their numbers.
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

/// [`list_set_bits`] with `spread` as [`spread_by_table`]: it writes at least a place for each bit.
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

/// Writes the place of each of `numbers` whose bit in `set` is 1, and returns how many there are.
///
/// The numbers ascend, and `places` has room for all. `before` is called with every [`LANES`]th place.
#[inline(always)]
pub fn list_members(
    numbers: &[u32],
    set: &[u32],
    places: &mut [u32],
    before: impl Fn(usize),
) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V4::try_new() {
        return cpu.vectorize(
            #[inline(always)]
            || {
                members_with(
                    numbers,
                    set,
                    places,
                    before,
                    #[inline(always)]
                    |group, first, places| compress_members(cpu, group, set, first, places),
                )
            },
        );
    }
    vectorized(
        #[inline(always)]
        || {
            members_with(
                numbers,
                set,
                places,
                before,
                #[inline(always)]
                |group, first, places| write_members(group, set, first, places),
            )
        },
    )
}

/// [`list_members`] with `write` as [`write_members`] for whole groups.
#[inline(always)]
fn members_with(
    numbers: &[u32],
    set: &[u32],
    places: &mut [u32],
    before: impl Fn(usize),
    write: impl Fn(&[u32; LANES], usize, &mut [u32; LANES]) -> usize,
) -> usize {
    let ((groups, rest), mut found) = (numbers.as_chunks(), 0);
    for (index, group) in groups.iter().enumerate() {
        before(index * LANES);
        found +=
            write(group, index * LANES, places[found..].first_chunk_mut().expect("there is room"));
    }
    before(groups.len() * LANES);
    found + write_members(rest, set, groups.len() * LANES, &mut places[found..])
}

/// [`list_members`] for numbers whose places begin at `first`. Each is written, and some are kept.
#[inline(always)]
fn write_members(numbers: &[u32], set: &[u32], first: usize, places: &mut [u32]) -> usize {
    let mut found = 0;
    for (place, &number) in (first as u32..).zip(numbers) {
        places[found] = place;
        found += (set[number as usize / 32] >> (number % 32) & 1) as usize;
    }
    found
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn compress_members(
    cpu: pulp::x86::V4,
    group: &[u32; LANES],
    set: &[u32],
    first: usize,
    places: &mut [u32; LANES],
) -> usize {
    use bytemuck::cast;
    let (simd, numbers) = (cpu.avx512f, cast(*group));
    let words = simd._mm512_srli_epi32::<5>(numbers);
    let lowest = simd._mm512_cvtsi512_si32(words);
    let apart = simd._mm512_sub_epi32(words, simd._mm512_set1_epi32(lowest));
    let are_close = simd._mm512_cmpge_epu32_mask(apart, simd._mm512_set1_epi32(32)) == 0;
    let words = match set.get(lowest as usize..).and_then(<[_]>::first_chunk::<32>) {
        // Close numbers have all their bits in two vectors, which is far quicker than a gather.
        Some(&near) if are_close => {
            let [low, high] = cast(near);
            simd._mm512_permutex2var_epi32(low, apart, high)
        }
        _ => {
            let end = simd._mm512_set1_epi32(set.len() as i32);
            assert!(simd._mm512_cmpge_epu32_mask(words, end) == 0, "each number has a bit");
            // SAFETY: every word is in `set`, and `cpu` shows that AVX-512 is there.
            unsafe { std::arch::x86_64::_mm512_i32gather_epi32::<4>(words, set.as_ptr().cast()) }
        }
    };
    let bits = simd._mm512_rorv_epi32(words, numbers);
    let members = simd._mm512_test_epi32_mask(bits, simd._mm512_set1_epi32(1));
    let all = simd._mm512_add_epi32(simd._mm512_set1_epi32(first as i32), cast(LANE_NUMBERS));
    *places = cast(simd._mm512_maskz_compress_epi32(members, all));
    members.count_ones() as usize
}

/// Appends the place and the value of each item that is not 0 in these `groups`, and sets it to 0.
#[inline(never)]
pub fn take_nonzero<T: Pod + PartialEq>(
    items: &mut [[T; LANES]],
    groups: &[u32],
    places: &mut Vec<u32>,
    values: &mut Vec<T>,
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V4::try_new().filter(|_| size_of::<T>() == size_of::<u32>()) {
        return cpu.vectorize(
            #[inline(always)]
            || {
                let simd = cpu.avx512f;
                let lanes = bytemuck::cast(LANE_NUMBERS);
                take_groups(
                    items,
                    groups,
                    places,
                    values,
                    #[inline(always)]
                    |group, first, places, values| {
                        let own = bytemuck::cast(*group);
                        let nonzero = simd._mm512_test_epi32_mask(own, own);
                        let all =
                            simd._mm512_add_epi32(simd._mm512_set1_epi32(first as i32), lanes);
                        let (all, own) = (
                            bytemuck::cast(simd._mm512_maskz_compress_epi32(nonzero, all)),
                            bytemuck::cast(simd._mm512_maskz_compress_epi32(nonzero, own)),
                        );
                        let count = nonzero.count_ones() as usize;
                        // Half a vector is usually enough, and seldom spans two cache lines.
                        if count <= LANES / 2 {
                            write_first::<{ LANES / 2 }, _>(places, all);
                            write_first::<{ LANES / 2 }, _>(values, own);
                        } else {
                            write_first::<LANES, _>(places, all);
                            write_first::<LANES, _>(values, own);
                        }
                        count
                    },
                );
            },
        );
    }
    vectorized(
        #[inline(always)]
        || take_groups(items, groups, places, values, gather_nonzero),
    );
}

/// Unwritten memory for a group's items.
type Room<T> = [MaybeUninit<T>; LANES];

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn write_first<const COUNT: usize, T: Copy>(room: &mut Room<T>, items: [T; LANES]) {
    for lane in 0..COUNT {
        room[lane].write(items[lane]);
    }
}

/// Copies a group's items that are not 0 to the front of `values`, and says how many there are.
#[inline(always)]
fn gather_nonzero<T: Pod + PartialEq>(
    group: &[T; LANES],
    first: u32,
    places: &mut Room<u32>,
    values: &mut Room<T>,
) -> usize {
    let mut flags = [0; LANES];
    for lane in 0..LANES {
        flags[lane] = if group[lane] == T::zeroed() { 0 } else { 0xFF };
    }
    let mut bits = top_bits(flags);
    let count = bits.count_ones() as usize;
    // Four at a time, since a loop of the exact length would be mispredicted on nearly every call.
    for slot in 0..LANES {
        let lane = bits.trailing_zeros() as usize % LANES;
        places[slot].write(first + lane as u32);
        values[slot].write(group[lane]);
        bits &= bits.wrapping_sub(1);
        if slot % 4 == 3 && bits == 0 {
            break;
        }
    }
    count
}

/// [`take_nonzero`] with `gather` as [`gather_nonzero`]: it writes as many items as it says.
#[inline(always)]
fn take_groups<T: Pod>(
    items: &mut [[T; LANES]],
    groups: &[u32],
    places: &mut Vec<u32>,
    values: &mut Vec<T>,
    gather: impl Fn(&[T; LANES], u32, &mut Room<u32>, &mut Room<T>) -> usize,
) {
    for batch in groups.chunks(256) {
        places.reserve(batch.len() * LANES);
        values.reserve(batch.len() * LANES);
        let (new_places, new_values) = (places.spare_capacity_mut(), values.spare_capacity_mut());
        let mut taken = 0;
        for &number in batch {
            let group = &mut items[number as usize];
            prefetch(new_places, taken + 8 * LANES);
            prefetch(new_values, taken + 8 * LANES);
            let places = new_places[taken..].first_chunk_mut().expect("there is room");
            let values = new_values[taken..].first_chunk_mut().expect("there is room");
            taken += gather(group, number * LANES as u32, places, values);
            *group = [T::zeroed(); LANES];
        }
        // SAFETY: `gather` has written this many items after the end of each.
        unsafe {
            places.set_len(places.len() + taken);
            values.set_len(values.len() + taken);
        }
    }
}

/// Moves the `values` in `range` that are not 0 down to the places from `kept` on, copies their
/// `labels` to the same places of `kept_labels`, and returns the next free place.
pub fn keep_nonzero(
    values: &mut [f32],
    labels: &[u32],
    kept_labels: &mut [u32],
    mut range: std::ops::Range<usize>,
    mut kept: usize,
) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V4::try_new() {
        cpu.vectorize(
            #[inline(always)]
            || {
                let (values, simd): (&mut [u32], _) =
                    (bytemuck::cast_slice_mut(values), cpu.avx512f);
                let without_sign = simd._mm512_set1_epi32(i32::MAX);
                while range.len() >= 16 {
                    let load = |all: &[u32]| {
                        bytemuck::cast(*all[range.start..].first_chunk::<16>().expect("in range"))
                    };
                    let (own, labels) = (load(values), load(labels));
                    let nonzero = simd._mm512_test_epi32_mask(own, without_sign);
                    for (all, out) in [(own, &mut *values), (labels, &mut *kept_labels)] {
                        let packed = simd._mm512_maskz_compress_epi32(nonzero, all);
                        *out[kept..].first_chunk_mut::<16>().expect("in range") =
                            bytemuck::cast(packed);
                    }
                    (kept, range.start) = (kept + nonzero.count_ones() as usize, range.start + 16);
                }
            },
        );
    }
    for place in range {
        let value = values[place];
        (kept_labels[kept], values[kept]) = (labels[place], value);
        kept += usize::from(value != 0.0);
    }
    kept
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
    fn any_cpu_finds_the_same_members() {
        let set = Vec::from_iter((0..400_u32).map(|index| index.wrapping_mul(0x9E37_79B9)));
        for step in 1..200 {
            let numbers = Vec::from_iter((step..32 * 400).step_by(step as usize));
            let is_member = |number: u32| set[number as usize / 32] & 1 << (number % 32) != 0;
            let all = 0..numbers.len() as u32;
            let expected = Vec::from_iter(all.filter(|&place| is_member(numbers[place as usize])));
            let mut places = vec![0; numbers.len()];
            let found = list_members(&numbers, &set, &mut places, |_| ());
            assert_eq!(places[..found], expected);
            let found = write_members(&numbers, &set, 0, &mut places);
            assert_eq!(places[..found], expected);
        }
    }

    #[test]
    fn any_cpu_takes_the_same_items() {
        for mask in (0..=u16::MAX).step_by(257).chain([1, 1 << 15]) {
            let group = std::array::from_fn(|lane| u32::from(mask >> lane & 1) * (7 + lane as u32));
            let lanes = Vec::from_iter(set_bits(mask.into()).map(|lane| lane as u32));
            let expected: (Vec<_>, Vec<_>) = lanes.iter().map(|lane| (16 + lane, 7 + lane)).unzip();
            for is_portable in [false, true] {
                let (mut items, mut places, mut values) = ([group; 2], Vec::new(), Vec::new());
                match is_portable {
                    true => take_groups(&mut items, &[1], &mut places, &mut values, gather_nonzero),
                    false => take_nonzero(&mut items, &[1], &mut places, &mut values),
                }
                assert_eq!(((places, values), items), (expected.clone(), [group, [0; LANES]]));
            }
        }
    }
}
