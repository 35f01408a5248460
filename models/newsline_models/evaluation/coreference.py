"""B-cubed (Bagga and Baldwin, 1998) for event coreference, on gold mentions with singletons."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.anchoring import anchor
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.annotate.english.signature import signature
from newsline_models.baselines.navarro_saquete.lexical import lemma_links
from newsline_models.components import components
from newsline_models.corpora.cat import CatText
from newsline_models.corpora.ecbplus import read_topics, story_of
from newsline_models.records import Signature
from newsline_models.timeline.matching.matcher import PairMatcher

# ECB+ has no entities or dates to form buckets from, so mentions are compared within a topic or a
# story. Each topic contains two stories about similar events.
Scope = Literal["topic", "story"]


@dataclass(frozen=True)
class GoldMention:
    """A gold mention, with the signature that the default method computes for it."""

    signature: Signature
    event: str
    story: str


@dataclass(frozen=True)
class BCubed:
    """Holds sums over mentions rather than means, so that buckets' scores can be added."""

    precisions: float = 0.0
    recalls: float = 0.0
    mentions: int = 0

    def __add__(self, other: BCubed) -> BCubed:
        return BCubed(
            self.precisions + other.precisions,
            self.recalls + other.recalls,
            self.mentions + other.mentions,
        )

    @property
    def precision(self) -> float:
        return self.precisions / self.mentions if self.mentions else 0.0

    @property
    def recall(self) -> float:
        return self.recalls / self.mentions if self.mentions else 0.0

    @property
    def f1(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both if both else 0.0


def b_cubed(events: Sequence[str], links: Iterable[tuple[int, int]]) -> BCubed:
    """`events` names each mention's gold event, and `links` joins mentions by index."""
    sizes = Counter(events)
    precisions = recalls = 0.0
    for group in components(len(events), links):
        for event, count in Counter(events[number] for number in group).items():
            precisions += count * count / len(group)
            recalls += count * count / sizes[event]
    return BCubed(precisions, recalls, len(events))


def score_ecbplus(folder: Path, parser: Parser) -> dict[tuple[Scope, str], BCubed]:
    """Returns the scores of "default" and "same lemma" on the test topics, for each scope."""
    scores: dict[tuple[Scope, str], BCubed] = defaultdict(BCubed)
    matcher = PairMatcher(parser.models)
    for texts in read_topics(folder, test=True).values():
        topic = [mention for text in texts for mention in gold_mentions(text, parser)]
        for scope, bucket in buckets(topic):
            signatures, events = [m.signature for m in bucket], [m.event for m in bucket]
            scores[scope, "default"] += b_cubed(events, matcher.signature_links(signatures))
            scores[scope, "same lemma"] += b_cubed(events, lemma_links(signatures))
    return dict(scores)


def buckets(topic: list[GoldMention]) -> Iterator[tuple[Scope, list[GoldMention]]]:
    yield "topic", topic
    for story in sorted({mention.story for mention in topic}):
        yield "story", [mention for mention in topic if mention.story == story]


def gold_mentions(text: CatText, parser: Parser) -> list[GoldMention]:
    document = parser.parse(text.article.title, text.article.text)
    triggers = [(m.trigger(document), m.event) for m in text.mentions if m.words(document)]
    analysis = analyse(document, None, {(word.sentence.field, word.start) for word, _ in triggers})
    arguments = anchor(analysis).arguments
    return [
        GoldMention(signature(word, arguments[word], analysis), event, story_of(text))
        for word, event in triggers
    ]
