"""Sends the updates to addresses that users chose: signed, filtered, in order, and retried."""
