"""Links each event to the time expression in its own clause."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Set

from newsline_models.annotate.english.dating.targets import blocks, is_covered
from newsline_models.annotate.english.events.arguments import is_passive, subject_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.labels import PREMODIFIERS
from newsline_models.annotate.english.parsing.tense import phrasal_lemma, tense_of
from newsline_models.annotate.english.timex import TimeExpression
from newsline_models.annotate.english.timex.clauses import governing_verb
from newsline_models.lexicon.verbs import DECIDING, IMPLYING, LIGHT, PLANNING, SCHEDULING
from newsline_models.lexicon.wordlists import wordset

# The subject of these verbs is the real event: "the merger closed on Monday".
OCCURRING = wordset(
    "be begin break_out close come conclude end erupt expect finish follow happen hold kick_off "
    "occur open plan resume schedule set slate start take"
)
# So is the object of these: "held talks on Monday", "faces a vote on Friday".
HOLDING = LIGHT | wordset("attend await end face get host lead open pay plan resume stage")
# A noun after these is the occasion of the verb: "spoke at the opening in 2006".
OCCASIONS = wordset("at during in with")
LATER = wordset("afterward afterwards eventually later now since soon subsequently then")
MAX_STEPS = 8
SHARED = MAX_STEPS + 1  # the distance of an event that only shares another word's time


def stated_times(
    document: Document, expressions: list[TimeExpression], triggers: Set[Word]
) -> dict[Word, TimeExpression]:
    """Maps each event to its dated time expression.

    Of several, the closest in the tree wins, unless another gives the same date more precisely.
    """
    candidates: dict[Word, list[tuple[int, TimeExpression]]] = defaultdict(list)
    for expression in expressions:
        if expression.date is not None:
            for steps, event in _dated_by(expression, document, triggers):
                candidates[event].append((steps, expression))
    return {event: _best(found) for event, found in candidates.items()}


def vaguely_timed(
    document: Document, expressions: list[TimeExpression], triggers: Set[Word]
) -> set[Word]:
    """Returns the events whose time gives no date: "in the 1980s", "months ago", "since 2015"."""
    events = set()
    for expression in expressions:
        if expression.type not in {"DATE", "TIME"} or expression.value == "PRESENT_REF":
            continue
        if not expression.date:
            events |= {event for _, event in _dated_by(expression, document, triggers)}
        elif verb := _lasting_since(_head(expression, document)):
            events.add(verb)
    return events


def _best(found: list[tuple[int, TimeExpression]]) -> TimeExpression:
    def precision(expression: TimeExpression) -> int:
        return len(expression.date or "")

    _, closest = min(found, key=lambda one: (max(one[0], 2), -precision(one[1])))
    finer = (one for _, one in found if (one.date or "").startswith(closest.date or ""))
    return max((closest, *finer), key=precision)


def _head(expression: TimeExpression, document: Document) -> Word:
    words = document.words[expression.first.index : expression.last.index + 1]
    outer = [word for word in words if word.head not in words]
    return min(outer, key=lambda word: (word.dep == "punct", sum(1 for _ in word.ancestors())))


def _lasting_since(head: Word) -> Word | None:
    """Returns the verb of "has cut jobs since 2015", but not of "has hit its lowest since 2015"."""
    since = head.head
    if since is None or since.lower != "since" or (verb := since.head) is None:
        return None
    before = (since.neighbour(-step) for step in range(1, 5))
    is_record = any(w and (w.tag in {"JJS", "RBS"} or w.label == "ORDINAL") for w in before)
    return verb if tense_of(verb) in {"perfect", "pluperfect"} and not is_record else None


def _dated_by(
    expression: TimeExpression, document: Document, triggers: Set[Word]
) -> list[tuple[int, Word]]:
    """Returns the events that a time expression dates, each with its distance in the tree."""
    head = _head(expression, document)
    found = _governors(head, triggers)
    verbs = [word for _, word in found if word.is_verb]
    for verb in verbs:
        if _is_for_infinitive(verb, expression):
            found = [one for one in found if one[1] is not verb]
        if verb.lemma in SCHEDULING or not is_covered(expression, verb):
            found += [(SHARED, word) for word in _sharing(verb, expression, triggers)]
    found += [(SHARED, word) for word in _rescheduled(head) if word in triggers]
    if clause := _when_clause(expression):
        found.append((SHARED, clause))
    return [(steps, event) for steps, event in found if not is_covered(expression, event)]


def _governors(head: Word, triggers: Set[Word]) -> list[tuple[int, Word]]:
    """Returns the event nouns above a time expression's head, and then the first verb."""
    found: list[tuple[int, Word]] = []
    while head.dep == "conj" and head.head is not None and head.head.tag == head.tag == "CD":
        head = head.head  # "for 2021 and 2022"
    below = head
    for steps, word in enumerate(head.ancestors(), start=1):
        if steps > MAX_STEPS or blocks(word, below, head):
            break
        if word.is_verb and word.dep != "prep":
            if below is head and head.dep == "dobj" and any(c.lower == "as" for c in word.children):
                break  # "declared January 2 as a day of mourning"
            return [*found, (steps, governing_verb(below) or word)]
        if word in triggers:
            found.append((steps, word))
        is_modifier = below is head and head.dep in PREMODIFIERS and not _is_misattached(head)
        if is_modifier and not _is_setting(word):
            break  # "the 1991 agreement" dates the agreement alone
        below = word
    return found


