"""Decides which revision of an article is the current one.

Each article has two registers, whose values only increase: its newest revision and its latest
retraction. A maximum does not depend on order or repeats, which is why timelines converge. Both are
fixed-width big-endian bytes, so that Python and Lua compare them the same way.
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
    """Returns a key that sorts by `updated` (missing is earliest), entry time, then content."""
    updated = round(instant(article.updated) * 1e6) + _BEFORE_ANY_DATE if article.updated else 0
    content = [article.title, article.text, article.url, article.source, article.published]
    digest = hashlib.blake2b(msgspec.json.encode(content), digest_size=8).digest()
    return updated.to_bytes(8) + _entry_time(timestamp) + digest


def updated_of(revision: bytes) -> int | None:
    """Returns a revision's `updated` in microseconds since the epoch, if it has one."""
    stored = int.from_bytes(revision[:8])
    return stored - _BEFORE_ANY_DATE if stored else None


def retraction_at(timestamp: int) -> bytes:
    return _entry_time(timestamp)


def _entry_time(timestamp: int) -> bytes:
    return max(timestamp, 1).to_bytes(8)  # Kafka gives -1 to a record without a timestamp


@dataclass(frozen=True)
class Registers:
    """An article's newest revision and latest retraction."""

    revision: bytes = NO_REVISION
    retraction: bytes = NO_RETRACTION

    @property
    def visible(self) -> bool:
        """Whether the newest revision entered after the latest retraction.

        Sending an article again restores it. A stale copy does not, as it is not the newest
        revision.
        """
        return self.revision[_TIMESTAMP] > self.retraction

    @property
    def entered_at(self) -> int:
        """The timestamp of the newest revision or the retraction, whichever is later."""
        return int.from_bytes(max(self.revision[_TIMESTAMP], self.retraction))
