"""Who is seated, and who may read what."""
