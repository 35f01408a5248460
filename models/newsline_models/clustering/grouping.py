"""Chooses the pairwise test by method and groups a bucket's claims with it."""

from __future__ import annotations

from collections.abc import Sequence

from newsline_models.clustering.components import components
from newsline_models.clustering.lexical import synonym_links
from newsline_models.coverage import Claim
from newsline_models.methods import Method


def group_claims(claims: Sequence[tuple[str, Claim]], method: Method) -> list[list[int]]:
    """Groups (article id, claim) pairs by index. A denial never joins what it denies."""
    groups = []
    for negated in (False, True):
        chosen = [n for n, (_, c) in enumerate(claims) if (c.status == "negated") == negated]
        links = synonym_links([claims[number][1].signature for number in chosen])
        groups += [[chosen[n] for n in group] for group in components(len(chosen), links)]
    return groups
