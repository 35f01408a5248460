"""Chooses the pairwise test by method and groups a bucket's claims with it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from newsline_models.clustering import default
from newsline_models.clustering.components import components
from newsline_models.clustering.distributional import synonym_and_topic_links, topic_links
from newsline_models.clustering.lexical import lemma_links, synonym_links
from newsline_models.clustering.stems import stem_links
from newsline_models.clustering.topic_space import shipped_space
from newsline_models.coverage import Claim
from newsline_models.methods import Method


def group_claims(claims: Sequence[tuple[str, Claim]], method: Method) -> list[list[int]]:
    """Groups (article id, claim) pairs by index. A denial never joins what it denies."""
    groups = []
    for negated in (False, True):
        chosen = [n for n, (_, c) in enumerate(claims) if (c.status == "negated") == negated]
        links = _links([claims[number] for number in chosen], method)
        groups += [[chosen[n] for n in group] for group in components(len(chosen), links)]
    return groups


def _links(claims: Sequence[tuple[str, Claim]], method: Method) -> Iterable[tuple[int, int]]:
    signatures = [claim.signature for _, claim in claims]
    match method:
        case "default":
            return default.links(claims)
        case "tc+lcv1":
            return lemma_links(signatures)
        case "tc+lcv2":
            return synonym_links(signatures)
        case "tc+dsc":
            return topic_links(signatures, shipped_space())
        case "tc+lcv2+dsc":
            return synonym_and_topic_links(signatures, shipped_space())
        case "binary" | "alignment":
            return stem_links(claims)
