"""Which annotation of a revision counts, and which mention list of an article.

Both are decided by comparing bytes, so the outcome does not depend on the order of arrival.
"""

from __future__ import annotations

import hashlib

import msgspec

from newsline.formats.revisions import NO_RETRACTION, NO_REVISION, Registers
from newsline_models.records import Annotation

_GENERATION_BYTES, _DIGEST_BYTES = 8, 8
NO_RANK = bytes(len(NO_REVISION) + _GENERATION_BYTES + 1 + _DIGEST_BYTES)
# Above the first byte of every version of storage format 1, which began with the revision.
_MARK = b"\xff"
_FIXED_BYTES = len(_MARK) + len(NO_RANK) + len(NO_RETRACTION) + 4


def annotation_rank(
    revision: bytes, generation: int, annotation: Annotation, annotator: str
) -> bytes:
    """Of two annotations of one revision, the one by the namespace's `annotator` ranks higher.

    If that does not decide, as between two machines that parse slightly differently, a hash does.
    """
    digest = hashlib.blake2b(msgspec.msgpack.encode(annotation), digest_size=_DIGEST_BYTES)
    is_current = bytes([annotation.annotator == annotator])
    return revision + generation.to_bytes(_GENERATION_BYTES) + is_current + digest.digest()


def list_version(generation: int, registers: Registers, watchlist: int, rank: bytes) -> bytes:
    """Orders the mention lists that link sends for one article."""
    return b"".join(
        [
            _MARK,
            generation.to_bytes(_GENERATION_BYTES),
            registers.revision,
            registers.retraction[: len(NO_RETRACTION)],
            watchlist.to_bytes(4),
            rank[-1 - _DIGEST_BYTES :],
            registers.retraction[len(NO_RETRACTION) :],  # last, as earlier formats lack it
        ]
    )


def generation_of(version: bytes) -> int:
    return int.from_bytes(version[1:][:_GENERATION_BYTES]) if version.startswith(_MARK) else 0


def registers_of(version: bytes) -> Registers:
    rest = version[1 + _GENERATION_BYTES :] if version.startswith(_MARK) else version
    retraction = rest[len(NO_REVISION) :][: len(NO_RETRACTION)] + version[_FIXED_BYTES:]
    return Registers(rest[: len(NO_REVISION)], retraction)
