"""The interface that a matcher implements."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol, runtime_checkable

from newsline_models.records import SourcedMention

Link = tuple[int, int]


class Matcher(Protocol):
    @property
    def version(self) -> str:
        """Must change whenever the links might change. Stored mentions are then matched again."""

    @property
    def is_pairwise(self) -> bool:
        """Whether each link depends only on its two mentions, so that old links stay valid."""

    def links(self, mentions: Sequence[SourcedMention], start: int = 0) -> Iterable[Link]:
        """Returns enough pairs of indexes to connect the mentions that report the same event.

        All the mentions share an entity and a date. Those before `start` have already been compared
        with each other. During an upgrade, some may come from another annotator.
        """


@runtime_checkable
class BulkMatcher(Protocol):
    """A matcher that is faster if it is given many buckets at once."""

    def links_within(self, buckets: Sequence[Sequence[SourcedMention]]) -> Iterable[Link]:
        """Like `links` for each bucket, but counts the mentions across all the buckets."""
