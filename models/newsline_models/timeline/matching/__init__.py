"""The default matcher, which decides whether two mentions report the same event."""
