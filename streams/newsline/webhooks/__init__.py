"""Sends updates to users' URLs: filtered, signed, in order, and with retries."""
