"""Decides from its clause whether a time phrase is before or after publication."""

from __future__ import annotations

from itertools import islice, takewhile

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.labels import PREMODIFIERS
from newsline_models.annotate.english.timex.clauses import (
    AWAITED,
    MAX_DEPTH,
    Tense,
    clause_tense,
    governing_verb,
    verb_tense,
)
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.lexicon.verbs import APPOINTING
from newsline_models.lexicon.wordlists import wordset

# The date after these verbs is a new, later one: "put off until June", "called a vote for Sunday".
DEFERRALS = wordset(
    """postpone delay extend adjourn defer reschedule push put move set schedule call plan fix book
    remand suspend pencil announce give"""
)
ARRANGING = wordset("invite plan schedule summon")
DEADLINE_LEADS = wordset("until till by through before")
TARGET_LEADS = wordset("for to until till through")
ONSETS = wordset("beginning starting effective ending expiring maturing")
SPEECH_VERBS = wordset("say tell report add state write note")
# Scheduled events. Their date is as often future as past, whatever the clause's tense: "criticised
# Sunday's vote".
OCCASIONS = wordset(
    """election vote meeting summit game match final referendum deadline hearing conference launch
    ceremony primary debate poll talk trial race ballot session funeral visit delivery contract
    strike protest rally demonstration"""
)
APPROACHES = wordset("up run buildup prepare preparation campaign candidate")
WITHIN_OR_AFTER = wordset("in at during after following")
AWAITED_LEADS = wordset("for on in from")


def tense_of(phrase: Phrase) -> Tense:
    lead, head = phrase.before[-1], phrase.head
    if head.sentence.is_dateline:
        return Tense.UNKNOWN  # a dateline may be a day ahead of the publisher's time zone
    if lead == "since":
        return Tense.PAST
    if _is_start(phrase):
        return Tense.LIKELY_FUTURE
    if _is_awaited(phrase):
        return Tense.UNKNOWN if _was_called_off(phrase) else Tense.FUTURE
    if lead == "ended":
        return Tense.PAST
    if phrase.before[-2:] == ["ahead", "of"] or lead in ONSETS:
        return (
            Tense.PAST
            if clause_tense(head) is Tense.PAST and lead in ONSETS
            else Tense.LIKELY_FUTURE
        )
    verb = governing_verb(head)
    tense = clause_tense(head)
    if lead == "until" and verb and any(aux.lower == "had" for aux in verb.children_by("aux")):
        return tense.weakened if verb.lemma in DEFERRALS else Tense.PAST
    if verb and lead in TARGET_LEADS and verb.lemma in DEFERRALS and not _follows_from(phrase):
        return Tense.LIKELY_FUTURE
    if verb and _is_arranged(verb, phrase):
        return Tense.LIKELY_FUTURE
    if lead in DEADLINE_LEADS and tense in (Tense.UNKNOWN, Tense.LIKELY_FUTURE):
        return Tense.FUTURE
    noun = head.head if head.dep in PREMODIFIERS else None
    if noun is not None:
        if noun.lemma in OCCASIONS:
            return _occasion_tense(noun, tense)
        if _is_approached(noun) or _is_to_come(noun):
            return Tense.LIKELY_FUTURE
        is_topic = tense.is_future and noun.dep == "nsubj"
        return Tense.UNKNOWN if is_topic else Tense.LIKELY_PAST
    if lead == "record" and phrase.before[-2] == "of":
        return Tense.LIKELY_FUTURE  # a dividend "to holders of record May 5"
    dated = head.head.head if head.dep == "pobj" and head.head else head.head
    if dated and dated.is_noun and (_is_approached(dated) or _is_to_come(dated)):
        return Tense.LIKELY_FUTURE
    announced = verb.child("dobj") if verb and verb.lemma in ("announce", "call") else None
    is_perfect = verb is not None and any(c.lower in ("has", "have") for c in verb.children)
    if announced and (announced.lemma in OCCASIONS or is_perfect):
        return tense.weakened
    if tense.is_future and lead == "in" and _is_background(head):
        return Tense.LIKELY_PAST
    if tense is Tense.UNKNOWN and _is_timetabled(head, lead):
        return Tense.LIKELY_FUTURE
    return tense.weakened if lead in TARGET_LEADS or lead in ("of", "by") else tense


