"""Sends the brief every day or week, to a webhook or by mail."""
