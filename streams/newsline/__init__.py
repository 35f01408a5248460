"""Live entity timelines from streaming news."""
