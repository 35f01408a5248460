"""Derives an entity's name, kind, aliases and tickers from what each of its articles says.

An article contributes a name and some labels. Both are only counted, so the order of articles makes
no difference, and a retraction takes its share away again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import cast

from newsline_models.records import Entity, Kind

KIND, ALIAS, TICKER = "k:", "a:", "t:"
SHOWN_ALIASES = 20


def labels_of(entity: Entity) -> tuple[str, ...]:
    """Returns what one article says of the entity besides its name, in a form to count."""
    kinds = [] if entity.kind == "other" else [KIND + entity.kind]
    aliases = [ALIAS + alias for alias in entity.aliases]
    return tuple(sorted({*kinds, *aliases, *(TICKER + ticker for ticker in entity.tickers)}))


def entity_of(id_: str, names: Mapping[str, int], labels: Mapping[str, int]) -> Entity:
    """`names` and `labels` give the number of articles that have each."""

    def counts(prefix: str) -> Counter[str]:
        return Counter(
            {x.removeprefix(prefix): n for x, n in labels.items() if x.startswith(prefix)}
        )

    name = next(iter(_commonest_first(names)), "")
    aliases = [one for one in _commonest_first(counts(ALIAS) + Counter(names)) if one != name]
    return Entity(
        id=id_,
        name=name,
        kind=cast(Kind, next(iter(_commonest_first(counts(KIND))), "other")),
        aliases=tuple(aliases[:SHOWN_ALIASES]),
        tickers=tuple(_commonest_first(counts(TICKER))),
    )


def combined(versions: Iterable[Entity]) -> Entity:
    """`versions` holds the entity as each of its articles has it."""
    each = list(versions)
    labels = Counter(label for one in each for label in labels_of(one))
    return entity_of(each[0].id, Counter(one.name for one in each), labels)


def _commonest_first(counts: Mapping[str, int]) -> list[str]:
    """Ties go to the shortest, then to lower case."""
    return sorted(counts, key=lambda text: (-counts[text], len(text), text.swapcase()))
