"""Finds every word that could refer to a target entity, as annotators have no watchlist."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass

from newsline_models.annotate.english.analysis import Analysis, Argument
from newsline_models.annotate.english.entities.chains import Chain
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.wordlists import wordset

PHRASE_HEADS = wordset("conj dative dobj nsubj nsubjpass pobj poss")
REACH = 40  # words searched on each side of a trigger, which bounds the cost of a long sentence


@dataclass(frozen=True)
class EntityMention:
    """`entity` is a coreference chain or, for a common noun phrase, the lemma of its head."""

    head: Word
    entity: Chain | str

    def as_argument(self) -> Argument:
        """Takes the role from the grammar, because neither paper's method assigns one."""
        governor = self.head.head
        is_by_phrase = governor is not None and governor.dep == "agent"
        is_agent = is_by_phrase or self.head.dep in {"nsubj", "poss"}
        return "agent" if is_agent else "patient", self.head


class EntityMentions:
    """An article's names, resolved pronouns and descriptions, and common noun phrases."""

    def __init__(self, analysis: Analysis) -> None:
        references = analysis.references
        name_heads = {span.head for chain in references.chains for span in chain.spans}
        self._mentions: list[EntityMention] = []
        for word in analysis.document.words:
            if word.index in analysis.in_timex:
                continue
            if chains := references.chains_of(word):
                if word in name_heads or not references.is_name(word):
                    self._mentions += [EntityMention(word, chain) for chain in chains]
            elif (noun := references.phrase_of(word)).is_noun and word.dep in PHRASE_HEADS:
                self._mentions.append(EntityMention(word, noun.lemma))
        self._indexes = [mention.head.index for mention in self._mentions]

    def beside(self, event: Word) -> list[EntityMention]:
        """Returns the entity mentions in the event's sentence, nearest first."""
        words = event.sentence.words
        start = bisect_left(self._indexes, max(words[0].index, event.index - REACH))
        end = bisect_left(self._indexes, min(words[-1].index, event.index + REACH) + 1)
        others = (mention for mention in self._mentions[start:end] if mention.head is not event)
        return sorted(others, key=lambda mention: abs(mention.head.index - event.index))
