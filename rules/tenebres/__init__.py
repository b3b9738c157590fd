"""Monde des Ténèbres: mortals, under the 2004 rules."""
