"""Decides an event's status: happened, planned, possible or negated."""

from __future__ import annotations

from itertools import islice

from newsline_models.annotate.english.events.implied import (
    ARRIVING,
    HEDGE_NOUNS,
    REPORT_NOUNS,
    cancelling_verb,
    implied_by,
    is_considering,
    is_infinitive,
)
from newsline_models.annotate.english.parsing.document import Word, cached_per_word
from newsline_models.annotate.english.parsing.tense import auxiliaries, tense_of
from newsline_models.lexicon.verbs import IMPLYING, LIGHT, PLANNING, REPORTING
from newsline_models.lexicon.wordlists import wordset
from newsline_models.records import Status
from newsline_models.records.annotation import CERTAINTY

NEGATIVE_WORDS = wordset("neither never no nobody none nor not n't n’t")
CONDITIONS = wordset("if unless whether")
DOUBTFUL_MODIFIERS = wordset(
    "alleged allegedly likely maybe perhaps possible possibly potential potentially probably "
    "proposed prospective purportedly reportedly rumored rumoured supposedly"
)
DOUBTING = CONDITIONS | DOUBTFUL_MODIFIERS
PLANNED_MODIFIERS = wordset(
    "coming due expected forthcoming future imminent impending looming next pending planned "
    "scheduled slated upcoming"
)
FAILED_MODIFIERS = wordset("abandoned aborted canceled cancelled failed scrapped")
FALSE = wordset("baseless false groundless inaccurate incorrect unfounded untrue wrong")
ACCUSING = wordset("accusation accuse allegation charge indict suspect suspicion")
# "Nearly" does not negate these verbs. Sales that "nearly doubled" did grow, whereas a firm that
# "nearly collapsed" did not collapse.
GRADUAL = wordset("complete double finish halve match quadruple treble triple")
TALKS = wordset("discussion negotiation talk")
MAX_STEPS = 8
MAX_MEMBERS = 12


@cached_per_word
def status_of(word: Word) -> Status:
    """Returns the less certain of the clause's own status and the one its context implies.

    In "Varnholt Steel denied that it closed the mill", "closed" is negated by "denied". Something
    that is cancelled has the status of its cancellation, which is no denial.
    """
    return _status(word, MAX_STEPS)


def _status(word: Word, steps: int) -> Status:
    if steps > 0 and (cancelling := cancelling_verb(word)) is not None:
        return _status(cancelling, steps - 1)
    if _is_headline_future(word):
        return "negated" if is_negated(word) else "planned"
    own = _of_verb(word) if word.is_verb else _of_nominal(word)
    inherited = _from_above(word, steps - 1) if steps > 0 and word.head is not None else "happened"
    if own == inherited == "negated":  # "denied that it had not paid" asserts nothing
        return "possible"
    return min(own, inherited, key=CERTAINTY.__getitem__)


def is_question(verb: Word) -> bool:
    """Whether the verb heads a yes/no question. "Why did it close?" implies that it closed."""
    if verb.head is not None or not any(word.text == "?" for word in verb.sentence.words[-2:]):
        return False
    return not any(word.tag.startswith("W") for word in verb.sentence.words[:2])


def is_inverted(verb: Word) -> bool:
    """Whether the auxiliary precedes the subject, as in the condition "had it settled"."""
    subject, helper = verb.child("nsubj", "nsubjpass"), verb.child("aux")
    return subject is not None and helper is not None and helper.index < subject.index


def is_negated(word: Word) -> bool:
    for child in word.children:
        if child.lower == "longer" and any(below.lower == "no" for below in child.children):
            return True
        if child.lower in NEGATIVE_WORDS and child.dep in {"neg", "det", "nsubj", "preconj"}:
            following = child.neighbour(1)
            return following is None or following.lower not in {"only", "just", "other"}
        if child.lower in {"n't", "n’t"}:  # the parser mislabels the curly spelling
            return True
        if child.dep in {"nsubj", "nsubjpass", "dobj"} and any(
            below.lower in {"no", "neither"} for below in child.children_by("det", "preconj")
        ):
            return True
    return False


