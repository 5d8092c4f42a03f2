"""The fourth stage: an `Embedding` of dense vectors, and the ways to make one."""
