"""Semantic clusters: which mentions of one date tell of the same event."""
