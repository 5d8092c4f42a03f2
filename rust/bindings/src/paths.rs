//! What the core makes of a file's name, so that folders and archives are read alike.

use std::path::PathBuf;

use lexspace::read;
use pyo3::prelude::*;

#[pyfunction]
pub fn is_archive(path: PathBuf) -> bool {
    read::is_archive(&path)
}

#[pyfunction]
pub fn is_visible(name: PathBuf) -> bool {
    read::is_visible(&name.to_string_lossy())
}
