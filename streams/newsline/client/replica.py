"""A local copy of one timeline."""

from __future__ import annotations

from collections.abc import Sequence

from newsline.errors import CursorError
from newsline_models.records import Timeline, Update
from newsline_models.timeline import sort_key

START = "0-0"


class Replica:
    """A timeline built from pages that may have been read at different times.

    Applying the updates after the first page's cursor makes it consistent.
    """

    def __init__(self, pages: Sequence[Timeline]) -> None:
        self.cursor = pages[0].cursor or START
        self.entity = pages[0].entity
        self._whole_from = _number(pages[-1].cursor or START)
        self._events = {e.id: (sort_key(e), e) for page in pages for e in page.events}

    @property
    def is_whole(self) -> bool:
        """Whether the copy is consistent: exactly what the server held at `cursor`."""
        return _number(self.cursor) >= self._whole_from

    @property
    def is_empty(self) -> bool:
        return not self._events

    def apply(self, update: Update) -> None:
        if (update.previous or START) != self.cursor:
            raise CursorError(f"The update {update.cursor} does not follow {self.cursor}.")
        for id_ in update.removes:
            self._events.pop(id_, None)  # it may already be missing from a later page
        self._events.update({event.id: (sort_key(event), event) for event in update.upserts})
        self.cursor = update.cursor

    def timeline(self) -> Timeline:
        events = tuple(event for _, event in sorted(self._events.values()))
        return Timeline(entity=self.entity, events=events, cursor=self.cursor)


def _number(cursor: str) -> int:
    return int(cursor.partition("-")[0])
