"""Scores how a method groups names into entities across articles, by B-cubed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from newsline_models.corpora.entity_links import LinkedText
from newsline_models.evaluation.coreference import BCubed, b_cubed
from newsline_models.lexicon.names import name_words
from newsline_models.link import Resolver
from newsline_models.records import Annotation, Referent


def score_entity_links(
    annotated: Iterable[tuple[LinkedText, Annotation]], resolver: Resolver
) -> BCubed:
    """Compares the gold names that share an entity's id with those that share a Wikidata id."""
    gold: list[str] = []
    firsts: dict[str, int] = {}
    links = []
    for text, annotation in annotated:
        for name, id_ in zip(text.names, _ids(text, annotation, resolver), strict=True):
            if id_ is not None:  # a name that the resolver leaves out stands alone
                links.append((firsts.setdefault(id_, len(gold)), len(gold)))
            gold.append(name.entity)
    return b_cubed(gold, links)


def _ids(text: LinkedText, annotation: Annotation, resolver: Resolver) -> Iterator[str | None]:
    """A name that the annotator missed is resolved as written, so that only joins are scored."""
    owners = {name_words(a): one.name for one in annotation.referents for a in one.aliases}
    owners |= {name_words(one.name): one.name for one in annotation.referents}
    resolved = resolver.resolve(annotation.referents)
    for name in text.names:
        if owner := owners.get(name_words(name.text)):
            entity = resolved.get(owner)
        else:
            entity = resolver.resolve([Referent(name=name.text, kind="other")]).get(name.text)
        yield entity.id if entity else None
