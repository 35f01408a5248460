"""The users' edits that link has seen. The set only grows, so the order of arrival is irrelevant.

Each member starts with a hash of its article's id, which makes an article's edits one range.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterable

import msgspec

from newsline.store.connection import Store
from newsline_models.records import MentionEdit

HASH_CHARACTERS = 24


def add_edits(store: Store, edits: Iterable[MentionEdit]) -> None:
    store.transact(
        ("ZADD", store.keys.edits, 0, _prefix(one.article) + msgspec.json.encode(one))
        for one in edits
    )


def read_edits(store: Store, articles: Collection[str]) -> dict[str, tuple[MentionEdit, ...]]:
    """Leaves out the articles that have none."""
    if not (articles and store.call("EXISTS", store.keys.edits)):
        return {}
    replies = store.transact(("ZRANGEBYLEX", store.keys.edits, *_range(a)) for a in articles)
    found = zip(articles, replies, strict=True)
    return {article: tuple(map(_decoded, members)) for article, members in found if members}


def all_edits(store: Store) -> list[MentionEdit]:
    return list(map(_decoded, store.call("ZRANGE", store.keys.edits, 0, -1)))


def count_edits(store: Store) -> int:
    return int(store.call("ZCARD", store.keys.edits))


def forget_edits(store: Store, articles: Iterable[str]) -> None:
    store.transact(("ZREMRANGEBYLEX", store.keys.edits, *_range(one)) for one in articles)


def _prefix(article: str) -> bytes:
    return hashlib.blake2b(article.encode(), digest_size=HASH_CHARACTERS // 2).hexdigest().encode()


def _range(article: str) -> tuple[bytes, bytes]:
    return b"[" + _prefix(article), b"(" + _prefix(article) + b"\xff"


def _decoded(member: bytes) -> MentionEdit:
    return msgspec.json.decode(member[HASH_CHARACTERS:], type=MentionEdit)
