"""Runs a method on files, without servers: `build`, `annotate` and `evaluate`."""
