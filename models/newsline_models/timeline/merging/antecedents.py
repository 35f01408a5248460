"""Decides which other cluster, if any, a cluster of news tells of again."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from newsline_models.timeline.merging.profile import NEAR_DAYS, Profile, Ref

# Similarity is the cosine of the encoder's vectors, plus or minus these.
SHARED_KEYWORDS, EACH_KEYWORD = 0.5, 0.04  # times the share that both have, and their number
SAME_SUMMARY, SAME_PARTY = 0.5, 0.15
SAME_AMOUNT, OTHER_AMOUNT, OTHER_PARTIES, OTHER_TYPE = 0.1, -0.15, -0.2, -0.15
# The similarity that a pair needs: if it is close in time, if one retells the other without an
# exact date, and if their dates differ.
NEARBY, RETOLD, REDATED = 0.75, 0.9, 1.35
LEAST_COSINE = 0.2
ROUNDING = 0.06  # "$2.6 billion" and "$2.55 billion" are the same amount
# These happen again and again in the same words, so only the date tells them apart.
RECURRING = {"market", "results"}
# An entity seldom has two of these in a day. All the figures of one report are one event.
ONCE_A_DAY = {"results": 0.4, "legal": 0.1, "leadership": 0.1, "market": 0.1, "funding": 0.2}


def antecedent_of(profile: Profile, others: Sequence[Profile]) -> Ref | None:
    """The order of `others` makes no difference."""
    own = profile.precedence
    if not (others := [one for one in others if one.ref != profile.ref]):
        return None
    margins = [
        (-margin, one.precedence)
        for one, cosine in _similar(profile, others)
        if one.precedence < own and (margin := _margin(profile, one, cosine)) > 0
    ]
    return min(margins)[1][-1] if margins else None


def possible_followers(profile: Profile, others: Sequence[Profile]) -> list[Profile]:
    """Returns those of `others` that might choose this cluster as their antecedent."""
    own = profile.precedence
    return [
        one
        for one, cosine in _similar(profile, others)
        if one.precedence > own and _margin(one, profile, cosine) > 0
    ]


def _similar(profile: Profile, others: Sequence[Profile]) -> Iterator[tuple[Profile, float]]:
    import numpy as np  # slow to import, and commands that only read timelines never get here

    others = [one for one in others if len(one.meaning) == len(profile.meaning)]
    packed = b"".join(one.meaning for one in (profile, *others))
    rows = np.frombuffer(packed, np.int8).reshape(-1, len(profile.meaning)).astype(np.int64)
    squares = np.maximum((rows * rows).sum(axis=1), 1)
    cosines = (rows[1:] @ rows[0]) / np.sqrt(squares[1:] * squares[0])
    for number in np.flatnonzero(cosines > LEAST_COSINE):
        yield others[number], float(cosines[number])


def _margin(later: Profile, earlier: Profile, cosine: float) -> float:
    shared = len(set(later.keywords) & set(earlier.keywords))
    similarity = (
        cosine
        + SHARED_KEYWORDS * shared / max(min(len(later.keywords), len(earlier.keywords)), 3)
        + EACH_KEYWORD * shared
        + SAME_SUMMARY * (later.summary_hash == earlier.summary_hash)
        + OTHER_TYPE * (later.type != earlier.type)
        + _evidence_of_parties(later, earlier)
        + _evidence_of_amounts(later, earlier)
    )
    if later.type == earlier.type and (day := later.day) and abs(day - (earlier.day or 0)) <= 1:
        similarity += ONCE_A_DAY.get(later.type, 0)
    return similarity - _needed(later, earlier)


def _needed(later: Profile, earlier: Profile) -> float:
    """`later` is dated no more exactly than `earlier`."""
    if (later.status == "negated") != (earlier.status == "negated"):
        return math.inf  # a denial is not what it denies
    is_recurring = not RECURRING.isdisjoint({later.type, earlier.type})
    is_reported_together = abs(later.reported - earlier.reported) <= NEAR_DAYS
    if later.day and earlier.day and abs(later.day - earlier.day) <= NEAR_DAYS:
        if later.day == earlier.day:
            return NEARBY
        if later.is_stated and earlier.is_stated:
            return REDATED if abs(later.day - earlier.day) == 1 and not is_recurring else math.inf
        return RETOLD if is_recurring else NEARBY
    if (earlier.date or "").startswith(later.date or ""):
        if later.status == "happened" and 0 < later.reported < (earlier.day or 0) - 1:
            return REDATED  # it was over before the other's date, so that date would be wrong
        return NEARBY if is_reported_together else REDATED if is_recurring else RETOLD
    plan, outcome = sorted((later, earlier), key=lambda one: one.status == "happened")
    if plan.status != "happened" and plan.reported <= outcome.reported + NEAR_DAYS:
        is_same_time = is_reported_together and not (later.is_stated and earlier.is_stated)
        return NEARBY if is_same_time else math.inf if is_recurring else REDATED
    return math.inf if is_recurring or (later.is_stated and earlier.is_stated) else REDATED


def _evidence_of_parties(one: Profile, other: Profile) -> float:
    if not (one.parties and other.parties):
        return 0.0
    return OTHER_PARTIES if set(one.parties).isdisjoint(other.parties) else SAME_PARTY


def _evidence_of_amounts(one: Profile, other: Profile) -> float:
    agreements = [
        math.isclose(value, rival, rel_tol=ROUNDING)
        for value, unit in one.amounts
        for rival, rivals_unit in other.amounts
        if unit == rivals_unit
    ]
    return SAME_AMOUNT if any(agreements) else OTHER_AMOUNT if agreements else 0.0
