"""Text in, timelines out. Internal: programs import from `newsline`."""
