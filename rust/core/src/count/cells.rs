//! The values of a count matrix, in the narrowest type that holds them.

use std::ops::Range;

use bytemuck::Pod;

use crate::Result;
use crate::runtime::{Access, Buffer, Job, chunks};
use crate::storage::{Array, Record, Store};

/// Counted cells are whole numbers over one denominator. Only a caller's own can be floats.
#[derive(Clone)]
pub enum Cells {
    U32(Array<u32>),
    U64(Array<u64>),
    /// The low and then the high half of each cell.
    U128(Array<u64>),
    F64(Array<f64>),
}

impl Cells {
    pub fn count(&self) -> usize {
        match self {
            Self::U32(cells) => cells.len(),
            Self::U64(cells) => cells.len(),
            Self::U128(halves) => halves.len() / 2,
            Self::F64(cells) => cells.len(),
        }
    }

    /// The largest cell, unless they are floats.
    pub(super) fn largest(&self, job: &Job) -> Result<Option<u128>> {
        fn largest<T: Total + Ord + Into<u128>>(cells: &Cells, job: &Job) -> Result<Option<u128>> {
            let tops =
                job.map_with(chunks(0..cells.count(), 1 << 16), Vec::new, |read, span| {
                    cells.read(span, read).map(|()| read.iter().fold(T::zeroed(), |a, &b| a.max(b)))
                })?;
            Ok(Some(tops.into_iter().max().map_or(0, T::into)))
        }
        match self {
            Self::U32(_) => largest::<u32>(self, job),
            Self::U64(_) | Self::U128(_) => largest::<u128>(self, job),
            Self::F64(_) => Ok(None),
        }
    }

    /// The same cells in the narrowest type that holds them, whatever they were summed in.
    pub(super) fn narrowed(self, job: &Job) -> Result<Self> {
        fn convert<T: Total>(cells: &Cells, job: &Job) -> Result<Cells> {
            if size_of::<T>() == if matches!(cells, Cells::U64(_)) { 8 } else { 16 } {
                return Ok(cells.clone());
            }
            let mut values = job.buffer(Access::Sequential).expecting(cells.count());
            let read = |span| {
                let mut part = Vec::<T>::new();
                cells.read(span, &mut part).map(|()| part)
            };
            job.ordered(chunks(0..cells.count(), 1 << 16), read, |part| values.extend(&part))?;
            Ok(T::cells(values))
        }
        match self {
            Self::U32(_) | Self::F64(_) => Ok(self),
            _ => with_total!(self.largest(job)?.unwrap_or(0), T => convert::<T>(&self, job)),
        }
    }

    /// Replaces the contents of `out` with the cells in `span`, converted to `T`.
    #[inline(always)]
    pub fn read<T: Total>(&self, span: Range<usize>, out: &mut Vec<T>) -> Result<()> {
        // Plain loops over a slice vectorise wherever they are inlined, which `extend` does not.
        #[inline(always)]
        fn convert<S: Copy, T>(cells: &[S], out: &mut [T], each: impl Fn(S) -> T) {
            for (out, &cell) in out.iter_mut().zip(cells) {
                *out = each(cell);
            }
        }
        out.resize(span.len(), T::zeroed());
        match self {
            Self::U32(cells) => convert(cells.get(span)?, out, T::from),
            Self::U64(cells) => convert(cells.get(span)?, out, |cell| T::whole(cell.into())),
            Self::U128(halves) => {
                let cells = halves.get(2 * span.start..2 * span.end)?.as_chunks().0;
                convert(cells, out, |[low, high]| {
                    T::whole(u128::from(high) << 64 | u128::from(low))
                });
            }
            Self::F64(cells) => convert(cells.get(span)?, out, T::float),
        }
        Ok(())
    }
}

impl Store for Cells {
    fn store(&self) -> Record {
        match self {
            Self::U32(cells) => Record::default().with_array("values", cells),
            Self::U64(cells) => Record::default().with_array("values", cells),
            Self::U128(halves) => Record::default().with_array("wide_values", halves),
            Self::F64(cells) => Record::default().with_array("values", cells),
        }
    }

    fn restore(record: &Record) -> Result<Self> {
        (record.array("values").map(Self::U32))
            .or_else(|_| record.array("values").map(Self::U64))
            .or_else(|_| record.array("wide_values").map(Self::U128))
            .or_else(|_| record.array("values").map(Self::F64))
    }
}

/// A type that counts are summed in. The caller has made sure that they fit.
pub trait Total: Pod + PartialEq + std::ops::Add<Output = Self> + From<u32> + Send + Sync {
    fn whole(value: u128) -> Self;
    fn float(value: f64) -> Self;
    fn cells(values: Buffer<Self>) -> Cells;
}

macro_rules! totals {
    ($($type:ty => $variant:ident),*) => {$(
        impl Total for $type {
            #[inline(always)]
            fn whole(value: u128) -> Self {
                value as Self
            }

            #[inline(always)]
            fn float(value: f64) -> Self {
                value as Self
            }

            fn cells(values: Buffer<Self>) -> Cells {
                Cells::$variant(Array::from_wider(values))
            }
        }
    )*};
}
totals!(u32 => U32, u64 => U64, u128 => U128, f64 => F64);

/// Evaluates `$work` with `$total` as the narrowest whole [`Total`] that holds `$largest`.
macro_rules! with_total {
    ($largest:expr, $total:ident => $work:expr) => {
        match $largest {
            largest if largest <= u128::from(u32::MAX) => {
                type $total = u32;
                $work
            }
            largest if largest <= u128::from(u64::MAX) => {
                type $total = u64;
                $work
            }
            _ => {
                type $total = u128;
                $work
            }
        }
    };
}
pub(super) use with_total;

/// The float nearest to a fraction. Dividing two floats would round up to three times.
pub fn nearest(numerator: u128, denominator: u128) -> f64 {
    if (numerator | denominator) >> 53 == 0 || numerator == 0 {
        return numerator as u64 as f64 / denominator as f64;
    }
    // Long division to more bits than a float holds, with the last bit set for any remainder.
    let (mut quotient, mut remainder, mut scale) =
        (numerator / denominator, numerator % denominator, 1.0);
    while quotient >> 64 == 0 {
        remainder <<= 32;
        quotient = (quotient << 32) | (remainder / denominator);
        remainder %= denominator;
        scale *= (1_u64 << 32) as f64;
    }
    (quotient | u128::from(remainder != 0)) as f64 / scale
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn fractions_are_rounded_once() {
        let large = 3_u128.pow(45);
        for (numerator, denominator) in [(1, 3), (2, 7), (1, 49), (1_000_003, 59)] {
            assert_eq!(
                nearest(numerator * large, denominator * large),
                numerator as f64 / denominator as f64
            );
        }
        // Just above a tie, which must round up although the tie itself rounds down.
        let tie = (1 << 53) + 1;
        assert_eq!(nearest(tie * large + 1, large), (tie + 1) as f64);
        assert_eq!(nearest(tie * large, large), (tie - 1) as f64);
    }
}
