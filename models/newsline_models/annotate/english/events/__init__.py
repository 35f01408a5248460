"""What happens: event triggers, their arguments, status and summary."""
