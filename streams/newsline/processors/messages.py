"""What the stages send each other, packed, on the `annotations` and `mentions` topics."""

from __future__ import annotations

from msgspec import Struct

from newsline.revisions import NO_RETRACTION, NO_REVISION
from newsline_models.coverage import Coverage
from newsline_models.records import Annotation


class Annotated(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A revision with its annotation, or a retraction."""

    article: str
    revision: bytes = NO_REVISION
    retraction: bytes = NO_RETRACTION
    annotation: Annotation | None = None


class MentionList(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that an article now says about an entity. Without `coverage`, that is nothing."""

    entity: str
    article: str
    version: bytes
    coverage: Coverage | None = None
