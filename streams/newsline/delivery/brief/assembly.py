"""Makes a brief from the rows of several timelines, so that each happening stands once."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence

from msgspec.structs import asdict, replace

from newsline.delivery.brief.query import Query
from newsline_models.records import Author, Brief, BriefEvent, Correction, Event, last_day, utc_time
from newsline_models.timeline import EventCluster, differs

Rows = Mapping[str, Iterable[EventCluster]]  # by entity id
# Returns the names of those of the ids that the brief is about.
Namer = Callable[[Collection[str]], dict[str, str]]
OrderKey = tuple[str, float, float, str]


def assemble(
    query: Query,
    rows: Rows,
    corrections: Iterable[Correction],
    name: Namer,
    warnings: Sequence[str] = (),
) -> Brief:
    taken = [(id_, row) for id_, own in rows.items() for row in own if query.takes(row.event)]
    happenings = _happenings(taken)
    shown = {row.event.id for _, row in taken}
    changed = [
        one
        for one in _net(corrections)
        if query.takes_correction(one) and not (one.kind == "added" and one.event.id in shown)
    ]
    parties = (party.id for event, _ in happenings for party in event.parties)
    names = name({*(id_ for id_, _ in taken), *(one.entities[0] for one in changed), *parties})

    def with_entities(event: Event, ids: list[str]) -> BriefEvent:
        """A party has the event on its timeline too, if only as a lesser one."""
        others = (party.id for party in event.parties if party.id in names)
        return BriefEvent(**asdict(event), entities=tuple(dict.fromkeys([*ids, *others])))

    events = (with_entities(*happening) for happening in happenings)
    return Brief(
        events=tuple(sorted(events, key=lambda event: order_key(event, query))),
        corrections=_once(changed),
        names=dict(sorted(names.items())),
        since=query.since,
        until=query.until,
        warnings=tuple(warnings),
    )


def order_key(event: Event, query: Query) -> OrderKey:
    """The latest reported come first or, among upcoming events, the soonest due."""
    due = last_day(event.date) if query.upcoming_from and event.date else ""
    reported = utc_time(event.first_reported or "0001-01-01").timestamp()
    return due, -reported, -event.salience, event.id


def _happenings(rows: Iterable[tuple[str, EventCluster]]) -> list[tuple[Event, list[str]]]:
    """A row joins the best-reported row with which it shares a mention.

    It is compared only with rows that stand, so a sentence about three firms cannot chain their
    different stories together.
    """

    def rank(one: tuple[str, EventCluster]) -> tuple[int, float, str]:
        return -one[1].event.reports, -one[1].event.salience, one[0] + one[1].event.id

    happenings: list[tuple[Event, list[str]]] = []
    holders: dict[Hashable, int] = {}
    for entity, row in sorted(rows, key=rank):
        wordings = ((mention.article, row.event.summary) for mention in row.event.mentions)
        marks: list[Hashable] = [*row.members, *wordings]
        if shared := [holders[mark] for mark in marks if mark in holders]:
            happenings[min(shared)][1].append(entity)
        else:
            holders |= dict.fromkeys(marks, len(happenings))
            happenings.append((row.event, [entity]))
    return happenings


def _net(corrections: Iterable[Correction]) -> list[Correction]:
    """Joins each event's successive corrections into one, and drops those that were undone.

    They must be in the order in which they were made.
    """
    latest: dict[str, Correction] = {}  # by the event's id after them
    for one in corrections:
        earlier = latest.pop((one.before or one.event).id, None)
        before = earlier.before if earlier else one.before
        if before and one.after:
            if differs(before, one.after, in_type=True):
                latest[one.after.id] = replace(
                    one, kind="corrected", before=before, by=_author(before, one.after)
                )
        elif before or one.after:
            latest[one.event.id] = replace(
                one, kind="withdrawn" if before else "added", before=before
            )
    return list(latest.values())


def _author(before: Event, after: Event) -> Author:
    """The last correction may be by a user who only undid an edit, or by a source under an edit."""
    edited = {one.field for one in (*before.edited, *after.edited)}
    is_edit = any(getattr(before, field) != getattr(after, field) for field in edited)
    return "user" if is_edit else "source"


def _once(corrections: Iterable[Correction]) -> tuple[Correction, ...]:
    """Joins the corrections of one happening on several timelines. The latest come first."""
    joined: list[Correction] = []
    holders: dict[Hashable, int] = {}
    for one in sorted(corrections, key=lambda one: (one.time, one.event.id), reverse=True):
        event = one.event
        places = [(mention.article, mention.field, mention.start) for mention in event.mentions]
        marks = [(one.kind, one.time, mark) for mark in (event.summary, *places)]
        if shared := [holders[mark] for mark in marks if mark in holders]:
            first = joined[shared[0]]
            entities = tuple(dict.fromkeys(first.entities + one.entities))
            joined[shared[0]] = replace(first, entities=entities)
        else:
            holders |= dict.fromkeys(marks, len(joined))
            joined.append(one)
    return tuple(joined)
