"""Puts the parts together as running processes: a worker, and everything under `up`."""
