//! CPU features, chosen at run time so that one wheel runs everywhere.

mod compress;

pub use compress::{keep_nonzero, list_matches, list_members, list_set_bits, take_nonzero};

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
    let flags = byte_mask(items, test);
    let mut bits = 0;
    for (index, &group) in flags.as_chunks().0.iter().enumerate() {
        bits |= u64::from(top_bits(group)) << (16 * index);
    }
    bits
}

/// A byte for each of 64 items, with all its bits set where `test` holds.
#[inline(always)]
fn byte_mask<T: Copy>(items: &[T; 64], test: impl Fn(T) -> bool) -> [u8; 64] {
    let mut flags = [0; 64];
    // Not `zip`: a build that fails to inline it forgets the length and keeps the loop.
    for index in 0..64 {
        flags[index] = if test(items[index]) { 0xFF } else { 0 };
    }
    flags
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
