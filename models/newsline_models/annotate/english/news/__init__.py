"""Finds the events that a reader would call news, from what the encoder says of each word."""
