"""Dates events that have no stated time, by scoring each candidate date against "no date"."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Set
from functools import lru_cache

from newsline_models.annotate.english.analysis import Dating
from newsline_models.annotate.english.dating.cues import Cues, may_repeat
from newsline_models.annotate.english.dating.same_time import same_time_chain
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.parsing.document import Word, cached_per_word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import Weights, prefixed, steps, total
from newsline_models.lexicon.verbs import REPORTING, STATIVE
from newsline_models.lexicon.wordlists import wordset

FILE = "dates.json.gz"
LIKELY = 0.2  # chosen by cross-validation on the training corpora
EARLIER_WORDS = wordset(
    "ago already before earlier first formerly initially last once originally previous previously "
    "recent recently"
)
LEAD_SENTENCES = 2
NEWS_CUES = {"story", "today"}
UNDATED = Dating(None)  # for a trigger whose date cannot matter


def date_events(cues: Cues, weights: Weights, wanted: Set[Word]) -> dict[Word, Dating]:
    """Infers dates only for the `wanted` triggers, and for those that may lend them theirs."""
    borrowed = {_kind(word) for word in wanted if word not in cues.stated and may_repeat(word)}
    dates = {
        word: Dating(own.date, own)
        if (own := cues.stated.get(word))
        else _infer(word, cues, weights)
        if word in wanted or _kind(word) in borrowed
        else UNDATED
        for word in cues.analysis.triggers
    }
    return _reconciled(dates, cues)


@cached_per_word
def _kind(word: Word) -> tuple[str, str]:
    """What the mentions of one event have in common."""
    return root_of(word), status_of(word)


def _reconciled(dates: Mapping[Word, Dating], cues: Cues) -> dict[Word, Dating]:
    """Gives repeated mentions of an event one date, so that a timeline shows the event once."""
    reconciled = dict(dates)
    dated = defaultdict(list)
    for word, dating in dates.items():
        if dating.date is not None:
            dated[_kind(word)].append(word)
    for word, dating in dates.items():
        if dating.expression is None and dating is not UNDATED and word not in cues.vague:
            first = cues.same_event(word, dated[_kind(word)])
            if first is not None and (dating.date is None or _defers(word, first)):
                reconciled[word] = Dating(reconciled[first].date)
    return reconciled


def _defers(word: Word, first: Word) -> bool:
    """Whether to prefer the earlier trigger's date. With no tense, a noun is hard to date."""
    return not word.is_verb and first.index < word.index


def _infer(word: Word, cues: Cues, weights: Weights) -> Dating:
    if word in cues.vague:
        return Dating(None, is_vague=True)
    if together := cues.partner_date(word):
        return Dating(together)
    options = date_options(word, cues)
    if word.sentence.field == "title" and word.is_verb:
        return Dating(_headline_date(word, cues, options))
    if len(options) == 1:
        return Dating(None)
    odds = {day: math.exp(total(features, weights)) for day, features in options.items()}
    best = max((day for day in odds if day), key=odds.__getitem__, default=None)
    return Dating(best if best and odds[best] >= LIKELY * sum(odds.values()) else None)


def _headline_date(word: Word, cues: Cues, options: Mapping[str | None, list[str]]) -> str | None:
    """Dates a headline's verb like the story's opening, which usually reports the same event.

    This is a rule rather than a model because no corpus dates headlines.
    """
    if repeated := next((day for day, features in options.items() if "retold" in features), None):
        return repeated
    if status_of(word) in {"planned", "possible"}:
        return None
    return cues.opening_date or cues.story


def date_options(word: Word, cues: Cues) -> dict[str | None, list[str]]:
    """Returns the features of each candidate date. The key None stands for "no date"."""
    status, top = status_of(word), same_time_chain(word)[-1]
    form, top_form = _form(word), _form(top)
    is_speech = top.lemma in REPORTING
    context = (
        f"form {form}",
        f"top {top_form}",
        f"status {status}",
        *_context_features(word, top),
        f"history {cues.since_history(word)} {top_form} {is_speech}",
        f"place {min(word.sentence.index // 4, 3)} {top_form == 'past'} {is_speech}",
    )
    options: dict[str | None, list[str]] = {}
    recent = steps("recent", cues.analysis.reading.log_odds(word, outputs.RECENT))
    linked = cues.analysis.linked_dates(word)
    for day, names in cues.proposals(word).items():
        when = _when(day, cues.today)
        if _is_impossible(when, word, top, status == "happened", names):
            continue
        options[day] = [*_cue_features(tuple(names), when, len(day), form, top_form, status)]
        if not NEWS_CUES.isdisjoint(names):
            options[day] += prefixed("news", context[3:])
        options[day] += steps("linked", linked.get(day))
        options[day] += recent if cues.is_recent(day) else ()
    options[None] = ["none", *prefixed("none", context), *prefixed("none", recent)]
    return options


@lru_cache(maxsize=10_000)
def _cue_features(
    names: tuple[str, ...], when: str, length: int, form: str, top_form: str, status: str
) -> list[str]:
    context = f"form {form}", f"top {top_form}", f"status {status}"
    return [
        *(*names, f"{when} {length}", f"{when} {status}", f"{when} top {top_form}"),
        *(f"{name} {when}" for name in names),
        *(f"{name} {feature}" for name in names for feature in context),
    ]


def _is_impossible(when: str, word: Word, top: Word, has_happened: bool, cues: list[str]) -> bool:
    """Whether grammar rules the date out, whatever the model learned from the corpora."""
    if "partner" in cues:
        return False
    tense = tense_of(top)
    if when == "future":
        is_over = has_happened and tense in {"past", "perfect", "pluperfect"}
        # A future date carries over from an earlier sentence only to a definite plan that has the
        # same subject.
        is_loose = status_of(word) == "possible" or not any("True" in cue for cue in cues)
        return is_over or (is_loose and all(cue.startswith("carried") for cue in cues))
    if "retold" in cues:
        return False
    if not has_happened and status_of(word) != "negated":
        return when == "past" or tense in {"future", "modal", "none"}
    # An event in the pluperfect ("had closed") was over before the time of the story.
    return tense == "pluperfect" and not any(cue.startswith(("carried", "later")) for cue in cues)


def _when(day: str, today: str | None) -> str:
    if today is None or today.startswith(day):
        return "now"
    return "past" if day < today else "future"


def _form(word: Word) -> str:
    if not word.is_verb:
        return "noun" if word.is_noun else "adjective"
    tense = tense_of(word)
    return word.tag if tense == "none" else tense


def _context_features(word: Word, top: Word) -> list[str]:
    marks = [child.lower for child in top.children_by("mark")]
    if top.head is not None and top.dep in {"pobj", "pcomp"}:
        marks.append(top.head.lower)
    sort = "speech" if top.lemma in REPORTING else "state" if top.lemma in STATIVE else "deed"
    context = [f"{top.dep} {_form(top)}", f"{sort} {_form(top)}", *(f"mark {m}" for m in marks)]
    context.append(f"lead {word.sentence.index <= LEAD_SENTENCES}")
    if any(child.lower in EARLIER_WORDS for child in (*word.children, *top.children)):
        context.append(f"earlier {word.is_verb}")
    if not word.is_verb:
        determiner = word.child("det", "poss")
        context.append(f"{determiner.tag if determiner else 'bare'} {word.tag}")
    if top.head is not None:
        verb = next((above for above in top.ancestors() if tense_of(above) != "none"), None)
        context.append(f"under {tense_of(verb) if verb else ''} {top.is_verb}")
    return context
