//! Values that an immutable object works out on first use.

use std::sync::OnceLock;

use crate::Result;

/// The value in `cell`, made if need be.
///
/// Threads that race each make it. Waiting for another would hang a forked child and hide Ctrl-C.
#[inline(always)]
pub fn remember<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    #[cold]
    fn fill<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let value = make()?;
        Ok(cell.get_or_init(|| value))
    }
    cell.get().map_or_else(|| fill(cell, make), Ok)
}
