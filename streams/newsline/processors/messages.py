"""What the stages send each other, packed, on the `annotations` and `mentions` topics."""

from __future__ import annotations

from msgspec import Struct, field

from newsline.formats.revisions import NO_RETRACTION, NO_REVISION
from newsline.store.watchlist import WatchlistVersion
from newsline_models.records import Annotation, ArticleMentions, MentionEdit


class Relink(Struct, frozen=True):
    """Asks for a range of this record's own partition to be linked again.

    The cause is an edit of the watchlist or, if `generation` is set, that generation's upgrade.
    """

    watchlist: WatchlistVersion = field(name="edition")
    start: int
    end: int | None  # None for all that comes before this record
    generation: int = 0


class Annotated(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A revision with its annotation, a retraction, a user's edits, or a request to link again.

    `upgrade` marks an old article that was annotated again.
    """

    article: str
    revision: bytes = NO_REVISION
    retraction: bytes = NO_RETRACTION
    annotation: Annotation | None = None
    relink: Relink | None = None
    upgrade: bool = False
    edits: tuple[MentionEdit, ...] = ()


class MentionList(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that an article now says about an entity. Without `report`, that is nothing.

    `edits` are all the users' edits of the article so far. With an empty `version`, which outranks
    nothing, the list brings only those.
    """

    entity: str
    article: str
    version: bytes
    report: ArticleMentions | None = field(default=None, name="coverage")
    upgrade: bool = False
    edits: tuple[MentionEdit, ...] = ()
