"""Writes a brief as CSV: a row for each event, and then one for each correction."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from newsline.delivery.brief.outline import quoted_mention
from newsline.delivery.exports.table import Cell, edit_cells, joined, table_of
from newsline.delivery.exports.wording import link
from newsline_models.records import Brief, Correction, Event

COLUMNS = (
    *("first_reported", "names", "summary", "date", "date_basis", "status", "type"),
    *("parties", "amounts", "reports", "salience", "source", "title", "url", "sentence"),
    *("id", "entities", "starred", "edited"),
    *("correction", "corrected_at", "corrected_by", "previous_date", "previous_summary"),
)


def write(brief: Brief) -> bytes:
    events = [(*_cells(one, one.entities, brief.names), *[None] * 5) for one in brief.events]
    corrections = [
        (*_cells(one.event, one.entities, brief.names), *_correction_cells(one))
        for one in brief.corrections
    ]
    return table_of(COLUMNS, [*events, *corrections])


def _cells(event: Event, entities: Sequence[str], names: Mapping[str, str]) -> Sequence[Cell]:
    quoted = quoted_mention(event)
    return (
        *(event.first_reported, joined(names.get(id_, id_) for id_ in entities), event.summary),
        *(event.date, event.date_basis if event.date else None, event.status, event.type),
        joined(party.name for party in event.parties),
        joined(amount.text for amount in event.amounts),
        *(event.reports, event.salience),
        *((quoted.source, quoted.title, link(quoted), quoted.sentence) if quoted else [None] * 4),
        *(event.id, joined(entities), *edit_cells(event)),
    )


def _correction_cells(one: Correction) -> Sequence[Cell]:
    previous = (one.before.date, one.before.summary) if one.before else (None, None)
    return one.kind, one.time, one.by, *previous
