"""What a matcher must do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from newsline_models.records import SourcedMention

Link = tuple[int, int]


class Matcher(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the links may. Stored mentions are then matched again."""

    @property
    def is_pairwise(self) -> bool:
        """Whether each link depends on its two mentions alone, so that old links stay valid."""

    def links(self, mentions: Sequence[SourcedMention], start: int = 0) -> Iterable[Link]:
        """Pairs of indexes, enough to connect the mentions that tell of one event.

        All the mentions share an entity and a date. Those before `start` have been compared with
        each other already. During an upgrade, some come from another annotator.
        """
