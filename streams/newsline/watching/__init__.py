"""Edits the watchlist, and has the change applied to what is stored."""
