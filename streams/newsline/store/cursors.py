"""A cursor names one update of an entity, and is that update's id in its Redis Stream."""

from __future__ import annotations

import re
import secrets

START = "0-0"  # before a stream's first entry
CURSOR = re.compile(r"\d{1,19}-\d{1,19}", re.ASCII)
POSITION = re.compile(rf"{CURSOR.pattern}(\.{CURSOR.pattern})*", re.ASCII)  # in the journal


def cursor_after(previous: str | None) -> str:
    """Returns the next cursor: a sequence number, a hyphen and a random number.

    The random part exposes a sequence number that is reused after Redis is restored from a backup.
    """
    number = int((previous or START).partition("-")[0])
    return f"{number + 1}-{secrets.randbits(40)}"
