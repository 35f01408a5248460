"""Tells the time of an act from a period that it covers or a target that it sets.

None of these dates is the day of the act: "raised its forecast for 2026", "postponed the vote to
May 14", "reported third-quarter profit", "named a new chief, effective July 1".
"""

from __future__ import annotations

from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.lexicon.verbs import APPOINTING, MOVEMENTS, SCHEDULING
from newsline_models.lexicon.wordlists import wordset

# After these words a date is a limit or a point of comparison, not the event's time.
NOT_WHEN = wordset(
    "after against ahead before beyond compared over since than till to until versus vs. with"
)
RANGE_WORDS = wordset("through till to until")
ONSETS = wordset("as beginning starting")
LEAVING = wordset("depart leave quit resign retire step")
TARGETS = wordset("date deadline estimate expectation forecast goal guidance outlook target")
FORECASTING = wordset("aim anticipate estimate expect forecast guide predict project see target")
RESULTS = wordset(
    "account earning earnings figure income loss margin number profit report result revenue sale"
)
ACCOUNTING = MOVEMENTS | wordset(
    "announce beat book decrease double earn generate grow increase miss post publish record "
    "release report shrink swing top widen narrow"
)
REPORTING_DAYS = 120  # results are news for this long after their period ends


def blocks(word: Word, below: Word, head: Word) -> bool:
    """Whether a word above a time's `head` keeps the time from dating anything further up."""
    governor = word.head
    is_direct = below is head or (head.head is below and not below.is_verb and _is_period(below))
    if word.lemma in TARGETS and word.is_noun:
        return below.lower in {"for", "of"} or below.dep == "appos"
    if word.dep not in {"prep", "agent"}:
        return False
    if word.lower == "for":
        return is_direct and governor is not None and not _awaits(governor)
    if word.lower == "by" and is_direct:
        return governor is None or (governor.is_verb and status_of(governor) == "happened")
    if word.lower == "through":
        return is_direct
    if word.lower == "of" and below.lower == "year" and word.head and not below.child("amod"):
        return word.head.label != "DATE" and word.head.child("det", "amod") is None  # an award
    if word.lower == "over" and below.lower == "weekend":
        return False
    if word.lower == "from":  # dates "idled from February to April", not "rose 2% from Tuesday"
        return governor is None or not (governor.is_verb and _opens_period(word, governor))
    return word.lower in NOT_WHEN


def is_covered(expression: TimeExpression, event: Word) -> bool:
    """Whether the expression is a period or a target of the event, and not its time."""
    ahead, lead = expression.days_ahead, expression.first.neighbour(-1)
    has_happened = event.is_verb and status_of(event) == "happened"
    if has_happened and ahead is not None and ahead > 0 and not _may_be_timetable(event):
        return True
    if has_happened and _is_onset(expression, event):
        return event.lemma not in LEAVING and tense_of(event) != "present"
    if len(expression.date or "") > len("YYYY"):
        return False
    if lead is not None and lead.lower == "time" and ahead == 0:
        return True  # "raised rates for the fourth time this year"
    if ahead is not None and ahead >= 0 and _is_forecast(event, expression):
        return True
    is_fresh = ahead is not None and ahead >= -REPORTING_DAYS
    is_results = event.lemma in (ACCOUNTING if event.is_verb else RESULTS | ACCOUNTING)
    return is_fresh and is_results and _is_accounting_period(expression) and _is_reported(event)


def _is_period(noun: Word) -> bool:
    return noun.lower in {"fiscal", "half", "months", "period", "quarter", "season", "year"}


def _awaits(governor: Word) -> bool:
    """Whether "for" gives the time of something arranged: "the vote is set for Monday"."""
    is_passive = governor.tag == "VBN" and governor.child("dobj", "nsubj") is None
    return is_passive and governor.lemma in SCHEDULING


def _opens_period(preposition: Word, verb: Word) -> bool:
    is_range = any(word.lower in RANGE_WORDS for word in (*preposition.subtree(), *verb.children))
    is_amount = any(child.label in {"PERCENT", "MONEY", "CARDINAL"} for child in verb.children)
    if verb.lemma in SCHEDULING:
        return False  # "moved the vote from May 3 to May 14"
    if tense_of(verb) in {"future", "modal", "none"}:
        return not is_amount
    return is_range and not is_amount and verb.lemma not in MOVEMENTS


def _may_be_timetable(verb: Word) -> bool:
    """Whether the verb's form allows a future date, as in "the board meets on Friday"."""
    tense = tense_of(verb)
    if tense == "present":  # a headline reports the past in the present tense
        return verb.sentence.field == "text" and verb.lemma not in FORECASTING
    return tense == "none" and verb.dep != "xcomp" and verb.lemma not in SCHEDULING


def _is_onset(expression: TimeExpression, verb: Word) -> bool:
    second, first = (expression.first.neighbour(step) for step in (-2, -1))
    if first is None:
        return False
    lead = second.lower if second and first.tag == "IN" else first.lower
    return lead in {"effect", "effective"} or (lead in ONSETS and verb.lemma in APPOINTING)


def _is_forecast(event: Word, expression: TimeExpression) -> bool:
    if expression.first.index < event.index:
        return event.is_noun and event.lemma in TARGETS  # "its 2026 forecast"
    objects = [event, *event.children_by("dobj")]
    is_forecast = event.lemma in FORECASTING or any(word.lemma in TARGETS for word in objects)
    return is_forecast and expression.first.lower != "earlier"


def _is_accounting_period(expression: TimeExpression) -> bool:
    words = {expression.first.lower, getattr(expression.last.neighbour(-1), "lower", "")}
    return expression.value[4:6] in {"-Q", "-H"} or not words.isdisjoint({"financial", "fiscal"})


def _is_reported(event: Word) -> bool:
    """Whether the event is a figure of the accounts, unlike a deal that "closed" in a quarter."""
    is_act = event.lemma in {"announce", "close", "end", "finish", "open", "release"}
    if is_act and event.is_verb:
        return any(word.lemma in RESULTS for word in event.children_by("dobj"))
    return status_of(event) == "happened"
