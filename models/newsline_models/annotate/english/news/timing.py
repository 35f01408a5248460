"""Lists the dates that a happening might have, with the evidence for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta

from newsline_models.annotate.english.analysis import Analysis, Dating
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.encoder.reading import Floats
from newsline_models.annotate.english.news.happenings import Happening, log_odds, vector_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.annotate.english.weights import prefixed, steps
from newsline_models.lexicon.verbs import REPORTING
from newsline_models.records import EVENT_TYPES, Status

FRESH_DAYS = 3
LINKED = -1.0  # the log odds that a date needs from the encoder, if no rule gives it
# An article's likely subject is fresh news, unless its own clause says otherwise.
SURELY_NEW = 0.5
RELATED = 0.3  # the cosine that another event needs to lend its day, unless it is a statement
LIKE, APART = (0.1, 0.3, 0.5, 0.7), (0, 1, 3)  # cosines, and distances in sentences

RecentEvent = tuple[Word, str, Floats]  # its trigger, day and vector


def date_options(
    happening: Happening,
    status: Status,
    analysis: Analysis,
    dates: Mapping[Word, Dating],
    recent: Sequence[RecentEvent],
) -> dict[str | None, list[str]]:
    """`dates` are those that the triggers have got one by one. None stands for "no date"."""
    today = analysis.published.isoformat() if analysis.published else None
    links = _links(happening, analysis)
    stated = {word: dates[word].date for word in happening.chances if dates[word].expression}
    sentences = {word.sentence for word in happening.chances}
    nearby = {time.date for time in analysis.expressions if time.first.sentence in sentences}
    linked = (day for day in links if max(links[day].values()) >= LINKED)
    fresh = _fresh_days(happening, recent)
    proposed = [*linked, *stated.values(), today, None, *sorted(filter(None, nearby)), *fresh]
    possible = _possible_dates(proposed, happening, status, analysis, dates)
    if len(possible) == 1:
        return {possible[0]: []}
    whens = dict(zip(outputs.WHENS, happening.shares(outputs.WHEN), strict=True))
    type_, is_leading = EVENT_TYPES[happening.likeliest_type], happening.leading > SURELY_NEW
    past_days = {day for day in nearby if day and today and len(day) == len(today) and day <= today}
    options = {}
    for day in possible:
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
        features += [f"{type_} {kind} {len(day or '')} {day in stated.values()}"]
        features += [f"{kind} {cue}" for cue in fresh.get(day or "", ())]
        features += [
            f"{kind} {is_leading} fresh {today in fresh} {len(fresh.keys() - {today}) > 0}"
        ]
        for time in analysis.expressions if day in nearby else ():
            if time.date == day and time.first.sentence in sentences:
                features += [f"{cue} {when}" for cue in _wording(time, happening)]
        if day in stated.values():
            features += ["stated", f"stated {len(day or '')}", f"stated {when} {status}"]
            features += ["stated at best"] * (day == stated.get(happening.trigger))
            features += [f"stated {when} leading {is_leading}"]
        if day is not None and day in links:
            features += [*steps("linked", happening.mean(links[day])), f"nearby {day in nearby}"]
        options[day] = list(prefixed("date", dict.fromkeys(features)))
    return options


def recent_events(analysis: Analysis, dates: Mapping[Word, Dating]) -> list[RecentEvent]:
    """Returns the events that the article dates within the last few days."""
    today = analysis.published
    days = {str(today - timedelta(days)) for days in range(FRESH_DAYS)} if today else set()
    return [
        (word, dating.date, vector_of(word, analysis.reading))
        for word, dating in dates.items()
        if dating.expression and dating.date and dating.date in days and word in analysis.reading
    ]


def _fresh_days(happening: Happening, recent: Sequence[RecentEvent]) -> dict[str, list[str]]:
    """Returns the recent days that the article gives other events, and how those relate to this.

    An article often gives the day of its news only once, as in "she wrote in a note on Tuesday".
    """
    found: dict[str, list[str]] = {}
    for word, day, vector in recent:
        cosine = float(happening.vector.dot(vector))
        if cosine < RELATED and word.lemma not in REPORTING:
            continue
        cues = found.setdefault(day, ["fresh", f"fresh first {not found}"])
        apart = min(abs(word.sentence.index - one.sentence.index) for one in happening.chances)
        cues += [f"fresh like {limit}" for limit in LIKE if cosine > limit]
        cues += [f"fresh within {limit}" for limit in APART if apart <= limit]
        cues += ["fresh speech"] * (word.lemma in REPORTING)
    return found


def _wording(time: TimeExpression, happening: Happening) -> list[str]:
    """Says how a time expression stands in the sentence of one of the happening's triggers."""
    before, after = time.first.neighbour(-1), time.last.neighbour(1)
    trigger = next(one for one in happening.chances if one.sentence is time.first.sentence)
    verb = next((one for one in time.last.ancestors() if one.is_verb), None)
    link = "own" if verb in happening.chances else verb.dep if verb else ""
    return [
        f"after {before.lower if before and before.tag in {'IN', 'TO'} else ''}",
        f"before {after.tag[:2] if after else ''}",
        f"under {link} {any(one is verb for one in trigger.ancestors())}",
        f"unit {time.value[4:6] if time.value[5:6].isalpha() else len(time.value)}",
    ]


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
    guess = dates[happening.trigger].date
    is_told = any(word.is_verb or word.sentence.field == "title" for word in happening.chances)
    if not is_told and guess and _when(guess, analysis) == "past":
        return [guess]  # "the purchase" only refers back to what the article has dated
    days = list(dict.fromkeys(proposed))
    if status == "happened":
        days = [day for day in days if _when(day, analysis) != "future"]
    own = dates[happening.trigger].date if dates[happening.trigger].expression else None
    if own and own in days:
        days = [own] if len(happening.by_sentence) == 1 else [day for day in days if day]
    elif guess and _when(guess, analysis) == "now" and _is_announced(happening, analysis):
        days = [day for day in days if day]
    if analysis.published and happening.leading > SURELY_NEW and len(days) > 1:
        is_exact = own and not analysis.published.isoformat().startswith(own)
        days = [day for day in days if _when(day, analysis) != "past" or (is_exact and day == own)]
    return days


def _is_announced(happening: Happening, analysis: Analysis) -> bool:
    """Whether the text opens with it in the present perfect, which is how fresh news is told."""
    text = (s for s in analysis.document.sentences if s.field == "text" and not s.is_dateline)
    opening = next(text, None)
    return any(
        word.sentence is opening and word.head is None and tense_of(word) == "perfect"
        for word in happening.chances
    )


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
