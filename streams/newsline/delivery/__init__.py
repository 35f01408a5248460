"""Timelines and updates in the forms that people and programs read."""
