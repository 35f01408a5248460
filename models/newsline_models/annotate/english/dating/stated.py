"""Links each event to the time expression in its own clause."""

from __future__ import annotations

from collections.abc import Set

from newsline_models.annotate.english.events.arguments import is_passive, subject_of
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.lexicon.verbs import LIGHT, MOVEMENTS
from newsline_models.lexicon.wordlists import wordset

# After these words a date is a limit or a point of comparison, not the event's time.
NOT_WHEN = wordset("after against ahead before beyond compared over than till to until versus with")
RANGE_WORDS = wordset("through till to until")
OCCURRING = wordset("be begin come expect happen hold occur plan schedule set slate start take")
PREMODIFIERS = wordset("amod compound nmod nummod poss")
MAX_STEPS = 8


def stated_times(
    document: Document, expressions: list[TimeExpression], triggers: Set[Word]
) -> dict[Word, TimeExpression]:
    """Maps each event to its dated time expression. Of several, the closest in the tree wins.

    Among expressions within two steps of the trigger, the most precise date wins.
    """
    best: dict[Word, tuple[tuple[int, int], TimeExpression]] = {}
    for expression in expressions:
        if expression.date is None:
            continue
        for steps, event in _governors(_head(expression, document), triggers):
            rank = (steps > 2, -len(expression.date) if steps <= 2 else steps)
            if event not in best or rank < best[event][0]:
                best[event] = rank, expression
    return {event: expression for event, (_, expression) in best.items()}


def vaguely_timed(
    document: Document, expressions: list[TimeExpression], triggers: Set[Word]
) -> set[Word]:
    """Returns the events whose time does not resolve to a date: "in the 1980s", "months ago"."""
    points = (e for e in expressions if e.type in {"DATE", "TIME"} and not e.date)
    vague = (e for e in points if e.value != "PRESENT_REF")
    return {event for e in vague for _, event in _governors(_head(e, document), triggers)}


def _head(expression: TimeExpression, document: Document) -> Word:
    words = document.words[expression.first.index : expression.last.index + 1]
    outer = [word for word in words if word.head not in words]
    return min(outer, key=lambda word: (word.dep == "punct", sum(1 for _ in word.ancestors())))


def _governors(head: Word, triggers: Set[Word]) -> list[tuple[int, Word]]:
    """Returns the events that a time expression dates, each with its distance in the tree.

    These are the event nouns above the expression's head, and then the first verb.
    """
    found: list[tuple[int, Word]] = []
    below = head
    for steps, word in enumerate(head.ancestors(), start=1):
        if steps > MAX_STEPS or _blocks(word, below):
            break
        if word.is_verb and word.dep != "prep":
            if below is head and head.dep == "dobj" and any(c.lower == "as" for c in word.children):
                break  # "declared January 2 as a day of mourning"
            return [
                *found,
                (steps, word),
                *((steps + 1, w) for w in _event_subject(word, triggers)),
            ]
        if word in triggers:
            found.append((steps, word))
        if below is head and head.dep in PREMODIFIERS and not _is_setting(word):
            break  # "the 1991 agreement" dates the agreement alone
        below = word
    return found


def _event_subject(verb: Word, triggers: Set[Word]) -> list[Word]:
    """Returns the subject if it is the real event, as in "the vote is set for Monday"."""
    if verb.lemma not in OCCURRING and not (verb.lemma in LIGHT and is_passive(verb)):
        return []
    subject = subject_of(verb)
    return [subject] if subject is not None and subject in triggers else []


def _blocks(word: Word, below: Word) -> bool:
    if word.dep not in {"prep", "agent"}:
        return False
    governor = word.head
    if word.lower == "since":
        return governor is None or tense_of(governor) not in {"perfect", "pluperfect"}
    if word.lower == "from":  # dates "idled from February to April", not "rose 2% from Tuesday"
        return governor is None or not (governor.is_verb and _opens_period(word, governor))
    if word.lower == "to" and governor is not None:
        return governor.lemma not in {"delay", "move", "postpone", "push"}
    return word.lower in NOT_WHEN


def _opens_period(preposition: Word, verb: Word) -> bool:
    is_range = any(word.lower in RANGE_WORDS for word in (*preposition.subtree(), *verb.children))
    is_amount = any(child.label in {"PERCENT", "MONEY", "CARDINAL"} for child in verb.children)
    if tense_of(verb) in {"future", "modal", "none"}:
        return not is_amount
    return is_range and not is_amount and verb.lemma not in MOVEMENTS


def _is_setting(noun: Word) -> bool:
    """Whether the noun's date also dates the verb above it, as in "said in Monday's statement"."""
    if noun.dep == "pobj" and noun.head is not None:
        return noun.head.lower in {"at", "during", "in", "on"}
    return False
