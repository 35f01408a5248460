"""Stops control characters in article text from affecting the user's terminal."""

from __future__ import annotations

import re

import msgspec

# Control characters, bidirectional text controls and lone surrogates.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Returns the text as one line, without unsafe characters and with single spaces."""
    return " ".join(UNSAFE.sub(" ", text).split())


def json_line(record: object) -> bytes:
    """Encodes one line of JSON, escaping the unsafe characters that plain JSON lets through."""
    text = msgspec.json.encode(record).decode()
    return UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n"
