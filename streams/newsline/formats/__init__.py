"""How records are packed for storage, and how their versions are ordered."""
