"""Scores the method against labelled corpora."""
