"""The state in Redis: its keys, its scripts and the ways to read it."""
