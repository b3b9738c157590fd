"""Orpheus, as house-ruled by its French text. The FAQ wins; the body fills its silences."""
