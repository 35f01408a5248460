"""Kafka access for the commands: topics, sending, lag and dead letters."""
