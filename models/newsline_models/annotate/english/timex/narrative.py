"""Gives a date without a year the year of the history that the article is telling."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.annotate.english.timex.clauses import Tense, governing_verb
from newsline_models.annotate.english.timex.grammar import Form
from newsline_models.annotate.english.timex.named import read_named
from newsline_models.annotate.english.timex.periods import Period
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.annotate.english.timex.readings import Reading, Story, dated
from newsline_models.annotate.english.timex.tense import dates_speech, tense_of
from newsline_models.annotate.english.timex.yearly import choose, states_year, yearly_of

NEWS_DAYS = 365
MAX_SENTENCES = 2  # from one date of a history to the next
MAX_YEARS = 3


def read_in_history(
    phrase: Phrase, previous: tuple[Phrase, Reading] | None, later: Sequence[Phrase], story: Story
) -> Reading | None:
    """Reads "In October" as October 2016 in "It bought the mill in March 2016. In October, ...".

    In news, a bare month is usually the latest one, so the history must also go on afterwards, or
    the article must have told nothing but history. Returns None otherwise.
    """
    yearly, today = yearly_of(phrase), story.published
    if previous is None or today is None or yearly is None or not _lacks_year(phrase):
        return None
    earlier, start = previous[0], previous[1].period
    if start is None or start.timeline_date is None or not _is_step(phrase):
        return None
    if start.unit == "year" and _share_clause(earlier, phrase):
        found = yearly.in_year(start.start.year)  # "In 2016, it sold the mill on May 4"
        return dated(found, yearly.unit) if found and found.start <= today else None
    if not _is_old(start, story) or not _is_step(earlier) or not _are_near(earlier, phrase):
        return None
    found = choose(yearly.around(start.start), start.start, Tense.FUTURE)
    if found is None:
        return None
    is_same_year = start.is_within("month") and found.start.year == start.start.year
    is_all_history = all(_is_old(anchor, story) for anchor in story.anchors)
    following = next((one for one in later if not _lacks_year(one)), None)
    if following is not None and _continues(found, phrase, following, story):
        return dated(found, yearly.unit)
    is_only_history = is_same_year and is_all_history and following is None
    return dated(found, yearly.unit) if is_only_history else None


def _lacks_year(phrase: Phrase) -> bool:
    is_anchored = states_year(phrase) or phrase.slot("pointer", "beyond", "short_weekday", "nth")
    return phrase.rule.form is Form.NAMED and "month" in phrase.slots and not is_anchored


def _is_old(period: Period, story: Story) -> bool:
    return story.published is not None and period.days_from(story.published) < -NEWS_DAYS


def _are_near(earlier: Phrase, later: Phrase) -> bool:
    return later.first.sentence.index - earlier.first.sentence.index <= MAX_SENTENCES


def _share_clause(year: Phrase, phrase: Phrase) -> bool:
    is_opening = year.first.index - year.first.sentence.words[0].index <= 1
    is_own = governing_verb(year.head) is governing_verb(phrase.head)
    return is_opening and is_own and year.before[-1] in ("in", "", ".") and _is_step(year)


def _is_step(phrase: Phrase) -> bool:
    """Whether the phrase dates a main clause in the simple past, as the steps of a history do."""
    verb = governing_verb(phrase.head)
    if verb is None or verb.dep not in ("ROOT", "conj") or tense_of(phrase) is not Tense.PAST:
        return False
    if any(helper.lemma == "have" for helper in verb.children_by("aux")):
        return False
    is_modifier = phrase.head.dep in ("compound", "nmod", "poss")
    return not is_modifier and phrase.before[-1] not in ("since", "than", "from", "for", "of", "to")


def _continues(found: Period, phrase: Phrase, following: Phrase, story: Story) -> bool:
    """Whether the next date in the text is a later step of the same history."""
    if following.rule.form is not Form.NAMED or "year" not in following.slots:
        return False
    end = read_named(following, story).period
    if end is None or not _are_near(phrase, following) or not _is_step(following):
        return False
    is_later = end.days_from(found.start) >= 0 and end.start.year - found.start.year <= MAX_YEARS
    return is_later and (_is_old(end, story) or not dates_speech(following))
