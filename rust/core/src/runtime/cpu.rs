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
    let mut bits = 0;
    for (place, &item) in items.iter().enumerate() {
        bits |= u64::from(test(item)) << place;
    }
    bits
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
