"""Finds triggers that repeat an event of the same article, as "the order" repeats "ordered"."""

from __future__ import annotations

from collections.abc import Mapping

from newsline_models.annotate.english.analysis import Argument
from newsline_models.annotate.english.entities.chains import Chain
from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.wordlists import wordset

DEFINITE_DETERMINERS = wordset("that the these this")
# These roots count as one, so that "the deal" can refer back to "signed" or "ordered".
GROUPS = dict.fromkeys(wordset("accord agree contract deal order sign"), "deal")
REACH = 6  # how many sentences back a noun can refer


def resolve_repeats(
    arguments: Mapping[Word, list[Argument]], references: References
) -> tuple[dict[Word, list[Argument]], dict[Word, Word]]:
    """Copies missing named participants to a definite noun from the event's previous mention.

    After "Varnholt Steel ordered two cranes", "the order" gets Varnholt Steel as its agent.

    Returns the completed arguments, and a map from each pure repeat (a noun with no named
    participant or modifier of its own) to the event's first trigger.
    """
    last: dict[str, Word] = {}
    completed: dict[Word, list[Argument]] = {}
    repeats: dict[Word, Word] = {}
    for word, own in arguments.items():
        root = GROUPS.get(root_of(word), root_of(word))
        earlier = last.get(root)
        completed[word] = own
        is_definite = word.is_noun and any(
            d.lower in DEFINITE_DETERMINERS for d in word.children_by("det")
        )
        if is_definite and earlier and word.sentence.index - earlier.sentence.index <= REACH:
            filled = {role for role, head in own if references.chains_of(head)}
            completed[word] = own + [
                (role, head)
                for role, head in completed[earlier]
                if role not in filled and references.chains_of(head)
            ]
            if not filled and not word.child("amod", "compound"):
                repeats[word] = repeats.get(earlier, earlier)
        if any(references.chains_of(head) for _, head in completed[word]):
            last[root] = word
    return completed, repeats


def headline_repeats(
    arguments: Mapping[Word, list[Argument]], references: References
) -> dict[Word, Word]:
    """Maps the headline's verb to the first sentence's verb if both report the same event.

    The verbs may differ if the agents, status and object agree: "X lands $40 million" repeats "X
    raised $40 million".
    """
    body = (word.sentence for word in arguments if word.sentence.field == "text")
    opening = next(body, None)

    def agents(verb: Word) -> set[Chain]:
        heads = (head for role, head in arguments[verb] if role == "agent")
        return {chain for head in heads for chain in references.chains_of(head)}

    leads = [w for w in arguments if w.sentence is opening and w.is_verb and w.head is None]
    titles = [w for w in arguments if w.sentence.field == "title" and w.is_verb and w.head is None]
    return {
        title: lead
        for title in titles
        for lead in leads
        if agents(title) and agents(title) == agents(lead) and status_of(title) == status_of(lead)
        if _object_words(title) and _object_words(title) <= _object_words(lead)
    }


def _object_words(verb: Word) -> set[str]:
    below = (word for thing in verb.children_by("dobj") for word in thing.subtree())
    return {word.lemma for word in below if word.is_noun or word.tag == "CD"}
