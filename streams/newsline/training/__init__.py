"""Rebuilds a set of models: what to train, in which order, and into which folder."""
