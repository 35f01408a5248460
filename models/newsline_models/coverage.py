"""What one article says about one entity: the unit that is attached to a timeline."""

from __future__ import annotations

import re
from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from newsline_models.dates import local_day
from newsline_models.records import Category, DateBasis, Entity, Field, Role, Signature, Status

UNDATED = "undated:"
PERIOD = re.compile(r"\d{4}(-\d\d){0,2}")


class Claim(Struct, frozen=True, kw_only=True):
    """An event mention with all that clustering needs.

    `key` names it within its article, and survives edits that only shift the text.
    """

    key: str
    field: Field
    start: int
    trigger: str
    sentence: str
    offset: int
    date: str | None
    date_basis: DateBasis
    date_text: str | None
    status: Status
    category: Category
    role: Role
    summary: str
    salience: float
    signature: Signature
    sentence_number: int | None = None


class Coverage(Struct, frozen=True, kw_only=True):
    """An article's complete list of claims about an entity."""

    entity: Entity
    article: str
    title: str
    url: str | None
    source: str | None
    published: str | None
    sketch: bytes
    claims: tuple[Claim, ...]

    def by_bucket(self) -> dict[str, Coverage]:
        """Splits the claims into temporal clusters (Navarro-Colorado and Saquete, 3.1.3).

        Undated claims go by publication day, or else by article, so no bucket grows for ever.
        """
        undated = f"{UNDATED}{local_day(self.published) or self.article}"
        buckets = defaultdict(list)
        for claim in self.claims:
            buckets[claim.date or undated].append(claim)
        return {bucket: replace(self, claims=tuple(claims)) for bucket, claims in buckets.items()}


def period_of(bucket: str) -> str | None:
    """The date of a bucket's events or, for undated ones, the day of publication."""
    period = bucket.removeprefix(UNDATED)
    is_id = period != bucket and len(period) != len("YYYY-MM-DD")
    return period if PERIOD.fullmatch(period) and not is_id else None
