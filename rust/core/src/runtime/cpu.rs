//! CPU features, chosen at run time so that one wheel runs everywhere.

use std::mem::MaybeUninit;

use bytemuck::Pod;

/// How many 32-bit numbers the widest vector holds.
pub const LANES: usize = 16;

/// Runs `kernel` compiled for the widest vector instructions that this CPU has.
///
/// Only inlined code benefits: mark the closure and all that it calls `#[inline(always)]`.
#[inline(always)]
pub fn vectorized<R>(kernel: impl FnOnce() -> R) -> R {
    pulp::Arch::new().dispatch(kernel)
}

/// Asks for `items[index]` to be brought into the cache. Any index is allowed.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 CPU has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}

/// A sum in a fixed order that vectorises.
#[inline(always)]
pub fn lane_sum(values: &[f64]) -> f64 {
    let (groups, rest) = values.as_chunks::<16>();
    let mut lanes = [0.0; 16];
    for group in groups {
        for (lane, value) in lanes.iter_mut().zip(group) {
            *lane += value;
        }
    }
    lanes.iter().chain(rest).sum()
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// One bit for each of 64 items, set where `test` holds. Compiles to vector comparisons.
#[inline(always)]
pub fn bit_mask<T: Copy>(items: &[T; 64], test: impl Fn(T) -> bool) -> u64 {
    let mut flags = [0_u8; 64];
    // Not `zip`: a build that fails to inline it forgets the length and keeps the loop.
    for index in 0..64 {
        flags[index] = if test(items[index]) { 0xFF } else { 0 };
    }
    let mut bits = 0;
    for (index, &group) in flags.as_chunks().0.iter().enumerate() {
        bits |= u64::from(top_bits(group)) << (16 * index);
    }
    bits
}

/// The highest bit of each byte. Compilers take ten instructions for what x86 does in one.
#[inline(always)]
fn top_bits(bytes: [u8; 16]) -> u16 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE2.
    return unsafe { std::arch::x86_64::_mm_movemask_epi8(bytemuck::cast(bytes)) as u16 };
    #[cfg(not(target_arch = "x86_64"))]
    (0..16).fold(0, |bits, place| bits | u16::from(bytes[place] >> 7) << place)
}

/// Appends `base` plus the position of each set bit.
///
/// Writes `GROUP` at a time and then forgets the excess, since a loop of the exact length would be
/// mispredicted on nearly every call.
#[inline(always)]
pub fn push_set_bits<const GROUP: usize>(mut bits: u64, base: usize, positions: &mut Vec<u32>) {
    let count = bits.count_ones() as usize;
    positions.reserve(64 + GROUP);
    for (index, group) in
        positions.spare_capacity_mut().as_chunks_mut::<GROUP>().0.iter_mut().enumerate()
    {
        for position in group {
            position.write(base as u32 + bits.trailing_zeros());
            bits &= bits.wrapping_sub(1);
        }
        if (index + 1) * GROUP >= count {
            break;
        }
    }
    // SAFETY: there was room for 64 in whole groups, so the loop wrote at least `count`.
    unsafe { positions.set_len(positions.len() + count) };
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
                let lanes = bytemuck::cast(std::array::from_fn::<_, LANES, _>(|lane| lane as u32));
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
                        write_all(
                            places,
                            bytemuck::cast(simd._mm512_maskz_compress_epi32(nonzero, all)),
                        );
                        write_all(
                            values,
                            bytemuck::cast(simd._mm512_maskz_compress_epi32(nonzero, own)),
                        );
                        nonzero.count_ones() as usize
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
fn write_all<T: Copy>(room: &mut Room<T>, items: [T; LANES]) {
    for lane in 0..LANES {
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
    // Four at a time, as in `push_set_bits`.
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
///
/// No compiler finds the AVX-512 instruction for this.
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
