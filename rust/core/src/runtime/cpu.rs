//! CPU features, chosen at run time so that one wheel runs everywhere.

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
