"""The default matcher, which decides whether two mentions tell of one event."""
