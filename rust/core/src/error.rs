//! The one error type. Each variant becomes one Python exception.

use std::any::Any;
use std::fmt::Display;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong. Messages name the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Data or an option that cannot be used.
    #[error("{0}")]
    Input(String),
    /// Input that leaves nothing to count.
    #[error("{0}")]
    Empty(String),
    /// Input past a stated limit.
    #[error("{0}")]
    Limit(String),
    #[error("{0}")]
    UnknownWord(String),
    /// A saved file that is damaged, cut short, too new, or changed since it was opened.
    #[error("{0}")]
    Damaged(String),
    #[error("{action}: {source}")]
    Io { action: String, source: io::Error },
    #[error("interrupted")]
    Interrupted,
    /// A caught panic.
    #[error("internal error (please report it): {0}")]
    Internal(String),
}

impl Error {
    /// For `map_err`: an I/O error that reads "cannot `verb` `object`: cause".
    pub fn io(verb: &'static str, object: impl Display) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { action: format!("cannot {verb} {object}"), source }
    }

    /// For a word that was asked about and that the text does not have.
    pub fn absent(word: &str) -> Self {
        Self::UnknownWord(format!("the word {word:?} does not occur in the corpus"))
    }

    fn from_panic(panic: Box<dyn Any + Send>) -> Self {
        let panic = match panic.downcast::<Self>() {
            Ok(error) => return *error,
            Err(panic) => panic,
        };
        let text = panic.downcast_ref::<&str>().copied();
        let text = text.or(panic.downcast_ref::<String>().map(String::as_str));
        Self::Internal(text.unwrap_or("panic").to_owned())
    }
}

/// Runs `work`, turning a panic into an error.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(Error::from_panic(panic)))
}

/// Returns an error with a formatted message unless the condition holds:
/// `ensure!(size > 0, Input, "size must be positive, not {size}")`.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $variant:ident, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::Error::$variant(format!($($message)+))),
        }
    };
}
