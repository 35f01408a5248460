"""Polls feeds, and sends their new and changed items as articles."""
