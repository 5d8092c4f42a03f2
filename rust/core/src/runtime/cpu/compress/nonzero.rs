//! Parting the numbers that are not 0 from those that are.

use bytemuck::Pod;

use super::Room;
#[cfg(target_arch = "x86_64")]
use super::{LANE_NUMBERS, write_first};
use crate::runtime::cpu::{LANES, prefetch, top_bits, vectorized};

/// Appends the place and the value of each item that is not 0 in these `groups`, and sets it to 0.
///
/// Items of four bytes must be whole numbers, since AVX-512 tests their bits.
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

/// The loop of [`take_nonzero`], for any CPU.
///
/// Like [`gather_nonzero`], `gather` must write at least as many items as it returns.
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
                while range.len() >= LANES {
                    let load = |all: &[u32]| {
                        bytemuck::cast(
                            *all[range.start..].first_chunk::<LANES>().expect("in range"),
                        )
                    };
                    let (own, labels) = (load(values), load(labels));
                    let nonzero = simd._mm512_test_epi32_mask(own, without_sign);
                    for (all, out) in [(own, &mut *values), (labels, &mut *kept_labels)] {
                        let packed = simd._mm512_maskz_compress_epi32(nonzero, all);
                        *out[kept..].first_chunk_mut::<LANES>().expect("in range") =
                            bytemuck::cast(packed);
                    }
                    (kept, range.start) =
                        (kept + nonzero.count_ones() as usize, range.start + LANES);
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

    #[test]
    fn only_zeros_of_either_sign_are_dropped() {
        let kinds = [0.0, 1.5, -0.0, -2.0, f32::from_bits(1), 0.0, 0.0];
        let all = Vec::from_iter(kinds.into_iter().cycle().take(60));
        let labels = Vec::from_iter(100..160);
        for end in 3..=all.len() {
            let (mut values, mut kept_labels) = (all.clone(), vec![0; all.len()]);
            let kept = keep_nonzero(&mut values, &labels, &mut kept_labels, 3..end, 1);
            let nonzero = (3..end).filter(|&place| all[place] != 0.0);
            let expected: (Vec<_>, Vec<_>) = nonzero.map(|at| (labels[at], all[at])).unzip();
            assert_eq!((kept_labels[1..kept].to_vec(), values[1..kept].to_vec()), expected);
            assert_eq!(values[end..], all[end..]);
        }
    }
}
