"""Finds the story on a web page, and leaves out what stands around it."""
