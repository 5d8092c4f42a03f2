//! Dense vectors: the embedding, and the SVD and skip-gram training that make one.
