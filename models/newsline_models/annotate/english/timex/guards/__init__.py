"""Rejects phrases that only look like times: "may", "2000 jobs", "the Sunday Times"."""

from __future__ import annotations

from newsline_models.annotate.english.timex.guards import days, units, years
from newsline_models.annotate.english.timex.phrases import Phrase

GUARDS = days.GUARDS | years.GUARDS | units.GUARDS


def is_temporal(phrase: Phrase) -> bool:
    if phrase.before[-1] in ("/", "@", "_", "=") and not phrase.before[-2].isdigit():
        return False  # part of a URL or an email address
    guard = GUARDS.get(phrase.rule.name)
    return guard is None or guard(phrase)
