"""The second stage: from a corpus to `Counts` of each word's contexts."""
