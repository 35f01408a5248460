"""Readers for the corpora that train and test the method."""
