"""Files, folders and records to articles."""
