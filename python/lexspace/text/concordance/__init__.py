"""Finding a query in the text: its lines, and the words that go with it."""
