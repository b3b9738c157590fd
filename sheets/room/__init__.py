"""What the whole room sees: the shared screen and the X-card."""
