"""The built-in annotator, for English news."""
