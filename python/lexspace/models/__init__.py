"""Models that are built on the stages, and `Model`, which holds the stages of one text."""
