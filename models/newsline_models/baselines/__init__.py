"""The two papers' methods, kept for comparison with the default."""
