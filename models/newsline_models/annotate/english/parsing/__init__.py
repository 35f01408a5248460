"""Turns an article's text into parsed sentences."""
