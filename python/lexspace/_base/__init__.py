"""What every stage builds on: options, saved files, vocabularies and result tables."""
