//! Measures between rows of a space: pair scoring, search and explanation.
