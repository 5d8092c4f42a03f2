"""The first stage: from files to a `Corpus`, and what can be asked of the text itself."""
