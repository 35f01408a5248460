"""Decides from its clause whether a time phrase is before or after publication."""

from __future__ import annotations

from enum import Enum
from itertools import islice, takewhile

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.timex.phrases import Phrase
from newsline_models.lexicon.wordlists import wordset


class Tense(Enum):
    """The value is a weight on future dates: the higher it is, the less likely a future date."""

    PAST = 1000.0
    LIKELY_PAST = 4.0
    UNKNOWN = 1.5
    LIKELY_FUTURE = 0.3
    FUTURE = 0.001

    @property
    def is_future(self) -> bool:
        return self.value < 1

    @property
    def weakened(self) -> Tense:
        return {Tense.PAST: Tense.LIKELY_PAST, Tense.FUTURE: Tense.LIKELY_FUTURE}.get(self, self)


MAX_DEPTH = 12
PAST_AUXILIARIES = wordset("had has have was were did 've having")
# Participles and adjectives that put their date in the future: "due Friday", "set for May".
AWAITED = wordset(
    """due payable scheduled slated expected planned set effective upcoming forthcoming rescheduled
    poised anticipated"""
)
# An infinitive after these words is still to happen, whatever their tense: "agreed to sell".
INTENTIONS = wordset(
    """plan expect schedule set slate due intend hope aim agree promise pledge vow threaten want
    propose offer prepare likely poise ready seek need ask order urge invite decide go be have
    require forecast project predict suppose deadline commit look vote summon subpoena"""
)
# The date after these verbs is a new, later one: "put off until June", "called a vote for Sunday".
DEFERRALS = wordset(
    """postpone delay extend adjourn defer reschedule push put move set schedule call plan fix book
    remand suspend pencil announce give"""
)
ARRANGING = wordset("invite plan schedule summon")
DEADLINE_LEADS = wordset("until till by through before")
TARGET_LEADS = wordset("for to until till through")
ONSETS = wordset("beginning starting effective ending expiring maturing")
# In the simple present these verbs describe a schedule: "the trial starts on Monday".
TIMETABLE_VERBS = wordset(
    """begin start open end close expire resume take go meet arrive leave run launch return face
    vote play host visit travel head kick mature convene hold hit debut ship retire become
    report testify appear speak gather compete reopen"""
)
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
MODIFYING = wordset("poss compound nmod amod nummod")


def tense_of(phrase: Phrase) -> Tense:
    lead, head = phrase.before[-1], phrase.head
    if head.sentence.is_dateline:
        return Tense.UNKNOWN  # a dateline may be a day ahead of the publisher's time zone
    if lead == "since":
        return Tense.PAST
    if _is_awaited(phrase):
        return Tense.UNKNOWN if _was_called_off(phrase) else Tense.FUTURE
    if lead == "ended":
        return Tense.PAST
    if phrase.before[-2:] == ["ahead", "of"] or lead in ONSETS:
        return (
            Tense.PAST
            if _clause_tense(head) is Tense.PAST and lead in ONSETS
            else Tense.LIKELY_FUTURE
        )
    verb = governing_verb(head)
    tense = _clause_tense(head)
    if lead == "until" and verb and any(aux.lower == "had" for aux in verb.children_by("aux")):
        return tense.weakened if verb.lemma in DEFERRALS else Tense.PAST
    if verb and lead in TARGET_LEADS and verb.lemma in DEFERRALS and not _follows_from(phrase):
        return Tense.LIKELY_FUTURE
    if verb and _is_arranged(verb, phrase):
        return Tense.LIKELY_FUTURE
    if lead in DEADLINE_LEADS and tense in (Tense.UNKNOWN, Tense.LIKELY_FUTURE):
        return Tense.FUTURE
    noun = head.head if head.dep in MODIFYING else None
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
    if announced and announced.lemma in OCCASIONS:
        return tense.weakened
    if tense.is_future and lead == "in" and _is_background(head):
        return Tense.LIKELY_PAST
    if tense is Tense.UNKNOWN and _is_timetabled(head, lead):
        return Tense.LIKELY_FUTURE
    return tense.weakened if lead in TARGET_LEADS or lead in ("of", "by") else tense


