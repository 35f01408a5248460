"""Lists the statuses and dates that a happening might have, with the evidence for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from datetime import timedelta

from newsline_models.annotate.english.analysis import Analysis, Dating
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.news.happenings import Happening, log_odds
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import steps
from newsline_models.records import Status

FRESH_DAYS = 3
LINKED = -1.0  # the log odds that a date needs from the encoder, if no rule gives it
# An article's likely subject is fresh news, unless its own clause says otherwise.
SURELY_NEW = 0.5


def status_options(happening: Happening) -> dict[Status, list[str]]:
    """The wording has the last say: "will" has not happened, and only a negation is negated."""
    ruled = {word: status_of(word) for word in happening.chances}
    tense = tense_of(happening.trigger)
    possible = set(outputs.STATUSES) - ({"negated"} - set(ruled.values()))
    if ruled[happening.trigger] == "negated" and happening.trigger.child("neg"):
        possible = {"negated"}
    elif tense in {"future", "modal"} and "happened" not in ruled.values():
        possible.remove("happened")
    return {
        status: [
            f"status {status}",
            f"status {status} {tense}",
            *steps("status", log_odds(share)),
            *steps(
                "status ruled", log_odds(happening.mean({w: ruled[w] == status for w in ruled}))
            ),
            *([f"status {status} ruled anywhere"] if status in ruled.values() else []),
        ]
        for status, share in zip(outputs.STATUSES, happening.shares(outputs.STATUS), strict=True)
        if status in possible
    }


def date_options(
    happening: Happening, status: Status, analysis: Analysis, dates: Mapping[Word, Dating]
) -> dict[str | None, list[str]]:
    """`dates` are those that the triggers have got one by one. None stands for "no date"."""
    today = analysis.published.isoformat() if analysis.published else None
    links = _links(happening, analysis)
    stated = {word: dates[word].date for word in happening.chances if dates[word].expression}
    whens = dict(zip(outputs.WHENS, happening.shares(outputs.WHEN), strict=True))
    sentences = {word.sentence for word in happening.chances}
    nearby = {time.date for time in analysis.expressions if time.first.sentence in sentences}
    linked = (day for day in links if max(links[day].values()) >= LINKED)
    proposed = [*linked, *stated.values(), today, None, *sorted(filter(None, nearby))]
    past_days = {day for day in nearby if day and today and len(day) == len(today) and day <= today}
    options = {}
    for day in _possible_dates(proposed, happening, status, analysis, dates):
        when = _when(day, analysis)
        kind = "none" if day is None else "today" if day == today else when
        guessed = happening.mean({word: dates[word].date == day for word in happening.chances})
        features = [kind, f"{kind} {status}", f"{kind} {tense_of(happening.trigger)}"]
        features += [f"{kind} {len(day or '')}", f"{kind} rival {bool(stated)}"]
        features += steps("when", log_odds(whens[when])) + steps("guessed", log_odds(guessed))
        features += steps(f"{when} leading", log_odds(happening.leading))[3:]
        features += [
            f"near {day in nearby} {when} {len(day or '')}",
            f"past day {bool(past_days)} {day in past_days} {kind} {bool(stated)}",
            f"sole {nearby == {day}} {bool(nearby)} {kind} {len(sentences) > 1}",
        ]
        if day in stated.values():
            features += ["stated", f"stated {len(day or '')}", f"stated {when} {status}"]
            features += ["stated at best"] * (day == stated.get(happening.trigger))
            features += [f"stated {when} leading {happening.leading > SURELY_NEW}"]
        if day is not None and day in links:
            features += [*steps("linked", happening.mean(links[day])), f"nearby {day in nearby}"]
        options[day] = [f"date {feature}" for feature in features]
    return options


def _possible_dates(
    proposed: list[str | None],
    happening: Happening,
    status: Status,
    analysis: Analysis,
    dates: Mapping[Word, Dating],
) -> list[str | None]:
    """Leaves out what the wording rules out, whatever the model would make of it."""
    if all(dates[word].is_vague for word in happening.by_sentence):
        return [None]
    days = list(dict.fromkeys(proposed))
    if status == "happened":
        days = [day for day in days if _when(day, analysis) != "future"]
    own = dates[happening.trigger].date if dates[happening.trigger].expression else None
    if own and own in days:
        days = [own] if len(happening.by_sentence) == 1 else [day for day in days if day]
    if analysis.published and happening.leading > SURELY_NEW and len(days) > 1:
        is_exact = own and not analysis.published.isoformat().startswith(own)
        days = [day for day in days if _when(day, analysis) == "now" or (is_exact and day == own)]
    return days


def dating_of(word: Word, day: str | None, analysis: Analysis, own: Dating) -> Dating:
    """The date counts as stated for a trigger if a time expression in its sentence gives it."""
    if day is None or (own.expression and own.date == day):
        return own if day else Dating(None)
    times = (t for t in analysis.expressions if t.date == day and t.first.sentence is word.sentence)
    return Dating(day, next(times, None))


def _links(happening: Happening, analysis: Analysis) -> dict[str, dict[Word, float]]:
    """Returns, for each date in the text, the encoder's log odds that it is each trigger's."""
    found: dict[str, dict[Word, float]] = defaultdict(dict)
    for word in happening.by_sentence:
        for day, odds in analysis.linked_dates(word).items():
            found[day][word] = odds
    return found


def _when(day: str | None, analysis: Analysis) -> outputs.When:
    if day is None or analysis.published is None:
        return "past"
    if day > analysis.published.isoformat():
        return "future"
    earliest = (analysis.published - timedelta(FRESH_DAYS)).isoformat()
    return "now" if len(day) == len(earliest) and day >= earliest else "past"
