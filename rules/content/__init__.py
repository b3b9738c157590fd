"""Catalogue entries as people write and read them: form fields, spreadsheet cells, phrases."""
