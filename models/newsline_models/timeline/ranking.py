"""Works out a row's salience from its mentions."""

from __future__ import annotations

import math
from collections.abc import Sequence

from newsline_models.records import MAIN_SALIENCE, SourcedMention, Status, local_day

# A main event's strength counts its impact, its best mention, a headline, a stated day, its having
# happened, and each doubling of its independent reports and of the weeks in which it was reported.
PER_IMPACT, PER_MENTION, PER_HEADLINE, PER_DAY, PER_FACT = 1.8, 2.0, 0.6, 0.9, 0.5
PER_REPORTS, PER_WEEKS = 1.0, 0.1
HALF_STRENGTH = 6.0  # this strength is halfway from MAIN_SALIENCE to 1
# Each further report of a lesser event closes this share of the gap to the main events.
CORROBORATION = 0.1
LEAST_STEP = 0.0001


def salience_of(
    group: Sequence[SourcedMention], reports: int, status: Status, has_stated_day: bool
) -> float:
    """A row is main only if one of its mentions is, however often it is reported."""
    best = max(one.mention.salience for one in group)
    if best < MAIN_SALIENCE:
        gap = (MAIN_SALIENCE - best) * (1 - CORROBORATION) ** (reports - 1)
        return round(MAIN_SALIENCE - max(gap, LEAST_STEP), 4)
    days = (local_day(one.report.published) for one in group)
    weeks = min(reports, len({day.toordinal() // 7 for day in days if day}) or 1)
    main = (one.mention for one in group if one.mention.salience >= MAIN_SALIENCE)
    strength = (
        PER_IMPACT * max(mention.signature.impact for mention in main)
        + PER_MENTION * (min(best, 1) - MAIN_SALIENCE) / (1 - MAIN_SALIENCE)
        + PER_HEADLINE * any(one.mention.field == "title" for one in group)
        + PER_DAY * has_stated_day
        + PER_FACT * (status == "happened")
        + PER_REPORTS * math.log2(reports)
        + PER_WEEKS * math.log2(weeks)
    )
    return round(MAIN_SALIENCE + (1 - MAIN_SALIENCE) * strength / (strength + HALF_STRENGTH), 4)
