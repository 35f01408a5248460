"""Gives a happening one status and one date, from the rules and the encoder together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta

from newsline_models.annotate.english.analysis import Analysis, Dating
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.news.happenings import Happening, probability
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.records import Status

RULED_STATUS = 0.5  # the weight of the rules' status beside the encoder's
RULED_TIME, LIKELY_TIME = 0.45, 0.5  # the same for a stated time, and the total that it needs
FRESH = 0.45  # the probability from which an undated happening is news of the day
FRESH_DAYS = 2


def status_for(happening: Happening) -> Status:
    """Only the rules decide on a negation, since they can point to the word that expresses it."""
    ruled = {word: status_of(word) for word in happening.chances}
    if "negated" in ruled.values():
        return "negated"
    scores = {
        status: share + RULED_STATUS * happening.mean({w: s == status for w, s in ruled.items()})
        for status, share in zip(outputs.STATUSES, happening.shares(outputs.STATUS), strict=True)
        if status != "negated"
    }
    return max(scores, key=scores.__getitem__)


def dating_for(
    happening: Happening, status: Status, analysis: Analysis, dates: Mapping[Word, Dating]
) -> Dating:
    """`dates` are those that the triggers have got one by one."""
    today = analysis.published
    scores = _time_scores(happening, analysis, dates)
    likely = [
        time
        for time, score in scores.items()
        if score >= LIKELY_TIME
        and not (status == "happened" and today and (time.date or "") > today.isoformat())
    ]
    if best := max(likely, key=scores.__getitem__, default=None):
        within = (time for time in likely if (time.date or "").startswith(best.date or ""))
        best = max(within, key=lambda time: (len(time.date or ""), scores[time]))
        is_own = any(word.sentence is best.first.sentence for word in happening.chances)
        return Dating(best.date, best if is_own else None)
    if today is None or happening.shares(outputs.WHEN)[outputs.WHENS.index("now")] < FRESH:
        return Dating(None)
    guesses = (dates[word].date for word in happening.chances)
    return Dating(next((day for day in guesses if _is_fresh(day, today)), today.isoformat()))


def _time_scores(
    happening: Happening, analysis: Analysis, dates: Mapping[Word, Dating]
) -> dict[TimeExpression, float]:
    chances: dict[TimeExpression, dict[Word, float]] = defaultdict(dict)
    for time in (one for one in analysis.expressions if one.date):
        for word in happening.by_sentence:
            if (odds := analysis.reading.relation(word, "time", time.last)) is not None:
                chances[time][word] = probability(odds)
    stated = {dates[word].expression for word in happening.chances}
    return {
        time: happening.mean(own) + RULED_TIME * (time in stated) for time, own in chances.items()
    }


def _is_fresh(day: str | None, today: date) -> bool:
    return day in {(today - timedelta(days)).isoformat() for days in range(FRESH_DAYS + 1)}
