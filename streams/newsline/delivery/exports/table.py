"""Writes CSV (RFC 4180): one row per event, with the event's earliest mention."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from newsline.delivery.exports.times import precision
from newsline.delivery.exports.wording import line, link
from newsline_models.records import Entity, Event, Timeline

COLUMNS = (
    *("entity", "entity_id", "id", "date", "date_precision", "date_basis", "status", "summary"),
    *("trigger", "reports", "mention_count", "salience"),
    *("article", "title", "source", "published", "url", "sentence"),
    *("main", "type", "parties", "party_ids", "amounts", "amount_value", "amount_unit"),
    *("first_reported", "last_reported", "entity_kind", "entity_tickers"),
    *("starred", "edited"),
)
FORMULA_STARTS = ("=", "+", "-", "@")

Cell = str | float | None


def write(timelines: Sequence[Timeline]) -> bytes:
    return table_of(
        COLUMNS, (_row(one.entity, event, joined) for one in timelines for event in one.events)
    )


def table_of(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(columns)
    # Quote all text, because some spreadsheets also treat a semicolon as a separator.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(c if isinstance(c, int | float) else _escaped(line(c)) for c in row)
    return table.getvalue().encode()


def table(timelines: Timeline | Iterable[Timeline]) -> dict[str, list[object]]:
    """Returns the columns of the CSV export, to pass to `pandas.DataFrame` or `polars.DataFrame`.

    Text is not escaped for spreadsheets, and `main` and `starred` are booleans.
    """
    timelines = [timelines] if isinstance(timelines, Timeline) else timelines
    rows = [_row(one.entity, event, "; ".join) for one in timelines for event in one.events]
    return {name: [_typed(name, row[at]) for row in rows] for at, name in enumerate(COLUMNS)}


def _typed(column: str, cell: Cell) -> object:
    if column in ("main", "starred"):
        return cell == "true"
    return float(cell) if column in ("amount_value", "salience") and cell is not None else cell


def _row(entity: Entity, event: Event, join: Callable[[Iterable[str]], str]) -> Sequence[Cell]:
    first, amount = event.mentions[0], next(iter(event.amounts), None)
    return (
        *(entity.name, entity.id, event.id, event.date, precision(event)),
        *(event.date_basis if event.date else None, event.status, event.summary),
        *(event.trigger, event.reports, event.mention_count, event.salience),
        *(first.article, first.title, first.source, first.published, link(first), first.sentence),
        *("true" if event.main else "false", event.type),
        join(party.name for party in event.parties),
        join(party.id for party in event.parties),
        join(one.text for one in event.amounts),
        *((amount.value, amount.unit) if amount else (None, None)),
        *(event.first_reported, event.last_reported, entity.kind, join(entity.tickers)),
        *edit_cells(event),
    )


def edit_cells(event: Event) -> tuple[str, str]:
    edited = joined(f"{one.field} (was {one.was or 'undated'})" for one in event.edited)
    return "true" if event.starred else "false", edited


def joined(items: Iterable[str]) -> str:
    """Escapes every item, in case the reader splits the cell into columns."""
    return "; ".join(_escaped(line(item)) for item in items)


def _escaped(text: str) -> str:
    """Prefixes an apostrophe to text that a spreadsheet would run as a formula.

    Spreadsheets may skip leading invisible characters, so the first visible one is checked.
    """
    visible = next((c for c in text if c.isprintable() and not c.isspace()), "")
    return f"'{text}" if unicodedata.normalize("NFKC", visible).startswith(FORMULA_STARTS) else text
