//! What every stage runs on: threads, interruption, the memory budget and the CPU's features.

mod budget;
mod buffer;
mod chunks;
pub mod cpu;
mod job;
mod memory;
mod parallel;

pub use budget::{Access, Budget};
pub use buffer::{Buffer, copy_of};
pub use chunks::{chunks, chunks_by_cost, lengths_to_starts};
pub use job::{Job, Progress, Resources};
