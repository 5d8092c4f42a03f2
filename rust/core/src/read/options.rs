//! What a caller may say about how files are to be read.

use serde::{Deserialize, Serialize};

use super::format::Format;
use super::wrapping::Wrapping;
use super::{Document, Material};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// `None`: by each file's extension.
    pub format: Option<Format>,
    /// `None`: what each file declares, or else UTF-8.
    pub encoding: Option<String>,
    /// How to split the formats that hold running text.
    pub split: Material,
    pub document: Document,
    pub wrapped: Option<bool>,
    /// The column, key or element that holds a record's text.
    pub text: Option<String>,
    /// The metadata fields to keep, if not all.
    pub fields: Option<Vec<String>>,
    /// What the columns of a vertical file are.
    pub columns: Option<Vec<String>>,
    /// The part of the only file to read, if not all of it.
    pub piece: Option<Piece>,
}

/// Some of a file's bytes, with what was learnt from the file's beginning.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Piece {
    pub start: u64,
    pub end: u64,
    pub format: Format,
    pub wrapping: Option<Wrapping>,
}
