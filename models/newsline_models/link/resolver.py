"""Decides which entity each name in an article stands for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from newsline_models.lexicon.names import entity_id
from newsline_models.models import Models
from newsline_models.records import Entity, Referent

RULES = 1


class Resolver(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the entities may. Stored annotations are then linked again."""

    def resolve(self, referents: Sequence[Referent]) -> dict[str, Entity]:
        """The entities of one article's referents, by name. One that is no entity is left out."""

    def candidates(self, name_or_id: str) -> list[str]:
        """The ids that a typed name, alias, ticker or earlier id may stand for, likeliest first."""


class NameResolver:
    """Names that differ only in case, accents or legal suffix are one entity."""

    def __init__(self, models: Models) -> None:
        self.version = models.version("names", RULES)
        self._models = models

    def resolve(self, referents: Sequence[Referent]) -> dict[str, Entity]:
        return {one.name: Entity(id=entity_id(one.name), name=one.name) for one in referents}

    def candidates(self, name_or_id: str) -> list[str]:
        names = self._models.names
        rows = names.find(name_or_id), names.by_ticker(name_or_id)
        ids = [*(row.id for row in rows if row), entity_id(name_or_id)]
        return list(dict.fromkeys(filter(None, ids)))
