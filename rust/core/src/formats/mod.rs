//! Other tools' file formats, in and out. A name that ends in `.gz`, `.bz2`, `.xz` or `.zst` means
//! compression, both ways.

mod cooccur;
mod entries;
mod output;
mod triples;
mod vectors;

pub use cooccur::{read_cooccur, write_cooccur};
pub use entries::{Amounts, Entries};
pub use triples::{read_triples, write_count_triples, write_space_triples};
pub use vectors::{Layout, ReadOptions, read_vectors, write_vectors};
