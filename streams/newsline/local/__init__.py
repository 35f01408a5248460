"""Fetches what pip cannot install, and runs a local Kafka and Redis."""
