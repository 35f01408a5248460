"""Writes CSV (RFC 4180): one row per event, with the event's earliest mention."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from newsline.delivery.exports.times import precision
from newsline.delivery.exports.wording import line, link
from newsline_models.records import Entity, Event, Timeline

COLUMNS = (
    *("entity", "entity_id", "id", "date", "date_precision", "date_basis", "status", "summary"),
    *("trigger", "reports", "mention_count", "salience"),
    *("article", "title", "source", "published", "url", "sentence"),
    *("main", "type", "parties", "party_ids", "amounts", "amount_value", "amount_unit"),
    *("first_reported", "last_reported", "entity_kind", "entity_tickers"),
)
FORMULA_STARTS = ("=", "+", "-", "@")


def write(timelines: Sequence[Timeline]) -> bytes:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(COLUMNS)
    # Quote all text, because some spreadsheets also treat a semicolon as a separator.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(_row(one.entity, event) for one in timelines for event in one.events)
    return table.getvalue().encode()


def _row(entity: Entity, event: Event) -> list[str | float]:
    first, amount = event.mentions[0], next(iter(event.amounts), None)
    cells = (
        *(entity.name, entity.id, event.id, event.date, precision(event)),
        *(event.date_basis if event.date else None, event.status, event.summary),
        *(event.trigger, event.reports, event.mention_count, event.salience),
        *(first.article, first.title, first.source, first.published, link(first), first.sentence),
        *("true" if event.main else "false", event.type),
        _joined(party.name for party in event.parties),
        _joined(party.id for party in event.parties),
        _joined(one.text for one in event.amounts),
        *((amount.value, amount.unit) if amount else (None, None)),
        *(event.first_reported, event.last_reported, entity.kind, _joined(entity.tickers)),
    )
    return [cell if isinstance(cell, int | float) else _escaped(line(cell)) for cell in cells]


def _joined(items: Iterable[str]) -> str:
    """Escapes every item, in case the reader splits the cell into columns."""
    return "; ".join(_escaped(line(item)) for item in items)


def _escaped(text: str) -> str:
    """Prefixes an apostrophe to text that a spreadsheet would run as a formula.

    Spreadsheets may skip leading invisible characters, so the first visible one is checked.
    """
    visible = next((c for c in text if c.isprintable() and not c.isspace()), "")
    return f"'{text}" if unicodedata.normalize("NFKC", visible).startswith(FORMULA_STARTS) else text
