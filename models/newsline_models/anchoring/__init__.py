"""When it happens: from events and time expressions to dates."""
