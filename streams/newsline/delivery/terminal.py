"""Keeps a news text from steering the terminal that shows it."""

from __future__ import annotations

import re

import msgspec

# Control characters, those that reverse the direction of writing, and halves of surrogate pairs.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with single spaces."""
    return " ".join(UNSAFE.sub(" ", text).split())


def json_line(record: object) -> bytes:
    """JSON itself escapes only the first 32 control characters."""
    text = msgspec.json.encode(record).decode()
    return UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n"
