"""One module per suite. Each has a `run(args)` that prints Markdown."""
