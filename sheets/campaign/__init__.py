"""What a table keeps outside the rules: its pages, its séances and its links to the room."""
