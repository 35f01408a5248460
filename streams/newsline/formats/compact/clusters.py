"""The compact form of a cluster, which says little that its mentions do not."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.formats.compact.differences import Differences, corrected, differences
from newsline.formats.compact.mentions import (
    SALIENCE_STEPS,
    CompactMention,
    CompactReport,
    date_of,
    in_steps,
)
from newsline_models.records import Event, Mention
from newsline_models.timeline import EventCluster, Profile, Ref

# The method's values when the format was made. They stay, whatever becomes of the method's.
SHOWN_MENTIONS, MAIN_STEPS, MAX_KEYWORDS, NEAR_DAYS = 10, 7000, 12, 3
DAY = len("YYYY-MM-DD")

Mentions = Sequence[tuple[CompactReport, CompactMention]]


class CompactCluster(Struct, array_like=True, gc=False):
    """`members` are places among the bucket's mentions, and `quoted` is a place among `members`."""

    members: list[int]
    salience: int
    quoted: int
    profile: Differences = {}
    event: Differences = {}
    cluster: Differences = {}
    row: Differences | None = None


def compact_cluster(
    cluster: EventCluster, members: list[int], bucket: str, mentions: Mentions
) -> CompactCluster:
    event, group = cluster.event, [mentions[place] for place in members]
    quotes = [(one.summary, one.trigger) for _, one in group]
    quoted = quotes.index(own) if (own := (event.summary, event.trigger)) in quotes else 0
    compact = CompactCluster(members, in_steps(event.salience, SALIENCE_STEPS), quoted)
    keys = _keys(group)
    compact.event = differences(event, _event(compact, bucket, group, keys[0]))
    compact.row = None if cluster.row is None else differences(cluster.row, event)
    if (profile := _profile(bucket, event, group)) and cluster.profile:
        profile, guessed = replace(cluster.profile, keys=()), profile
        compact.profile = differences(profile, guessed)
    guess = EventCluster(event, keys, profile and _with_keys(profile), row=cluster.row)
    compact.cluster = differences(cluster, guess)
    return compact


def full_cluster(
    one: CompactCluster, bucket: str, mentions: Mentions, *, with_profile: bool
) -> EventCluster:
    group = [mentions[place] for place in one.members]
    keys = _keys(group)
    event = corrected(_event(one, bucket, group, keys[0]), one.event)
    profile = _profile(bucket, event, group) if with_profile else None
    profile = profile and _with_keys(corrected(profile, one.profile))
    row = None if one.row is None else corrected(event, one.row)
    return corrected(EventCluster(event, keys, profile, row=row), one.cluster)


def _keys(group: Mentions) -> tuple[str, ...]:
    return tuple([f"{one.key}@{report.article}" for report, one in group])


def _event(one: CompactCluster, bucket: str, group: Mentions, first_key: str) -> Event:
    first, quoted = group[0][0], group[one.quoted][1]
    return Event(
        id=hashlib.blake2b(json.encode([first.id, bucket, first_key]), digest_size=8).hexdigest(),
        date=date_of(bucket),
        date_basis=quoted.date_basis,
        status=quoted.status,
        trigger=quoted.trigger,
        summary=quoted.summary,
        reports=len({report.article for report, _ in group}),
        mention_count=len(group),
        salience=one.salience / SALIENCE_STEPS,
        mentions=tuple([_shown(*sourced) for sourced in group[:SHOWN_MENTIONS]]),
        main=one.salience >= MAIN_STEPS,
        type=quoted.type,
        parties=quoted.parties,
        amounts=quoted.amounts,
        first_reported=first.published,
        last_reported=group[-1][0].published,
    )


def _shown(report: CompactReport, one: CompactMention) -> Mention:
    return Mention(
        article=report.article,
        url=report.url,
        title=report.title,
        source=report.source,
        published=report.published,
        trigger=one.trigger,
        sentence=one.sentence,
        field=one.field,
        start=one.sentence_start + one.offset,
        offset=one.offset,
        date_text=one.date_text,
        sentence_number=one.sentence_number,
    )


def _profile(bucket: str, event: Event, group: Mentions) -> Profile | None:
    if not (news := [one for _, one in group if one.meaning]):
        return None
    own = group[0][0].id.split("-")
    words = [word for one in news for word in one.keywords if word not in own]
    commonest = sorted(dict.fromkeys(words), key=words.count, reverse=True)
    return Profile(
        ref=Ref(bucket, event.id),
        date=event.date,
        is_stated=event.date_basis == "stated",
        reported=_ordinal((event.first_reported or "")[:DAY]),
        status=event.status,
        type=event.type,
        meaning=news[0].meaning if len(news) == 1 else _mean([one.meaning for one in news]),
        keywords=tuple(commonest[:MAX_KEYWORDS]),
        parties=tuple([party.id for party in event.parties]),
        amounts=tuple([(amount.value, amount.unit) for amount in event.amounts]),
        summary_hash=zlib.crc32(event.summary.encode()),
        keys=(),
    )


def _mean(meanings: Sequence[bytes]) -> bytes:
    vectors = [memoryview(one).cast("b") for one in dict.fromkeys(meanings)]
    return bytes([sum(column) // len(vectors) & 0xFF for column in zip(*vectors, strict=False)])


def _with_keys(one: Profile) -> Profile:
    spans = {
        f"{(day + shift) // (2 * NEAR_DAYS)}+{shift}"
        for day in filter(None, (_ordinal(one.date or ""), one.reported))
        for shift in (0, NEAR_DAYS)
    }
    years = {one.date[:4]} if one.date else set()
    if 0 < one.reported <= date.max.toordinal():
        year, is_open = date.fromordinal(one.reported).year, one.status in {"planned", "possible"}
        years.update(map(str, (year, year - (one.date is None), year + is_open)))
    words = [f"w:{word}:{year}" for year in sorted(years) or ["0"] for word in one.keywords]
    return replace(one, keys=(*sorted(spans), *words))


@lru_cache(maxsize=4096)
def _ordinal(day: str) -> int:
    try:
        return date(*map(int, day.split("-"))).toordinal() if len(day) == DAY else 0
    except (TypeError, ValueError):
        return 0
