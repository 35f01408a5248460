"""Users' edits of events: hiding, starring and correcting them, and undoing that."""
