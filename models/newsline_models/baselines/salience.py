"""Scores by rules how much an event matters, for the papers' methods, which have no encoder."""

from __future__ import annotations

from newsline_models.annotate.english.events.arguments import has_light_verb
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import auxiliaries, tense_of
from newsline_models.lexicon.verbs import DENYING, HEDGING, IMPLYING, PLANNING, REPORTING, STATIVE
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import Status

# Weights by WordNet lexicographer file. Actions count for more than speech, thoughts and states.
FIELD_WEIGHTS = {"communication": 0.4, "cognition": 0.3, "emotion": 0.25, "stative": 0.3}
# WordNet classes these verbs as speech, thoughts or states, but in the news they are actions.
NEWS_ACTIONS = wordset(
    "accept appoint approve ban cancel charge convict delay dismiss end endorse name nominate "
    "order postpone recall reject rule sentence sign sue suspend veto"
)
INTRODUCING = DENYING | HEDGING | IMPLYING | PLANNING
ACTION, NOMINAL, SPEECH, STATE = 0.55, 0.3, 0.1, 0.15
STATUS_FACTORS: dict[Status, float] = {
    "happened": 1.0,
    "planned": 0.9,
    "negated": 0.7,
    "possible": 0.6,
}
LEAD_BONUS, STATED_BONUS, MAIN_CLAUSE_BONUS = 0.15, 0.1, 0.1


def salience_of(trigger: Word, status: Status, *, in_lead: bool, is_stated: bool) -> float:
    """`in_lead` is true in the headline and in the first sentence of the text."""
    is_main = trigger.head is None or (
        trigger.dep in {"ccomp", "xcomp", "conj"} and trigger.head.head is None
    )
    weight = _weight(trigger)
    bonus = LEAD_BONUS * in_lead + STATED_BONUS * is_stated + MAIN_CLAUSE_BONUS * is_main
    return round((weight + bonus * weight / ACTION) * STATUS_FACTORS[status], 2)


def _weight(trigger: Word) -> float:
    lemma = trigger.lemma
    if not trigger.is_verb:
        return ACTION if has_light_verb(trigger) else NOMINAL
    if lemma == "deny":  # a denial is news, whether a clause or an object follows
        return NOMINAL
    if lemma in REPORTING and (trigger.child("ccomp") or not trigger.child("dobj")):
        return SPEECH
    if lemma in STATIVE or (lemma in INTRODUCING and trigger.child("xcomp")):
        return STATE
    verb = trigger.lexicon.verbs.get(lemma)
    weight = FIELD_WEIGHTS.get(verb.field, ACTION) if verb and lemma not in NEWS_ACTIONS else ACTION
    is_simple_present = tense_of(trigger) == "present" and not auxiliaries(trigger)
    is_habit = is_simple_present and trigger.sentence.field == "text"
    return weight * (0.7 if is_habit else 1)