def _is_misattached(head: Word) -> bool:
    """In "On Monday Acme Bank rose", the parser may join the day to the name rather than "On"."""
    before = head.neighbour(-1)
    return before is not None and before.dep == "prep" and not before.children


def _is_setting(noun: Word) -> bool:
    """Whether the noun's date also dates the verb above it, as in "said in Monday's statement"."""
    if noun.dep == "pobj" and noun.head is not None:
        return noun.head.lower in {"at", "during", "in", "on"}
    return False


def _sharing(verb: Word, expression: TimeExpression, triggers: Set[Word]) -> Iterator[Word]:
    """Yields the other events that take the time of a verb."""
    verbs = [verb, *_conjoined(verb, expression)]
    verbs += [below for above in verbs for below in _embedded(above, expression)]
    yield from verbs[1:]
    for one in verbs:
        yield from (noun for noun in _event_nouns(one, expression) if noun in triggers)


def _conjoined(verb: Word, expression: TimeExpression) -> Iterator[Word]:
    """A time that opens the sentence covers both verbs: "In May it shut a mill and cut jobs"."""
    if expression.first.index > verb.index or verb.head is not None:
        return
    for other in verb.conjuncts():
        is_later = any(c.lower in LATER or c.label == "DATE" for c in other.children)
        if is_later or other.child("nsubj", "nsubjpass") or tense_of(other) != tense_of(verb):
            return
        yield other


def _embedded(verb: Word, expression: TimeExpression) -> Iterator[Word]:
    """Yields "sell" in "began to sell in May", "agreed in May to sell", "in May plans to sell"."""
    is_same_act = verb.lemma in (IMPLYING | DECIDING) - {"continue", "keep"}
    if is_same_act or _is_for_infinitive(verb, expression):
        yield from (word for word in verb.children_by("xcomp") if word.is_verb)


def _is_for_infinitive(verb: Word, expression: TimeExpression) -> bool:
    """Whether the time is that of the plan's content: "Next year it plans to open a mill"."""
    if verb.lemma not in PLANNING - DECIDING or verb.child("xcomp") is None:
        return False
    ahead = expression.days_ahead
    is_ongoing = ahead == 0 and tense_of(verb) == "present" and len(expression.date or "") < 10
    return is_ongoing or (ahead or 0) > 0


def _event_nouns(verb: Word, expression: TimeExpression) -> Iterator[Word]:
    """Yields the words that name the verb's own event: "the vote is set for Monday"."""
    lemma, passive = phrasal_lemma(verb), is_passive(verb)
    is_intransitive = verb.child("dobj") is None or verb.lemma == "take"
    is_held = passive and (lemma in HOLDING or lemma in SCHEDULING)
    if ((lemma in OCCURRING and is_intransitive) or is_held) and (subject := subject_of(verb)):
        yield subject
    if lemma in HOLDING - {"celebrate", "report", "see"}:
        is_announced = lemma == "announce"  # a plan that it announces has a time of its own
        objects = verb.children_by("dobj")
        yield from (one for one in objects if not is_announced or status_of(one) == "happened")
    if lemma == "go":
        yield from verb.children_by("acomp")  # "went public"
    for preposition in verb.children_by("prep"):
        is_awaited = preposition.lower == "for" and (expression.days_ahead or 0) > 0
        if (preposition.lower in OCCASIONS or is_awaited) and verb.index < preposition.index:
            nouns = preposition.children_by("pobj")
            yield from (noun for noun in nouns if noun.index < expression.first.index)


def _rescheduled(head: Word) -> list[Word]:
    """Returns "vote" in "postponed the vote to May 14" or "set the vote for May 14"."""
    preposition = head.head
    if preposition is None or preposition.lower not in {"for", "till", "to", "until"}:
        return []
    verb = next((word for word in preposition.ancestors() if word.is_verb), None)
    if verb is None or verb.lemma not in SCHEDULING:
        return []
    moved = subject_of(verb) if is_passive(verb) else verb.child("dobj")
    return [] if moved is None else [moved]


def _when_clause(expression: TimeExpression) -> Word | None:
    """Returns "began" in "since January 2017, when the cuts began"."""
    word = expression.last.neighbour(1)
    if word is not None and word.text == ",":
        word = word.neighbour(1)
    if word is None or word.lower != "when" or word.head is None or not word.head.is_verb:
        return None
    return None if tense_of(word.head) in {"pluperfect", "perfect"} else word.head
