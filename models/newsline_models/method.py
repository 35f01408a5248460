"""A method is an annotator, a resolver and a matcher. This module puts the named ones together.

Each part has a version over its own rules and weights. After changing what a part's rules give,
raise its `rules` number: tests/models/test_versions.py fails until you do.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from newsline_models.annotate import Annotator, PluginAnnotator
from newsline_models.link import NOTHING_WATCHED, NameResolver, OwnTable, Resolver, Watchlist, link
from newsline_models.method_names import METHODS as METHODS
from newsline_models.models import Models
from newsline_models.records import Annotation, ArticleMentions, Timeline
from newsline_models.timeline import Matcher, build_timelines


class MethodVersion(Struct, frozen=True):
    """A method's name and the versions of its parts."""

    name: str
    annotator: str
    resolver: str
    matcher: str

    @property
    def fingerprint(self) -> str:
        return f"{self.name}:{self.annotator}/{self.resolver}/{self.matcher}"


@dataclass(frozen=True)
class Method:
    """`named_only` promises that the annotations serve only for timelines, with nothing watched."""

    name: str
    annotator: Annotator
    resolver: Resolver
    matcher: Matcher
    named_only: bool = False

    @property
    def version(self) -> MethodVersion:
        parts = self.annotator.version, self.resolver.version, self.matcher.version
        return MethodVersion(self.name, *parts)

    def link(
        self,
        annotations: Iterable[Annotation],
        watchlist: Watchlist = NOTHING_WATCHED,
        *,
        only_watched: bool = False,
    ) -> Iterator[ArticleMentions]:
        for annotation in annotations:
            yield from link(annotation, self.resolver, watchlist, only_watched=only_watched)

    def timelines(
        self,
        annotations: Iterable[Annotation],
        watchlist: Watchlist = NOTHING_WATCHED,
        *,
        only_watched: bool = False,
    ) -> list[Timeline]:
        """Every entity's timeline, from one annotation of each article."""
        linked = self.link(annotations, watchlist, only_watched=only_watched)
        return build_timelines(linked, self.matcher)


def built_in_method(
    name: str, models: Models, locate_pipeline: Callable[[], Path], names: OwnTable | None = None
) -> Method:
    """One of METHODS. No model is decoded until it is needed."""
    # These bring numpy, which commands that only read timelines should not wait for.
    from newsline_models.annotate.english.annotator import EnglishAnnotator
    from newsline_models.baselines.cornegruta_vlachos.annotator import (
        AlignmentAnnotator,
        BinaryAnnotator,
    )
    from newsline_models.baselines.cornegruta_vlachos.matching import StemMatcher
    from newsline_models.baselines.navarro_saquete.annotator import ArgumentAnnotator, RoleAnnotator
    from newsline_models.baselines.navarro_saquete.matching import ClusterMatcher
    from newsline_models.timeline.matching.matcher import PairMatcher

    parts: dict[str, tuple[type[EnglishAnnotator], Matcher]] = {
        "default": (EnglishAnnotator, PairMatcher(models)),
        "tc+lcv1": (RoleAnnotator, ClusterMatcher(models)),
        "tc+lcv2": (RoleAnnotator, ClusterMatcher(models, synonyms=True)),
        "tc+dsc": (ArgumentAnnotator, ClusterMatcher(models, topics=True)),
        "tc+lcv2+dsc": (ArgumentAnnotator, ClusterMatcher(models, synonyms=True, topics=True)),
        "binary": (BinaryAnnotator, StemMatcher(models)),
        "alignment": (AlignmentAnnotator, StemMatcher(models)),
    }
    annotator, matcher = parts[name]
    return Method(name, annotator(models, locate_pipeline), NameResolver(models, names), matcher)


def plugin_method(
    name: str, annotator: Annotator, models: Models, names: OwnTable | None = None
) -> Method:
    """A user's own annotator, with the default resolver and matcher."""
    from newsline_models.timeline.matching.matcher import PairMatcher

    resolver = NameResolver(models, names)
    return Method(name, PluginAnnotator(name, annotator), resolver, PairMatcher(models))
