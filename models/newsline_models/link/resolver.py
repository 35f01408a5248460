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


class NameResolver:
    """Names that differ only in case, accents or legal suffix are one entity."""

    def __init__(self, models: Models) -> None:
        self.version = models.version("names", RULES)

    def resolve(self, referents: Sequence[Referent]) -> dict[str, Entity]:
        return {one.name: Entity(id=entity_id(one.name), name=one.name) for one in referents}
