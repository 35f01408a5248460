"""Looks names up in the table of well-known names.

The listed companies are no evidence here, because many of their names are ordinary words.
"""

from __future__ import annotations

from functools import lru_cache

from newsline_models.lexicon.name_table import KnownName
from newsline_models.models import Models


@lru_cache(maxsize=20_000)
def famous(name: str, models: Models) -> KnownName | None:
    known = models.names.find(name)
    return known if known is not None and known.is_famous else None


def famous_by_ticker(symbol: str, models: Models) -> KnownName | None:
    known = models.names.by_ticker(symbol)
    return known if known is not None and known.is_famous else None
