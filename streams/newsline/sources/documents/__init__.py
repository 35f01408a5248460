"""Reads the text of PDF, Word, RTF, Markdown and email files."""
