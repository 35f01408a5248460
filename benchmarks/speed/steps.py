"""Measures each step's share of the CPU time of `build`, once the models are loaded."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import msgspec
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]

from newsline.local.language_model import language_model
from newsline.methods import load_method
from newsline.sources.inputs import read_articles
from newsline_models.annotate import stamped
from newsline_models.annotate.english.analyser import analyse_with_encoder
from newsline_models.annotate.english.anchoring import anchor
from newsline_models.annotate.english.assembly import assemble
from newsline_models.annotate.english.encoder.reading import load_encoder
from newsline_models.annotate.english.news.appraisal import appraise
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.annotate.english.signature import signature
from newsline_models.models import Models
from speed.corpus import Corpus
from speed.report import SHARE, Readings


def measure(corpus: Corpus) -> Readings:
    spent: Counter[str] = Counter()

    @contextmanager
    def step(name: str) -> Iterator[None]:
        started = time.process_time_ns()
        yield
        spent[name] += time.process_time_ns() - started

    parser, annotations = Parser(language_model(), Models()), []
    load_encoder(parser.models)
    with step("Reading the file"):
        articles = list(read_articles([corpus.file], print))
    with threadpool_limits(limits=1):
        for article in articles:
            with step("Tokens, tags, trees and names"):
                document = parser.parse(article.title, article.text)
            with step("The encoder, time expressions, coreference and triggers"):
                analysis = analyse_with_encoder(document, article.published)
                analysis = replace(analysis, named_only=True)
            with step("Participants and dates"):
                anchors = anchor(analysis)
            with step("Main events and types"):
                anchors = appraise(analysis, anchors)
            with step("Summaries and signatures"):
                found = assemble(article, analysis, anchors, signature)
                annotations.append(stamped(found, article, ""))
        with step("Linking, clustering and JSON"):
            msgspec.json.encode(load_method().timelines(annotations))
    return {f"{SHARE}{name}": 100 * time_ns / spent.total() for name, time_ns in spent.items()}
