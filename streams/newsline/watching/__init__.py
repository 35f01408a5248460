"""Edits the watchlist, and applies each change to the articles that are already stored."""
