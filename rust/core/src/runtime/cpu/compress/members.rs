//! Finding which of some numbers are in a set that is held as bits.

#[cfg(target_arch = "x86_64")]
use super::LANE_NUMBERS;
use crate::runtime::cpu::{LANES, vectorized};

/// Writes the place of each of `numbers` whose bit in `set` is 1, and returns how many there are.
///
/// The numbers ascend, and `places` has room for all. So that the caller can prefetch, `before` is
/// told the place of every [`LANES`]th number before it is read.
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

/// The loop of [`list_members`], for any CPU. `write` does for a group what [`write_members`] does.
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

/// [`list_members`] for numbers whose places begin at `first`.
///
/// Every place is written, and the next overwrites it unless its number is a member.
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

#[cfg(test)]
mod tests {
    use super::*;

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
    #[should_panic]
    fn a_number_just_past_the_set_is_not_read() {
        let (mut numbers, words) = ([0; LANES], [0; 41]);
        numbers[LANES - 1] = 32 * 40;
        list_members(&numbers, &words[..40], &mut [0; LANES], |_| ());
    }
}
