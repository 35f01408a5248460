"""What is stored of an entity besides its events: its totals, and an entry for each article."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from newsline_models.records import Entity, MentionEdit
from newsline_models.timeline import entity_of

HEAD = "head"
LONG_EVENTS, LONG_ARTICLES = 200, 100  # from either on, a timeline has pages and indexes


class Head(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entity's totals. Every commit changes the head, even one that keeps the cursor.

    `nonce` distinguishes two workers' commits. `names` counts the current articles for each
    spelling of the name, and `labels` those for each kind, alias and ticker. `time` is the commit's
    time, in seconds since the epoch. `generation` is the latest that has written to this entity.
    """

    commit: int = 0
    nonce: int = 0
    cursor: str | None = None
    events: int = 0
    names: dict[str, int] = {}
    time: int = 0
    generation: int = 0
    labels: dict[str, int] = {}
    former_name: str = ""  # once no article is left, for telling that its last event was withdrawn
    indexed: bool | None = None

    @property
    def is_long(self) -> bool:
        return bool(
            self.indexed or self.events >= LONG_EVENTS or sum(self.names.values()) >= LONG_ARTICLES
        )

    def entity(self, id_: str) -> Entity:
        entity = entity_of(id_, self.names, self.labels)
        return replace(entity, name=entity.name or self.former_name)


class ArticleEntry(Struct, frozen=True, array_like=True):
    """The version of an article's mention list that is applied, and the buckets that hold it.

    The entry is kept even when the list is empty. `edits` are all that users have made to the
    article's mentions, on any timeline.
    """

    version: bytes
    name: str | None = None
    buckets: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    edits: tuple[MentionEdit, ...] = ()
