"""Reading characters from text, as people lay them out. Each game gives its `Vocabulary`."""
