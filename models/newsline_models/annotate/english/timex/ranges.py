"""Completes one end of a range from the other: in "from March to May 2019", March is in 2019."""

from __future__ import annotations

from newsline_models.annotate.english.timex.clauses import Tense
from newsline_models.annotate.english.timex.grammar import Form
from newsline_models.annotate.english.timex.lexicon import WEEKDAYS
from newsline_models.annotate.english.timex.named import read_named
from newsline_models.annotate.english.timex.periods import period_around
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.annotate.english.timex.readings import Reading, Story, dated
from newsline_models.annotate.english.timex.tense import tense_of
from newsline_models.annotate.english.timex.yearly import choose, states_year, yearly_of
from newsline_models.lexicon.wordlists import wordset

RANGE_LINKS = wordset("to through thru until till - – —")
LIST_LINKS = wordset("and or")
LISTED_DAYS = 92


def read_in_range(
    phrase: Phrase, previous: tuple[Phrase, Reading] | None, following: Phrase | None, story: Story
) -> Reading | None:
    """Returns None if the phrase is not in a range, or needs nothing from the other end."""
    if (
        phrase.rule.form is not Form.NAMED
        or states_year(phrase)
        or phrase.slot("pointer", "beyond", "nth", "shift")
    ):
        return None
    yearly = yearly_of(phrase)
    if yearly and following and _are_linked(phrase, following, RANGE_LINKS | LIST_LINKS):
        end = read_named(following, story).period if yearly_of(following) else None
        shares_year = states_year(following) or tense_of(phrase) is Tense.PAST
        if end and end.unit != "year" and shares_year and _is_range_or_dated(phrase, following):
            return dated(choose(yearly.around(end.start), end.start, Tense.PAST), yearly.unit)
    if previous is None or (start := previous[1].period) is None or start.unit == "year":
        return None
    links = RANGE_LINKS | LIST_LINKS if previous[0].before[-1] == "between" else RANGE_LINKS
    if yearly and yearly.unit == start.unit and _are_linked(previous[0], phrase, LIST_LINKS):
        # "In January and February" means consecutive months, whatever the tense suggests.
        listed = choose(yearly.around(start.start), start.start, Tense.FUTURE)
        if listed and listed.days_from(start.start) <= LISTED_DAYS:
            return dated(listed, yearly.unit)
    if not _are_linked(previous[0], phrase, links):
        return None
    if yearly:
        return dated(choose(yearly.around(start.start), start.start, Tense.FUTURE), yearly.unit)
    if "weekday" in phrase.slots and "month" not in previous[0].slots and start.unit == "day":
        ahead = (WEEKDAYS[phrase.slots["weekday"]] - start.start.isoweekday()) % 7
        return dated(period_around(start.start, "day", ahead), "day")
    return None


def _is_range_or_dated(start: Phrase, end: Phrase) -> bool:
    return states_year(end) or start.before[-1] == "between" or end.before[-1] in RANGE_LINKS


def _are_linked(start: Phrase, end: Phrase, links: frozenset[str]) -> bool:
    return (
        end.first.index - start.last.index <= 2
        and end.before[-1] in links
        and start.rule.form is end.rule.form
        and start.first.sentence.paragraph == end.first.sentence.paragraph
    )
