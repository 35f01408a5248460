"""Formats timelines and updates for people and for other programs."""
