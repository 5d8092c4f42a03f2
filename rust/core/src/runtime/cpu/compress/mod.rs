//! Picking some items out of many without a branch on each.
//!
//! AVX-512 has an instruction for this, which no compiler finds. So each function here uses it where
//! it can, and has a portable form with the same result.

mod members;
mod nonzero;
mod places;

use std::mem::MaybeUninit;

pub use members::list_members;
pub use nonzero::{keep_nonzero, take_nonzero};
pub use places::{list_matches, list_set_bits};

use super::LANES;

#[cfg(target_arch = "x86_64")]
const LANE_NUMBERS: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Unwritten memory for a group's items.
type Room<T> = [MaybeUninit<T>; LANES];

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn write_first<const COUNT: usize, T: Copy>(room: &mut Room<T>, items: [T; LANES]) {
    for lane in 0..COUNT {
        room[lane].write(items[lane]);
    }
}
