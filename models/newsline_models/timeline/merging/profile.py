"""What merging needs to know of a cluster, and the keys under which it is found."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from newsline_models.lexicon.names import name_words
from newsline_models.records import Event, EventType, SourcedMention, Status, local_day

MAX_KEYWORDS = 12
NEAR_DAYS = 3
DAY = len("YYYY-MM-DD")


class Ref(NamedTuple):
    """Where a cluster is stored."""

    bucket: str
    id: str


class Profile(Struct, frozen=True, array_like=True):
    """`reported` is the day of the first report, as an ordinal, or 0 if that is unknown.

    Only clusters that share one of their `keys` are compared, which bounds the work.
    """

    ref: Ref
    date: str | None
    is_stated: bool
    reported: int
    status: Status
    type: EventType
    meaning: bytes
    keywords: tuple[str, ...]
    parties: tuple[str, ...]
    amounts: tuple[tuple[float, str], ...]
    summary_hash: int
    keys: tuple[str, ...]

    @property
    def day(self) -> int | None:
        return _ordinal(self.date)

    @property
    def precedence(self) -> tuple[int, bool, bool, int, Ref]:
        """An antecedent has a lower value than those that choose it.

        A plan chooses its outcome. The other way round, one plan could tie two events together.
        """
        is_open = self.status != "happened"
        return -len(self.date or ""), is_open, not self.is_stated, self.reported, self.ref


def profile_of(bucket: str, event: Event, group: Sequence[SourcedMention]) -> Profile | None:
    """`group` is in publication order. Returns None unless the encoder has taken it for news."""
    news = [one.mention for one in group if one.mention.signature.meaning]
    if not news:
        return None
    own_name = set(name_words(group[0].report.entity.name))
    counts = Counter(
        word for one in news for word in one.signature.keywords if word not in own_name
    )
    keywords = tuple(word for word, _ in counts.most_common(MAX_KEYWORDS))
    first = local_day(event.first_reported)
    reported = first.toordinal() if first else 0
    # Two days that are at most NEAR_DAYS apart fall into the same span in one of these two series.
    spans = {
        f"{(day + shift) // (2 * NEAR_DAYS)}+{shift}"
        for day in filter(None, (_ordinal(event.date), reported))
        for shift in (0, NEAR_DAYS)
    }
    return Profile(
        ref=Ref(bucket, event.id),
        date=event.date,
        is_stated=event.date_basis == "stated",
        reported=reported,
        status=event.status,
        type=event.type,
        meaning=_mean([one.signature.meaning for one in news]),
        keywords=keywords,
        parties=tuple(party.id for party in event.parties),
        amounts=tuple((amount.value, amount.unit) for amount in event.amounts),
        summary_hash=zlib.crc32(event.summary.encode()),
        keys=(
            *sorted(spans),
            *(f"w:{w}:{year}" for year in _years(event, first) for w in keywords),
        ),
    )


def _years(event: Event, reported: date | None) -> list[int]:
    """Keywords are filed by year, so that their lists do not grow with the timeline."""
    years = {int(event.date[:4])} if event.date else set()
    if reported:
        years.add(reported.year)
        years.add(reported.year - (event.date is None))  # it may retell last year's news
        years.add(reported.year + (event.status in {"planned", "possible"}))
    return sorted(years) or [0]


@lru_cache(maxsize=4096)  # comparing two profiles asks for their days several times
def _ordinal(day: str | None) -> int | None:
    return date.fromisoformat(day).toordinal() if day and len(day) == DAY else None


def _mean(meanings: Sequence[bytes]) -> bytes:
    """Works in whole numbers, so that the result is the same on every machine."""
    vectors = [memoryview(one).cast("b") for one in dict.fromkeys(meanings)]
    if len(vectors) == 1:
        return meanings[0]
    means = (sum(column) // len(vectors) for column in zip(*vectors, strict=False))
    return bytes(mean & 0xFF for mean in means)
