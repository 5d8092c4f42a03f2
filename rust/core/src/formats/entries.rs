//! The cells of a matrix, as a file lists them.

use crate::{Result, ensure};

/// Cells in any order. Repeated cells are to be added up.
#[derive(Default)]
pub struct Entries {
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    pub values: Amounts,
}

/// Counts stay exact integers for as long as every one is whole.
pub enum Amounts {
    Whole(Vec<u64>),
    Fractional(Vec<f64>),
}

impl Default for Amounts {
    fn default() -> Self {
        Self::Whole(Vec::new())
    }
}

impl Amounts {
    pub(super) fn push_whole(&mut self, value: u64) {
        match self {
            Self::Whole(values) => values.push(value),
            Self::Fractional(values) => values.push(value as f64),
        }
    }

    pub(super) fn push(&mut self, value: f64) -> Result<()> {
        ensure!(value.is_finite() && value >= 0.0, Input, "a count cannot be {value}");
        match self {
            Self::Whole(values) if value < 2e15 && value as u64 as f64 == value => {
                values.push(value as u64);
            }
            Self::Whole(values) => {
                *self = Self::Fractional(
                    values.iter().map(|&whole| whole as f64).chain([value]).collect(),
                );
            }
            Self::Fractional(values) => values.push(value),
        }
        Ok(())
    }
}