@cached_per_word
def _of_verb(verb: Word) -> Status:
    helpers = auxiliaries(verb)
    shares_helpers = bool(helpers) and helpers[0].head is not verb and verb.head is not None
    if is_negated(verb) or (shares_helpers and verb.head and _spreads_negation(verb.head)):
        return "negated"
    if any(
        child.lower in {"instead", "rather"}
        for c in verb.children_by("mark", "cc")
        for child in (c, *c.children)
    ):
        return "negated"
    before = verb.neighbour(-1)
    if before is not None and before.lower in {"almost", "nearly"} and verb.lemma not in GRADUAL:
        return "negated"
    if is_question(verb) or any(child.lower in DOUBTING for child in verb.children):
        return "possible"
    if (verb.dep == "advcl" and is_inverted(verb)) or is_considering(verb):
        return "possible"
    tense = tense_of(verb)
    if tense == "modal":
        is_reported = verb.dep in {"ccomp", "conj"} and helpers[0].lower in {"would", "'d"}
        return "planned" if is_reported and not _is_conditional(verb) else "possible"
    if tense == "future":
        return "possible" if _is_conditional(verb) else "planned"
    is_headline_future = verb.head is None and any(helper.tag == "TO" for helper in helpers)
    is_command = (
        verb.tag == "VB"
        and not helpers
        and verb.dep in {"ROOT", "ccomp"}
        and not verb.child("nsubj")
    )
    return "planned" if is_headline_future else "possible" if is_command else "happened"


def _is_headline_future(word: Word) -> bool:
    """Recognises "Varnholt to buy Korrin" by its words, since headlines are often misparsed."""
    words = word.sentence.words
    position = word.index - words[0].index
    if word.sentence.field != "title" or not 1 < position <= MAX_MEMBERS:
        return False
    *subject, to = words[:position]
    is_name = subject[-1].tag in {"NNP", "NNPS"} and subject[-1].lemma not in HEDGE_NOUNS
    is_plain = all(w.tag in {"NNP", "NNPS", "CC", "HYPH", "POS"} for w in subject)
    return to.lower == "to" and is_name and is_plain and word.lower in word.lexicon.verbs


def _spreads_negation(first: Word) -> bool:
    return is_negated(first) and not any(c.lower == "but" for c in first.children_by("cc"))


def _is_conditional(verb: Word) -> bool:
    clauses = verb.children_by("advcl")
    return any(mark.lower in CONDITIONS for c in clauses for mark in c.children_by("mark"))


def _of_nominal(word: Word) -> Status:
    modifiers = {child.lower for child in word.children_by("amod", "det", "neg", "advmod")}
    if modifiers & (NEGATIVE_WORDS | FAILED_MODIFIERS):
        return "negated"
    if modifiers & DOUBTFUL_MODIFIERS or "any" in modifiers:
        return "possible"
    above = [one.lemma for one in islice(word.ancestors(), 2)]
    if word.lemma in TALKS and above == ["in", "be"]:
        return "possible"
    modifiers |= {child.lower for child in word.children_by("acl")}
    is_awaited = above == ["of", "ahead"] or not modifiers.isdisjoint(PLANNED_MODIFIERS)
    return "planned" if is_awaited else "happened"


def _from_above(word: Word, steps: int) -> Status:
    head = word.head
    assert head is not None
    if word.dep == "conj":
        return _in_list(word, steps)
    if is_infinitive(word) and _follows_ordinal(word):
        clause = next((above for above in word.ancestors() if above.is_verb), None)
        return "happened" if clause is None else _status(clause, steps)
    if word.dep in {"pcomp", "pobj"} and head.head is not None:
        return _after_preposition(word, head, head.head, steps)
    if word.dep == "acl" and not is_infinitive(word) and tense_of(word) == "none":
        return "happened"  # "the deal reached in May" only describes the deal
    if word.dep in {"xcomp", "ccomp", "dobj", "nsubjpass", "acl", "acomp"}:
        return _as_complement(word, head, steps)
    if word.dep in {"advcl", "relcl"} and is_infinitive(word):
        if (head.lemma in HEDGE_NOUNS and head.is_noun) or _is_in_talks(head):
            return "possible"
        if head.lemma in PLANNING or word.dep == "relcl":
            return _as_complement(word, head, steps) if word.dep == "advcl" else "planned"
        above = _status(head, steps)
        if above == "happened" and (head.lemma in ARRIVING or _causes(head, word)):
            return above
        if (before := word.neighbour(-2)) is not None and before.lemma in HEDGE_NOUNS:
            return "possible"  # in "made a bid to buy", the parser may attach "buy" to "made"
        return min(above, "planned", key=CERTAINTY.__getitem__)
    if (word.dep == "advcl" and tense_of(word) == "none") or (
        word.dep == "advcl"
        and tense_of(word) == "present"
        and tense_of(head) in {"future", "modal"}
    ):
        above = _status(head, steps)
        if above == "possible" and any(child.lower == "when" for child in word.children):
            return "planned"  # "may fall when it reports results"
        is_earlier = any(child.lower == "having" for child in word.children)
        return "happened" if above == "negated" or is_earlier else above
    if word.dep == "nsubj" and head.is_verb and head.lemma not in REPORTING:
        return "planned" if tense_of(head) == "future" else "happened"
    return "happened"


