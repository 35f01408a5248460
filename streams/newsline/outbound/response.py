"""An HTTP response."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime

from httpx import URL, Headers, codes

from newsline.outbound.errors import FetchError, Unavailable

MAX_RETRY_AFTER_SECONDS = 24 * 3600.0
TRANSIENT_STATUSES = (408, 425, 429)  # in addition to 5xx


@dataclass(frozen=True, kw_only=True)
class Response:
    url: URL = field(repr=False)  # after redirects
    status: int
    headers: Headers
    content: bytes  # empty unless the status is a success
    public: bool  # whether it came from a public address
    moved_to: URL | None = field(default=None, repr=False)  # set by permanent redirects only

    @property
    def content_type(self) -> str | None:
        return self.headers.get("content-type") or None

    def time_in(self, header: str) -> float | None:
        try:
            moment = parsedate_to_datetime(self.headers.get(header, ""))
            return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
        except (ValueError, OverflowError):
            return None

    @property
    def retry_after(self) -> float:
        """Retry-After in seconds. A date is compared with the server's own Date header."""
        written = self.headers.get("retry-after", "").strip()
        if written.isascii() and written.isdigit():
            seconds = float(written)
        else:
            seconds = (self.time_in("retry-after") or 0) - (self.time_in("date") or time.time())
        return min(max(seconds, 0.0), MAX_RETRY_AFTER_SECONDS)

    def require_success(self) -> None:
        if codes.is_success(self.status):
            return
        message = f"HTTP {self.status} {codes.get_reason_phrase(self.status)}".strip()
        if self.status >= 500 or self.status in TRANSIENT_STATUSES or self.retry_after:
            raise Unavailable(message, self.retry_after)
        raise FetchError(message)