def governing_verb(word: Word) -> Word | None:
    return next((above for above in islice(word.ancestors(), MAX_DEPTH) if above.is_verb), None)


def dates_speech(phrase: Phrase) -> bool:
    """Whether the phrase only dates a statement ("said on Monday"), not the story's events."""
    verb = governing_verb(phrase.head)
    return verb is not None and verb.lemma in SPEECH_VERBS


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


def _clause_tense(word: Word) -> Tense:
    verb = governing_verb(word)
    for _ in range(MAX_DEPTH):
        if verb is None:
            break
        if (tense := _verb_tense(verb)) is not None:
            return tense
        verb = governing_verb(verb)
    return _nearest_tense(word)


def _verb_tense(verb: Word) -> Tense | None:
    """Returns None if the verb has no tense of its own and inherits that of the verb above it."""
    if verb.lower == "according":
        return Tense.LIKELY_PAST  # the source has already spoken, even about the future
    auxiliaries = verb.children_by("aux", "auxpass")
    forms = {auxiliary.lower for auxiliary in auxiliaries}
    if "to" in forms:
        return _infinitive_tense(verb)
    if any(auxiliary.tag == "MD" for auxiliary in auxiliaries):
        if "have" in forms and "will" not in forms:
            return Tense.LIKELY_PAST
        subjects = verb.children_by("nsubj", "nsubjpass")
        is_denied = verb.child("neg") or any(s.child("preconj") for s in subjects)
        if "could" in forms and is_denied:
            return Tense.LIKELY_PAST  # "could not be reached on Friday"
        return (
            Tense.FUTURE if forms & {"will", "'ll", "’ll", "wo", "shall"} else Tense.LIKELY_FUTURE
        )
    is_awaited = verb.lower in AWAITED and (verb.lower != "set" or verb.child("xcomp"))
    if is_awaited and verb.tag == "VBN" and not forms & {"had", "has", "have"}:
        return Tense.LIKELY_FUTURE
    if verb.tag == "VBD" or forms & PAST_AUXILIARIES:
        return Tense.PAST
    is_when = any(child.lower == "when" for child in verb.children)
    if is_when and (verb.tag in ("VBZ", "VBP") or forms & {"is", "are"}):
        return Tense.LIKELY_FUTURE  # "when the minutes are released on Wednesday"
    if verb.tag == "VBN":
        return Tense.UNKNOWN if forms else None if verb.dep == "conj" else Tense.LIKELY_PAST
    if verb.tag == "VBG" and forms:
        return Tense.LIKELY_FUTURE
    if verb.tag in ("VBZ", "VBP"):
        if verb.sentence.field == "title":
            return Tense.LIKELY_PAST  # headlines report the past in the present tense
        if verb.lemma in TIMETABLE_VERBS or verb.lemma in INTENTIONS - {"be", "have", "look"}:
            return Tense.LIKELY_FUTURE
        return Tense.UNKNOWN
    return None


def _infinitive_tense(verb: Word) -> Tense | None:
    above = verb.head
    if above is None or (verb.sentence.field == "title" and not above.is_verb):
        return Tense.FUTURE  # "Bank to open on Monday"
    if above.lemma not in INTENTIONS and above.lower not in AWAITED:
        return Tense.LIKELY_FUTURE if verb.dep == "relcl" and verb.tag == "VBN" else None
    finite = above if above.is_verb else governing_verb(above)
    if finite is None:
        return Tense.LIKELY_FUTURE
    forms = {finite.lower, *(child.lower for child in finite.children_by("aux", "auxpass"))}
    if "had" in forms or above.lower == "went":
        return Tense.LIKELY_PAST
    return Tense.LIKELY_FUTURE if _verb_tense(finite) is Tense.PAST else Tense.FUTURE


def _nearest_tense(word: Word) -> Tense:
    """Guesses the tense from the preceding words when no governing verb has one."""
    words = word.sentence.words
    position = word.index - words[0].index
    for other in reversed(words[max(0, position - MAX_DEPTH) : position]):
        if other.lower == "will" or (other.tag == "TO" and word.sentence.field == "title"):
            return Tense.LIKELY_FUTURE
        if other.tag == "VBD":
            return Tense.LIKELY_PAST
    return Tense.UNKNOWN
