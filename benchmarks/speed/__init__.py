"""Measures Newsline against stock spaCy. `make bench` runs it; docs/speed.md has the method."""
