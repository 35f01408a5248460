"""Reads articles from files, folders and records."""