def _is_in_talks(verb: Word) -> bool:
    places = (child for child in verb.children_by("prep") if child.lower == "in")
    return any(noun.lemma in TALKS for place in places for noun in place.children_by("pobj"))


def _causes(head: Word, infinitive: Word) -> bool:
    """Recognises "leading the regulator to act", in which the regulator did act."""
    return head.lemma in IMPLYING - {"help"} and infinitive.index - head.index <= MAX_STEPS


def _in_list(word: Word, steps: int) -> Status:
    """A later member of a list inherits as the first does: "plans to cut jobs and close"."""
    for member in islice(word.ancestors(), MAX_MEMBERS):
        if any(mark.lower in CONDITIONS for mark in member.children_by("mark")):
            return "possible"
        if member.dep != "conj":
            return _from_above(member, steps - 1) if member.head and steps > 0 else "happened"
    return "happened"


def _after_preposition(word: Word, preposition: Word, head: Word, steps: int) -> Status:
    before = preposition.neighbour(-1)
    if preposition.lower == "without" or (before and before.lower in {"instead", "rather"}):
        return "negated"
    if head.lemma in ACCUSING and preposition.lower in {"of", "with"}:
        return "possible"
    if preposition.lower == "for" and head.lower in {"headed", "set"} and head.tag == "VBN":
        return "planned"
    if preposition.lower in {"about", "for", "from", "of", "on", "to"} or (
        word.tag == "VBG" and preposition.lower in {"at", "in", "into", "over", "with"}
    ):
        implied = implied_by(head, word)
        if implied != "happened":
            return _as_complement(word, head, steps)
    if not head.is_verb or steps <= 0:
        return "happened"
    if word.is_verb:
        above = _status(head, steps)
        return "happened" if above == "negated" else above
    is_idiom = preposition.lower in {"for", "into", "on"} and not word.children  # "go on strike"
    return _status(head, steps) if is_idiom else "happened"


def _as_complement(word: Word, head: Word, steps: int) -> Status:
    implied = implied_by(head, word)
    above = _status(head, steps) if steps > 0 else "happened"
    if word.dep == "ccomp" and _is_called_false(head):
        return "negated"
    if word.dep == "ccomp" and tense_of(word) != "none" and implied == "happened":
        return "happened" if above in {"happened", "planned"} else "possible"
    if head.is_noun and head.lemma in REPORT_NOUNS:
        is_false = head.dep == "nsubj" and head.head is not None and _is_called_false(head.head)
        return "negated" if above == "negated" or is_false else "possible"
    if implied == "negated" and above != "happened":
        return "possible"
    is_given = not word.is_verb and word.child("poss") is not None and head.lemma not in LIGHT
    if is_given and implied == "happened":
        return "happened"  # in "will not discuss its purchase", the purchase happened
    return min(implied, above, key=CERTAINTY.__getitem__)


def _is_called_false(verb: Word) -> bool:
    verdicts = {word.lower for word in verb.children_by("acomp")}
    return "true" in verdicts if is_negated(verb) else bool(verdicts & FALSE)


def _follows_ordinal(verb: Word) -> bool:
    """Whether an ordinal precedes the infinitive: "the third firm to file" did file."""
    before = (verb.neighbour(-distance) for distance in (2, 3))
    modifiers = verb.head.children_by("amod") if verb.head and verb.dep == "relcl" else []
    return any(word is not None and word.label == "ORDINAL" for word in (*before, *modifiers))
