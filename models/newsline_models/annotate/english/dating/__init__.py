"""Gives each event its date."""