def dates_speech(phrase: Phrase) -> bool:
    """Whether the phrase only dates a statement ("said on Monday"), not the story's events."""
    verb = governing_verb(phrase.head)
    return verb is not None and verb.lemma in SPEECH_VERBS


def _is_start(phrase: Phrase) -> bool:
    """Whether a past decision takes effect then, which may be just before publication or after."""
    lead = phrase.before[-2 if phrase.before[-1] in ("from", "in", "on") else -1]
    if lead not in ("beginning", "effective", "starting"):
        return False
    verbs = (word for word in islice(phrase.head.ancestors(), MAX_DEPTH) if word.is_verb)
    verb = next((word for word in verbs if word.lower not in ONSETS), None)
    if verb is None or verb_tense(verb) is not Tense.PAST:
        return False
    return lead == "effective" or verb.lemma in APPOINTING


def _is_awaited(phrase: Phrase) -> bool:
    word, lead = phrase.before[-2:]
    if word == "set":
        return lead == "for"  # unlike "a record set in May"
    if lead == "set":
        return phrase.after[0] in ("as", "for")
    return lead in AWAITED or (word in AWAITED and lead in AWAITED_LEADS)


def _is_to_come(noun: Word) -> bool:
    """Whether the noun is marked as future: "an expected election", "crude for delivery"."""
    if noun.lemma == "delivery" and noun.head and noun.head.lower == "for":
        return True
    return any(word.lower in AWAITED - {"set", "effective"} for word in noun.children_by("amod"))


def dates_clause(phrase: Phrase) -> bool:
    """Whether the phrase modifies a verb, its subject or its object, not a more distant noun."""
    above = phrase.head.head
    if above and phrase.head.dep == "pobj":
        above = above.head
    return above is None or above.dep != "pobj" or phrase.before[-1] in ("on", "since")


def _is_approached(occasion: Word) -> bool:
    """Whether the event is still to come: "ahead of the vote", "the run-up to the election"."""
    if occasion.head and occasion.head.lemma == "await":
        return True
    preposition = occasion.head if occasion.dep == "pobj" else None
    above = preposition.head if preposition else None
    if above is None:
        return False
    return above.lemma == "ahead" or (above.lemma in APPROACHES and occasion.lemma in OCCASIONS)


def _occasion_tense(occasion: Word, clause: Tense) -> Tense:
    preposition = occasion.head.lower if occasion.dep == "pobj" and occasion.head else None
    if clause.is_future or _is_approached(occasion):
        return Tense.LIKELY_FUTURE
    if preposition == "since" or (clause is Tense.PAST and preposition in WITHIN_OR_AFTER):
        return Tense.PAST
    return Tense.LIKELY_PAST if clause is Tense.PAST and preposition is None else Tense.UNKNOWN


def _is_arranged(verb: Word, phrase: Phrase) -> bool:
    """Whether the date is that of an arranged event, as in "has scheduled a vote on Monday"."""
    if verb.index > phrase.head.index or verb.lemma not in ARRANGING:
        return False
    occasions = (word for word in verb.subtree() if word.lemma in OCCASIONS)
    return any(verb.index < word.index < phrase.head.index for word in occasions)


def _is_background(head: Word) -> bool:
    """Whether the phrase dates an earlier event: "will hold rates after an increase in May"."""
    above = takewhile(lambda word: not word.is_verb, islice(head.ancestors(), MAX_DEPTH))
    return any(word.lower == "after" for word in above)


def _is_timetabled(head: Word, lead: str) -> bool:
    """Whether "is" or "are" states a schedule, as in "the funeral is on Saturday"."""
    verb = head.head.head if lead == "on" and head.head else head.head
    return verb is not None and verb.lower in ("is", "are") and head.dep != "nsubj"


def _was_called_off(phrase: Phrase) -> bool:
    lead = [word.lower for step in range(-5, 0) if (word := phrase.neighbour(step))]
    return "had" in lead or "originally" in lead


def _follows_from(phrase: Phrase) -> bool:
    return any((word := phrase.neighbour(step)) and word.lower == "from" for step in range(-5, 0))
