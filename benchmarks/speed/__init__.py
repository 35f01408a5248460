"""Measures Newsline beside stock spaCy. `make bench` runs it; docs/speed.md has the method."""
