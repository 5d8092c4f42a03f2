"""The third stage: a `Space` of weighted rows, with its scores, searches and explanations."""
