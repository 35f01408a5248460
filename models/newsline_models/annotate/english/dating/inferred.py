"""Dates the events that state no time, by weighing the cues for each date against having none."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from newsline_models.annotate.english.analysis import Analysis, Argument, Dating
from newsline_models.annotate.english.dating.cues import Cues
from newsline_models.annotate.english.dating.same_time import same_time_chain
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import Weights, total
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


def date_events(
    analysis: Analysis, arguments: Mapping[Word, Sequence[Argument]], weights: Weights
) -> dict[Word, Dating]:
    cues = Cues(analysis, arguments)
    dates = {
        word: Dating(own.date, own)
        if (own := cues.stated.get(word))
        else _infer(word, cues, weights)
        for word in analysis.triggers
    }
    return _agreed(dates, cues)


def _agreed(dates: Mapping[Word, Dating], cues: Cues) -> dict[Word, Dating]:
    """An event that an article tells twice gets one date, or it would stand twice in a timeline."""
    agreed = dict(dates)
    kinds = {word: (root_of(word), status_of(word)) for word in dates}
    dated = defaultdict(list)
    for word, dating in dates.items():
        if dating.date is not None:
            dated[kinds[word]].append(word)
    for word, dating in dates.items():
        if dating.expression is None and word not in cues.vague:
            first = cues.same_event(word, dated[kinds[word]])
            if first is not None and (dating.date is None or _defers(word, first)):
                agreed[word] = Dating(agreed[first].date)
    return agreed


def _defers(word: Word, first: Word) -> bool:
    """A noun has no tense to go by, so its own date is the weaker guess."""
    return not word.is_verb and first.index < word.index


def _infer(word: Word, cues: Cues, weights: Weights) -> Dating:
    options = date_options(word, cues)
    if together := next((day for day, features in options.items() if "partner" in features), None):
        return Dating(together)
    if word.sentence.field == "title" and word.is_verb and word not in cues.vague:
        return Dating(_headline_date(word, cues, options))
    odds = {day: math.exp(total(features, weights)) for day, features in options.items()}
    best = max((day for day in odds if day), key=odds.__getitem__, default=None)
    return Dating(best if best and odds[best] >= LIKELY * sum(odds.values()) else None)


def _headline_date(word: Word, cues: Cues, options: Mapping[str | None, list[str]]) -> str | None:
    """A headline's present tense tells of what the story's opening dates. No corpus dates them."""
    if retold := next((day for day, features in options.items() if "retold" in features), None):
        return retold
    if status_of(word) in {"planned", "possible"}:
        return None
    return cues.opening_date or cues.story


def date_options(word: Word, cues: Cues) -> dict[str | None, list[str]]:
    """The features of each date that the event could have, and of its having none."""
    status, top = status_of(word), same_time_chain(word)[-1]
    form, top_form = _form(word), _form(top)
    traits = [f"form {form}", f"top {top_form}", f"status {status}", *_traits(word, top)]
    is_speech = top.lemma in REPORTING
    traits.append(f"history {cues.since_history(word)} {top_form} {is_speech}")
    traits.append(f"place {min(word.sentence.index // 4, 3)} {top_form == 'past'} {is_speech}")
    options: dict[str | None, list[str]] = {}
    for day, names in cues.proposals(word).items():
        when = _when(day, cues.today)
        if _is_impossible(when, word, top, status == "happened", names):
            continue
        options[day] = [*names, f"{when} {len(day)}", f"{when} {status}", f"{when} top {top_form}"]
        options[day] += [f"{name} {when}" for name in names]
        options[day] += [f"{name} {trait}" for name in names for trait in traits[:3]]
        options[day] += [f"news {trait}" for trait in traits[3:] if NEWS_CUES & set(names)]
    options[None] = ["none", *(f"none {trait}" for trait in traits)]
    return options


def _is_impossible(when: str, word: Word, top: Word, has_happened: bool, cues: list[str]) -> bool:
    """Grammar rules some dates out, whatever the corpora's habits suggest."""
    if "partner" in cues:
        return False
    tense = tense_of(top)
    if when == "future":
        is_over = has_happened and tense in {"past", "perfect", "pluperfect"}
        # Only a firm plan of the same subject goes on from the sentence before.
        is_loose = status_of(word) == "possible" or not any("True" in cue for cue in cues)
        return is_over or (is_loose and all(cue.startswith("carried") for cue in cues))
    if "retold" in cues:
        return False
    if not has_happened and status_of(word) != "negated":
        return when == "past" or tense in {"future", "modal", "none"}
    # What "had happened" was over before the time that the story has reached.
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


def _traits(word: Word, top: Word) -> list[str]:
    marks = [child.lower for child in top.children_by("mark")]
    if top.head is not None and top.dep in {"pobj", "pcomp"}:
        marks.append(top.head.lower)
    sort = "speech" if top.lemma in REPORTING else "state" if top.lemma in STATIVE else "deed"
    traits = [f"{top.dep} {_form(top)}", f"{sort} {_form(top)}", *(f"mark {m}" for m in marks)]
    traits.append(f"lead {word.sentence.index <= LEAD_SENTENCES}")
    if any(child.lower in EARLIER_WORDS for child in (*word.children, *top.children)):
        traits.append(f"earlier {word.is_verb}")
    if not word.is_verb:
        determiner = word.child("det", "poss")
        traits.append(f"{determiner.tag if determiner else 'bare'} {word.tag}")
    if top.head is not None:
        verb = next((above for above in top.ancestors() if tense_of(above) != "none"), None)
        traits.append(f"under {tense_of(verb) if verb else ''} {top.is_verb}")
    return traits
