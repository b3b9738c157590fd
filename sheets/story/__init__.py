"""The story so far: séances, their summaries and « Précédemment… »."""
