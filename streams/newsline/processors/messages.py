"""What the stages send each other, packed, on the `annotations` and `mentions` topics."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from newsline.revisions import NO_RETRACTION, NO_REVISION
from newsline.store.watchlist import Edition
from newsline_models.coverage import Coverage
from newsline_models.records import Annotation


class Relink(Struct, frozen=True):
    """Asks for a range of this record's own partition to be linked with a new watchlist."""

    edition: Edition
    start: int
    end: int | None  # None for all that comes before this record

    @property
    def told(self) -> Edition:
        return replace(self.edition, untold=None)


class Annotated(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A revision with its annotation, a retraction, or a request to link again."""

    article: str
    revision: bytes = NO_REVISION
    retraction: bytes = NO_RETRACTION
    annotation: Annotation | None = None
    relink: Relink | None = None


class MentionList(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that an article now says about an entity. Without `coverage`, that is nothing."""

    entity: str
    article: str
    version: bytes
    coverage: Coverage | None = None
