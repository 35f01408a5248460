"""Tells which changes to a timeline put something right, as opposed to bringing more news."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from newsline_models.records import Author, Correction, Event, article_of
from newsline_models.timeline.clustering import EventCluster
from newsline_models.timeline.editing import overlap

# A row that went and one that came from the same article are one if they share this many words.
REWORDED = 0.3


class Cause(NamedTuple):
    """When an article was revised, retracted or had a mention edited, and by whom."""

    time: str
    by: Author


def corrections(
    entity: str,
    before: Sequence[EventCluster],
    after: Sequence[EventCluster],
    causes: Mapping[str, Cause],
) -> Iterator[Correction]:
    """Compares the rows that have a mention from one of the articles in `causes`."""
    if not causes:
        return
    rows = {row.event.id: row for row in after}
    holders = {member: row for row in after for member in row.members}
    heirs = [
        (row, rows.get(row.event.id) or next(filter(None, map(holders.get, row.members)), None))
        for row in before
    ]
    inherited = {heir.event.id for _, heir in heirs if heir}
    added = [row for row in after if row.event.id not in inherited and _articles(row, causes)]

    def correction(old: Event | None, new: Event | None, articles: set[str]) -> Correction:
        cause = max(causes[article] for article in articles)
        return Correction(
            kind="added" if old is None else "withdrawn" if new is None else "corrected",
            time=cause.time,
            by=cause.by,
            entities=(entity,),
            before=old and _abridged(old, articles),
            after=new and _abridged(new, articles),
        )

    for row, heir in heirs:
        if not (articles := _articles(row, causes)):
            continue
        if heir is None and (heir := _reworded(row, added, causes)):
            added.remove(heir)
        is_edit = any(causes[article].by == "user" for article in articles)
        if heir is None or differs(row.event, heir.event, in_type=is_edit):
            yield correction(row.event, heir.event if heir else None, articles)
    for row in added:
        yield correction(None, row.event, _articles(row, causes))


def differs(old: Event, new: Event, *, in_type: bool) -> bool:
    """A type is Newsline's own guess, so a source's correction does not consist in that alone."""
    is_retyped = in_type and old.type != new.type
    return is_retyped or (old.date, old.status, old.summary) != (new.date, new.status, new.summary)


def _articles(row: EventCluster, causes: Mapping[str, Cause]) -> set[str]:
    return {article for article in map(article_of, row.members) if article in causes}


def _reworded(
    row: EventCluster, added: Sequence[EventCluster], causes: Mapping[str, Cause]
) -> EventCluster | None:
    def likeness(other: EventCluster) -> float:
        return overlap(row.event.summary, other.event.summary)

    own = _articles(row, causes)
    similar = [one for one in added if own & _articles(one, causes) and likeness(one) >= REWORDED]
    return max(similar, key=lambda one: (likeness(one), one.event.id), default=None)


def _abridged(event: Event, articles: set[str]) -> Event:
    """Keeps one mention: one from a changed article, if the event shows any."""
    own = [mention for mention in event.mentions if mention.article in articles]
    return replace(event, mentions=tuple((own or event.mentions)[:1]))
