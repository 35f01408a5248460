"""Assigns a date to each event."""
