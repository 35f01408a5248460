"""Keeps one article from showing the same thing twice on an entity's timeline."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from newsline_models.records import MAIN_SALIENCE, EventMention, demoted


def without_repeats(mentions: Collection[EventMention]) -> tuple[EventMention, ...]:
    """Drops the mentions that would show one clause twice.

    In "X plans to close the mill", only "close" is kept, since its status already says "planned".
    An undated mention is dropped if its summary is, or begins with, that of a dated mention in the
    same sentence: "X met Y to discuss a deal" adds nothing to a dated "X met Y". Neither rule
    drops a main event in favour of a lesser one.
    """
    clauses: dict[tuple[str, str], float] = defaultdict(lambda: -1)
    for one in (one for one in mentions if one.category != "grammatical"):
        clauses[one.sentence, one.summary] = max(clauses[one.sentence, one.summary], one.salience)
    kept = [
        one
        for one in mentions
        if one.category != "grammatical"
        or one.date_basis == "stated"
        or clauses[one.sentence, one.summary] < _needed_to_replace(one)
    ]
    dated = defaultdict(list)
    for one in (one for one in kept if one.date):
        dated[one.sentence].append(one)
    return tuple(
        one
        for one in kept
        if one.date or not any(_covers(other, one) for other in dated[one.sentence])
    )


def with_own_summaries(mentions: Collection[EventMention]) -> tuple[EventMention, ...]:
    """Makes a mention lesser if a more salient piece of news will be shown in the same words.

    Otherwise a headline that tells of two events would stand twice among the main rows.
    """
    owners: dict[str, bytes] = {}
    for one in sorted(mentions, key=lambda one: (-one.salience, -one.signature.clarity)):
        if one.salience >= MAIN_SALIENCE and one.signature.meaning not in owners.values():
            owners.setdefault(one.summary, one.signature.meaning)
    return tuple(
        one
        if owners.get(one.summary, one.signature.meaning) == one.signature.meaning
        else replace(one, salience=demoted(one.salience))
        for one in mentions
    )


def with_wordings(mentions: Collection[EventMention]) -> tuple[EventMention, ...]:
    """Gives the mentions that belong in one row the same `wording`.

    The triggers of one piece of news do. Others go with the most salient mention that has their
    summary, and so does a piece of news that has no summary but those of more salient ones.
    """
    by_summary: dict[tuple[str | None, str], str] = {}
    rows: dict[bytes | str, list[EventMention]] = defaultdict(list)
    for one in sorted(mentions, key=lambda one: (not one.signature.meaning, -one.salience)):
        rows[one.signature.meaning or one.key].append(one)
    wordings: dict[str, str] = {}
    for own in rows.values():
        taken = [by_summary.setdefault((one.date, one.summary), own[0].key) for one in own]
        wordings |= {one.key: own[0].key if own[0].key in taken else taken[0] for one in own}
    return tuple(replace(one, wording=wordings[one.key]) for one in mentions)


def _needed_to_replace(mention: EventMention) -> float:
    return MAIN_SALIENCE if mention.salience >= MAIN_SALIENCE else 0


def _covers(dated: EventMention, undated: EventMention) -> bool:
    is_start = f"{undated.summary} ".startswith(f"{dated.summary} ")
    return is_start and dated.salience >= _needed_to_replace(undated)
