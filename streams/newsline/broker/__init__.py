"""Kafka as the commands see it: topics, sending, lag and dead letters."""
