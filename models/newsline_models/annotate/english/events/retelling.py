"""Words that tell an article's event again: a headline, or "the order" after "ordered"."""

from __future__ import annotations

from collections.abc import Mapping

from newsline_models.annotate.english.analysis import Argument
from newsline_models.annotate.english.entities.chains import Chain
from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.roots import root_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.wordlists import wordset

POINTING = wordset("that the these this")
# Nouns that can retell any event of a group.
GROUPS = dict.fromkeys(wordset("accord agree contract deal order sign"), "deal")
REACH = 6  # sentences


def with_retold(
    arguments: Mapping[Word, list[Argument]], references: References
) -> tuple[dict[Word, list[Argument]], dict[Word, Word]]:
    """Gives each definite nominal the named participants that it lacks from its last telling.

    The second result has, for those with no named participant of their own, the first telling.
    """
    last: dict[str, Word] = {}
    completed: dict[Word, list[Argument]] = {}
    retells: dict[Word, Word] = {}
    for word, own in arguments.items():
        root = GROUPS.get(root_of(word), root_of(word))
        earlier = last.get(root)
        completed[word] = own
        is_definite = word.is_noun and any(d.lower in POINTING for d in word.children_by("det"))
        if is_definite and earlier and word.sentence.index - earlier.sentence.index <= REACH:
            filled = {role for role, head in own if references.chains_of(head)}
            completed[word] = own + [
                (role, head)
                for role, head in completed[earlier]
                if role not in filled and references.chains_of(head)
            ]
            if not filled and not word.child("amod", "compound"):
                retells[word] = retells.get(earlier, earlier)
        if any(references.chains_of(head) for _, head in completed[word]):
            last[root] = word
    return completed, retells


def headline_retells(
    arguments: Mapping[Word, list[Argument]], references: References
) -> dict[Word, Word]:
    """Whatever its verb, "X lands $40 million" is the opening's "X raised $40 million"."""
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
