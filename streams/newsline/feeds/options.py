"""The user's polling options."""

from dataclasses import dataclass

DEFAULT_INTERVAL = 300


@dataclass(frozen=True, kw_only=True)
class Polling:
    interval: int = DEFAULT_INTERVAL  # seconds
    fetch_pages: bool = True
