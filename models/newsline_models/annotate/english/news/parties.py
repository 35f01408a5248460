"""Finds the entities that a happening may be news about, with the evidence for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from newsline_models.annotate.english.analysis import Analysis, Argument
from newsline_models.annotate.english.encoder.outputs import Relation
from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.news.happenings import Happening, log_odds, probability
from newsline_models.annotate.english.parsing.document import Word, path_to_root
from newsline_models.annotate.english.weights import steps
from newsline_models.records import Role

UNMENTIONED = 0.3  # the encoder's chance that an entity needs if no trigger's sentence refers to it
FAR = 7  # steps in the parse tree
WITHIN = [f"within {limit}" for limit in range(FAR + 1)]


@dataclass(frozen=True)
class Candidate:
    """A possible party. `word` refers to it, and `trigger` is the one nearest to that word."""

    chain: Chain
    role: Role
    trigger: Word
    word: Word
    features: list[str]


def candidates(
    happening: Happening, analysis: Analysis, arguments: Mapping[Word, Sequence[Argument]]
) -> Iterator[Candidate]:
    references = analysis.references
    roles = {
        chain: role
        for word in reversed(list(happening.chances))
        for role, head in arguments[word]
        for chain in references.chains_of(head)
    }
    near: dict[Chain, list[tuple[int, Word, Word]]] = defaultdict(list)
    for trigger in happening.by_sentence:
        for word in references.mentions_in(trigger.sentence):
            for chain in references.chains_of(word):
                near[chain].append((_distance(trigger, word), trigger, word))
    actors, targets = (_chances(happening, role, analysis) for role in ("actor", "target"))
    employers = {one.employer for one in roles}
    for chain in references.chains:
        actor, target, is_employer = actors.get(chain, 0), targets.get(chain, 0), chain in employers
        if not (chain in roles or chain in near or is_employer or actor + target > UNMENTIONED):
            continue
        unmentioned = FAR + 1, happening.trigger, chain.spans[0].head
        distance, trigger, word = min(near[chain], key=lambda one: one[0], default=unmentioned)
        naming = {one for _, one, _ in near[chain]}
        share = happening.mean({one: one in naming for one in happening.by_sentence})
        features = [
            *(steps("party", log_odds(actor + target)) if actor + target else ["unjudged"]),
            *steps("named", log_odds(share))[4:],
            *WITHIN[distance:],
            f"role {roles.get(chain)}",
            f"role {roles.get(chain)} {chain.kind}",
            f"kind {chain.kind}",
            f"employer {is_employer}",
            f"reference {word.dep}",
            f"in title {chain in references.in_title}",
            f"busiest {chain is references.busiest}",
            f"rivals {min(len(roles.keys() - {chain}), 2)} {chain in roles}",
        ]
        role: Role = roles.get(chain, "agent" if actor > target else "patient")
        yield Candidate(chain, role, trigger, word, features)


def _chances(happening: Happening, role: Relation, analysis: Analysis) -> dict[Chain, float]:
    """Has only the entities whose names the encoder has read together with a trigger."""
    weighted: dict[Chain, float] = {}
    totals: dict[Chain, float] = {}
    for word in happening.by_sentence:
        chance = happening.chances[word]
        for chain, odds in analysis.party_odds(word, role).items():
            weighted[chain] = weighted.get(chain, 0) + chance * probability(odds)
            totals[chain] = totals.get(chain, 0) + chance
    return {chain: weighted[chain] / total for chain, total in totals.items()}


def _distance(trigger: Word, word: Word) -> int:
    return min(len(path_to_root(trigger) ^ path_to_root(word)), FAR)
