"""Finds entities by part of a name, or by a misspelt one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from newsline_models.link import entity_id

SUGGESTIONS = 5


def containing(query: str, ids: Iterable[str]) -> list[str]:
    wanted = entity_id(query)
    return [id_ for id_ in ids if wanted and wanted in id_]


def suggestion(query: str, names: Mapping[str, str]) -> str:
    """Returns " Close matches: ..." to append to a message, or "" if there are none.

    `names` maps entity ids to names, ordered with the busiest entity first.
    """
    wanted = entity_id(query)
    shorter = [id_ for id_ in names if f"-{id_}-" in f"-{wanted}-"]
    misspelt = get_close_matches(wanted, names, SUGGESTIONS, cutoff=0.7)
    close = list(dict.fromkeys([*containing(query, names), *misspelt, *shorter]))[:SUGGESTIONS]
    return f" Close matches: {'; '.join(names[id_] for id_ in close)}." if close else ""
