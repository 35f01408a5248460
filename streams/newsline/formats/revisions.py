"""Which revision of an article counts.

Each article has two registers that only ever rise: its newest revision and its latest retraction.
Keeping a maximum is the same in any order and with any repeats, which is why timelines converge.
Both are fixed-width big-endian bytes, so that Python and Lua compare them alike.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

import msgspec

from newsline_models.records import Article, instant

NO_REVISION = bytes(24)
NO_RETRACTION = bytes(8)
_BEFORE_ANY_DATE = 2**62  # microseconds; adding it makes times before 1970 positive
_TIMESTAMP = slice(8, 16)


def revision_of(article: Article, timestamp: int) -> bytes:
    """Orders by `updated` (none is earliest), then time of entry, then content."""
    updated = round(instant(article.updated) * 1e6) + _BEFORE_ANY_DATE if article.updated else 0
    content = [article.title, article.text, article.url, article.source, article.published]
    digest = hashlib.blake2b(msgspec.json.encode(content), digest_size=8).digest()
    return updated.to_bytes(8) + _entry(timestamp) + digest


def retraction_at(timestamp: int) -> bytes:
    return _entry(timestamp)


def _entry(timestamp: int) -> bytes:
    return max(timestamp, 1).to_bytes(8)  # Kafka gives -1 to a record without a timestamp


@dataclass(frozen=True)
class Registers:
    """An article's newest revision and latest retraction."""

    revision: bytes = NO_REVISION
    retraction: bytes = NO_RETRACTION

    @property
    def visible(self) -> bool:
        """Sending an article again restores it; a stale copy does not, as it is not the newest."""
        return self.revision[_TIMESTAMP] > self.retraction

    @property
    def entered_at(self) -> int:
        """The timestamp of the newest revision or the retraction, whichever is later."""
        return int.from_bytes(max(self.revision[_TIMESTAMP], self.retraction))
