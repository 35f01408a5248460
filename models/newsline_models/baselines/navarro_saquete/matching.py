"""The matchers of the `tc+` methods."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from newsline_models.baselines.navarro_saquete import topic_space
from newsline_models.baselines.navarro_saquete.distributional import (
    synonym_and_topic_links,
    topic_links,
)
from newsline_models.baselines.navarro_saquete.lexical import lemma_links, synonym_links
from newsline_models.models import LEXICON_FILE, Models
from newsline_models.records import SourcedMention
from newsline_models.timeline import Link

RULES = 3


class ClusterMatcher:
    """`synonyms` is the paper's LCV2 and `topics` its DSC. With neither, it is LCV1: same lemma."""

    is_pairwise = False

    def __init__(self, models: Models, *, synonyms: bool = False, topics: bool = False) -> None:
        self._models, self._synonyms, self._topics = models, synonyms, topics
        name = "-".join(["synonyms"] * synonyms + ["topics"] * topics) or "lemmas"
        files = [LEXICON_FILE] * synonyms + [topic_space.FILE] * topics
        self.version = models.version(name, RULES, *files)

    def links(self, mentions: Sequence[SourcedMention], start: int = 0) -> Iterator[Link]:
        signatures, models = [one.mention.signature for one in mentions], self._models
        if not self._topics:
            return (
                synonym_links(signatures, models.lexicon)
                if self._synonyms
                else lemma_links(signatures)
            )
        space = models.load(topic_space.FILE, topic_space.decode_space)
        if self._synonyms:
            return synonym_and_topic_links(signatures, models.lexicon, space)
        return topic_links(signatures, space)
