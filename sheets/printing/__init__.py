"""PDF sheets. Only the views need Django."""
