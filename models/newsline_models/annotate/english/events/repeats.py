"""Finds triggers that repeat an event of the same article, as "the order" repeats "ordered"."""

from __future__ import annotations

from collections.abc import Mapping

from newsline_models.annotate.english.analysis import Argument
from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.roots import root_of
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
