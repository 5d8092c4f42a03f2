//! Dense vectors: making them, by SVD or by training, and querying them.

mod embedding;
mod search;
mod similarity;
pub mod svd;
mod table;

pub use embedding::Embedding;
pub use search::{Found, Query, Search};
pub use similarity::Metric;
