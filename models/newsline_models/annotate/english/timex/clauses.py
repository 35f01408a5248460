"""Finds the clause that a word belongs to, and whether it tells of the past or the future."""

from __future__ import annotations

from enum import Enum
from itertools import islice

from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.verbs import REPORTING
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
# In the simple present these verbs describe a schedule: "the trial starts on Monday".
TIMETABLE_VERBS = wordset(
    """begin start open end close expire resume take go meet arrive leave run launch return face
    vote play host visit travel head kick mature convene hold hit debut ship retire become
    report testify appear speak gather compete reopen"""
)


def governing_verb(word: Word) -> Word | None:
    """Returns the first verb above a word.

    In "said on Monday it would close", that is "said", though the parser often chooses "close".
    """
    below = word
    for above in islice(word.ancestors(), MAX_DEPTH):
        if above.is_verb:
            return _speech_verb(above, below) or above
        below = above
    return None


def _speech_verb(verb: Word, adverbial: Word) -> Word | None:
    speech, subject = verb.head, verb.child("nsubj", "nsubjpass")
    if verb.dep != "ccomp" or speech is None or speech.lemma not in REPORTING or subject is None:
        return None
    if adverbial.dep not in ("prep", "npadvmod") or adverbial.index > subject.index:
        return None
    return speech if adverbial.subtree()[0].index == speech.index + 1 else None


def clause_tense(word: Word) -> Tense:
    verb = governing_verb(word)
    for _ in range(MAX_DEPTH):
        if verb is None:
            break
        if (tense := verb_tense(verb)) is not None:
            return tense
        verb = governing_verb(verb)
    return _nearest_tense(word)


def verb_tense(verb: Word) -> Tense | None:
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
    return Tense.LIKELY_FUTURE if verb_tense(finite) is Tense.PAST else Tense.FUTURE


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
