"""A game written as data: its blocks, and its file. `rules.blocks` plays them."""
