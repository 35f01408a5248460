"""Decides which revision of an article is the current one.

Each article has two registers, whose values only increase: its newest revision and its latest
retraction. A maximum does not depend on order or repeats, which is why timelines converge. Both are
big-endian bytes, so that Python and Lua compare them the same way.

    revision      `updated` (8 bytes), timestamp (8), position (5), a hash of the content (3)
    retraction    timestamp (8), position (5)

Storage formats 1 to 3 have no position: the hash takes 8 bytes, and a retraction is its timestamp.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

import msgspec

from newsline_models.records import Article, instant

NO_REVISION = bytes(24)
NO_RETRACTION = bytes(8)
POSITION_BYTES = 5
_BEFORE_ANY_DATE = 2**62  # microseconds; adding it makes times before 1970 positive
_TIMESTAMP = slice(8, 16)


def revision_of(article: Article, timestamp: int, position: int = 0) -> bytes:
    """Returns a key that sorts by `updated` (missing is earliest), entry, then content."""
    updated = round(instant(article.updated) * 1e6) + _BEFORE_ANY_DATE if article.updated else 0
    key = updated.to_bytes(8) + _entry(timestamp, position) + _digest(article)
    return key[: len(NO_REVISION)]


def is_revision_of(revision: bytes, article: Article, timestamp: int, position: int) -> bool:
    """Whether the revision was made from this record, which an earlier release may read otherwise.

    A revision of an earlier storage format fits every record of its millisecond.
    """
    current, end = revision_of(article, timestamp, position), _TIMESTAMP.stop
    # A position starts with a zero byte, and a hash seldom does.
    is_earlier_format = revision[end] != 0 or revision[end:] == _digest(article)
    return revision.startswith(current[: end if is_earlier_format else end + POSITION_BYTES])


def has_content_of(revision: bytes, article: Article) -> bool:
    digest, stored = _digest(article), revision[_TIMESTAMP.stop :]
    return stored == digest or digest.startswith(stored[POSITION_BYTES:])


def _digest(article: Article) -> bytes:
    content = [article.title, article.text, article.url, article.source, article.published]
    return hashlib.blake2b(msgspec.json.encode(content), digest_size=8).digest()


def updated_of(revision: bytes) -> int | None:
    """Returns a revision's `updated` in microseconds since the epoch, if it has one."""
    stored = int.from_bytes(revision[:8])
    return stored - _BEFORE_ANY_DATE if stored else None


def retraction_at(timestamp: int, position: int) -> bytes:
    return _entry(timestamp, position)


def _entry(timestamp: int, position: int) -> bytes:
    # Kafka gives -1 to a record without a timestamp.
    return max(timestamp, 1).to_bytes(8) + (position % (1 << 8 * POSITION_BYTES)).to_bytes(
        POSITION_BYTES
    )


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
        return self.revision[_TIMESTAMP.start :][: len(self.retraction)] > self.retraction

    @property
    def entered_at(self) -> int:
        """The timestamp of the newest revision or the retraction, whichever is later."""
        return int.from_bytes(max(self.revision[_TIMESTAMP], self.retraction[: len(NO_RETRACTION)]))
