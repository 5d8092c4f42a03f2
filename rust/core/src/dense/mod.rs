//! Dense vectors: making them, by SVD, by training or by both, and querying them.

mod eigen;
pub mod embed;
mod embedding;
mod infer;
mod query;
mod search;
pub mod sgns;
mod sides;
mod similarity;
pub mod svd;
pub(crate) mod table;
pub(crate) mod vector;

pub use embedding::Embedding;
pub use query::Query;
pub use search::{Found, Search};
pub use similarity::Metric;
