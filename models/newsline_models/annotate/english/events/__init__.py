"""Finds event triggers and works out each event's arguments, status and summary."""
