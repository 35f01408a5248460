"""Decides which of an article's named entities a happening is about."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from newsline_models.annotate.english.analysis import Analysis, Argument
from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.news.happenings import Happening, probability
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.records import Role

PARTY = 0.4  # the probability from which an entity is a party
BY_GRAMMAR = 0.15  # added to it if the parse also makes the entity a participant
# For a participant that the encoder cannot judge, as its window has only a pronoun for it.
UNJUDGED = 0.5


@dataclass(frozen=True)
class Involvement:
    chance: float
    role: Role


def involvements(
    happening: Happening, analysis: Analysis, arguments: Mapping[Word, Sequence[Argument]]
) -> dict[Chain, Involvement]:
    by_grammar = {
        chain: role
        for word in happening.chances
        for role, head in arguments[word]
        for chain in analysis.references.chains_of(head)
    }
    found = {}
    for chain in analysis.references.chains:
        chances = {word: _chances(word, chain, analysis) for word in happening.by_sentence}
        if judged := {word: pair for word, pair in chances.items() if pair}:
            actor, target = (happening.mean({w: p[n] for w, p in judged.items()}) for n in (0, 1))
            chance = actor + target + BY_GRAMMAR * (chain in by_grammar)
            found[chain] = Involvement(chance, "agent" if actor > target else "patient")
        elif chain in by_grammar:
            found[chain] = Involvement(UNJUDGED, by_grammar[chain])
    return found


def with_parties(
    happening: Happening,
    parties: Mapping[Chain, Involvement],
    analysis: Analysis,
    arguments: Mapping[Word, Sequence[Argument]],
) -> dict[Word, list[Argument]]:
    """Gives each party that the parse has missed to the trigger of a sentence that names it."""
    references = analysis.references
    completed = {word: list(arguments[word]) for word in happening.by_sentence}
    for chain, party in parties.items():
        heads = (head for own in completed.values() for _, head in own)
        if party.chance >= PARTY and not any(chain in references.chains_of(one) for one in heads):
            named = {span.head.sentence: span.head for span in reversed(chain.spans)}
            word = next((word for word in completed if word.sentence in named), None)
            word = word or next(iter(completed))
            completed[word].append((party.role, named.get(word.sentence, chain.spans[0].head)))
    return completed


def _chances(trigger: Word, chain: Chain, analysis: Analysis) -> tuple[float, float] | None:
    """Returns the probabilities that the entity is an actor, and that it is a target."""
    relation = analysis.reading.relation
    odds = [
        (actor, relation(trigger, "target", span.head) or 0.0)
        for span in chain.spans
        if (actor := relation(trigger, "actor", span.head)) is not None
    ]
    if not odds:
        return None
    actors, targets = zip(*odds, strict=True)
    return probability(max(actors)), probability(max(targets))
