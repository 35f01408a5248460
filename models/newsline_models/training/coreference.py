"""Trains the default method's classifier of whether two mentions report the same event."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.anchoring import anchor
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.annotate.english.signature import signature
from newsline_models.corpora import semeval
from newsline_models.corpora.ecbplus import read_topics
from newsline_models.corpora.meantime import read_meantime
from newsline_models.evaluation.coreference import GoldMention, gold_mentions
from newsline_models.records import Signature
from newsline_models.timeline.matching.actions import Meanings
from newsline_models.timeline.matching.classifier import PairClassifier, columns
from newsline_models.timeline.matching.evidence import compare_pairs
from newsline_models.training.network import Examples, fit

Bucket = list[GoldMention]

# The gold timelines have few pairs but weigh most, because only they are split into buckets by
# entity and date, as in the service.
WEIGHTS = {"ecbplus": 1.0, "meantime": 2.0, "timelines": 4.0}
WIDTH, EPOCHS, DROPOUT, DECAY, NETWORKS = 16, 15, 0.05, 0.2, 3
LOG_ODDS = -0.55  # the threshold for linking two mentions, chosen by cross-validation
UNIT = 4096  # weights are multiplied by this and rounded to integers


def train_coreference(corpora: Path, parser: Parser, out: Path) -> None:
    meanings = Meanings(parser.models.lexicon, parser.models.vectors)
    fit_classifier(read_buckets(corpora, parser), meanings).save(out)


def read_buckets(corpora: Path, parser: Parser) -> dict[str, list[Bucket]]:
    topics = read_topics(corpora / "ecbplus", test=False).values()
    return {
        "ecbplus": [[m for text in texts for m in gold_mentions(text, parser)] for texts in topics],
        # MEANTIME links mentions across articles only for the timelines' entities.
        "meantime": [
            gold_mentions(text, parser) for text in read_meantime(corpora / "meantime/apple")
        ],
        "timelines": list(timeline_buckets(corpora / "semeval2015/apple", parser)),
    }


def timeline_buckets(corpus: Path, parser: Parser) -> Iterator[Bucket]:
    """Yields the mentions of each entity and gold date. Each gold row is one event."""
    signatures: dict[str, Signature] = {}
    for text in semeval.read_documents(corpus / "track_b"):
        document = parser.parse(text.article.title, text.article.text)
        analysis = analyse(document, text.article.published, semeval.marked_offsets(text))
        for word, arguments in anchor(analysis).arguments.items():
            name = semeval.mention_name(text, word.sentence.field, word.start)
            signatures[name] = signature(word, arguments, analysis)
    for path in sorted((corpus / "gold").glob("*.txt")):
        by_date: dict[str, dict[str, GoldMention]] = defaultdict(dict)
        for number, row in enumerate(semeval.read_timeline(path)):
            for name in (mention.partition("_")[0] for mention in row.mentions):
                if name in signatures:
                    by_date[row.anchor][name] = GoldMention(
                        signatures[name], str(number), row.anchor
                    )
        yield from (list(mentions.values()) for mentions in by_date.values())


def fit_classifier(corpora: Mapping[str, Sequence[Bucket]], meanings: Meanings) -> PairClassifier:
    """Trains a few networks and averages them by joining their hidden layers into one."""
    examples = _examples(corpora, meanings)
    networks = [
        fit(examples, width=WIDTH, epochs=EPOCHS, dropout=DROPOUT, decay=DECAY, seed=seed)
        for seed in range(NETWORKS)
    ]
    offset = sum(float(network.offset[0]) for network in networks)
    # Evidence is 100 times the training inputs, so the bias and threshold are scaled to match.
    return PairClassifier(
        dense=np.rint(UNIT * np.hstack([n.dense for n in networks], dtype=np.float64)),
        bias=np.rint(100 * UNIT * np.hstack([n.bias for n in networks], dtype=np.float64)),
        output=np.rint(UNIT * np.hstack([n.output for n in networks], dtype=np.float64)),
        threshold=np.rint([100 * UNIT * UNIT * (NETWORKS * LOG_ODDS - offset)]),
    )


def _examples(corpora: Mapping[str, Sequence[Bucket]], meanings: Meanings) -> Examples:
    dense, labels, weights = [], [], []
    for corpus, buckets in corpora.items():
        for bucket in filter(None, buckets):
            _, events, sizes = np.unique(
                [mention.event for mention in bucket], return_inverse=True, return_counts=True
            )
            for one, two, evidence in compare_pairs(
                [mention.signature for mention in bucket], meanings
            ):
                dense.append(columns(evidence) / 100)
                labels.append(events[one] == events[two])
                # A few correct links hold a large cluster together, but a single wrong link spoils
                # it.
                weights.append(WEIGHTS[corpus] * np.where(labels[-1], 2 / sizes[events[one]], 0.5))
    stacked = np.vstack(dense, dtype=np.float32)
    return Examples(
        dense=stacked,
        sparse=np.zeros((len(stacked), 0), dtype=np.int32),
        labels=np.hstack(labels, dtype=np.float32),
        weights=np.hstack(weights, dtype=np.float32),
    )
