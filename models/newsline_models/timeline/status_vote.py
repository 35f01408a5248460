"""Chooses a row's status when its mentions give several."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from newsline_models.records import SourcedMention, Status, local_day
from newsline_models.records.annotation import CERTAINTY


def voted_status(mentions: Sequence[SourcedMention]) -> Status:
    """A plan has been carried out if a report on a later day than all of the plan's says so.

    Otherwise each article has a vote, so that one misread sentence cannot make a rumour a fact.
    The more certain status wins a tie.
    """
    if len({one.mention.status for one in mentions}) == 1:
        return mentions[0].mention.status
    reported = {(m.status, r.article, str(local_day(r.published) or "")) for r, m in mentions}
    last_open = max((day for status, _, day in reported if status != "happened"), default="")
    if any(status == "happened" and day > last_open for status, _, day in reported):
        return "happened"
    votes = Counter(status for status, _, _ in reported)
    return max(votes, key=lambda status: (votes[status], CERTAINTY[status]))
