//! Distributional semantics: count words' contexts, weight them, and score similarity and
//! lexical entailment.
//!
//! Each module is one stage and uses only the stages before it:
//! [`runtime`], [`storage`], [`words`], [`space`], [`measure`], [`dense`].

pub mod dense;
pub mod error;
pub mod measure;
pub mod runtime;
pub mod space;
pub mod storage;
pub mod words;

pub use error::{Error, Result};
