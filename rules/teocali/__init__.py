"""Teocali: Aspects that are both ratings and trackers, and pools of d6."""
