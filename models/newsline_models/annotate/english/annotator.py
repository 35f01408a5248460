"""The default annotator."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from newsline_models.annotate import PINNED_PIPELINE, stamped
from newsline_models.annotate.english import anchoring
from newsline_models.annotate.english.analyser import analyse_with_encoder
from newsline_models.annotate.english.analysis import Analysis, Anchors, Argument
from newsline_models.annotate.english.assembly import assemble
from newsline_models.annotate.english.encoder import reading
from newsline_models.annotate.english.events import detector
from newsline_models.annotate.english.news.appraisal import appraise
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.signature import signature
from newsline_models.models import (
    IMPACT_FILE,
    KNOWN_NAMES_FILE,
    LEXICON_FILE,
    NEWS_FILE,
    TYPES_FILE,
    VECTORS_FILE,
    Models,
)
from newsline_models.records import Annotation, Article, Signature, TextOffset

if TYPE_CHECKING:
    from newsline_models.annotate.english.parsing.parser import Parser

ANALYSIS_FILES = (LEXICON_FILE, VECTORS_FILE, KNOWN_NAMES_FILE, detector.FILE)


class EnglishAnnotator:
    """The papers' annotators are subclasses that decide participants and dates their own way.

    `locate_pipeline` gives the folder of the spaCy `pipeline`. It is not called until the
    pipeline is needed.
    """

    name = "english"
    rules = 6
    files: tuple[str, ...] = (
        *ANALYSIS_FILES,
        *anchoring.FILES,
        *reading.FILES,
        NEWS_FILE,
        TYPES_FILE,
        IMPACT_FILE,
    )

    def __init__(
        self,
        models: Models,
        locate_pipeline: Callable[[], Path],
        *,
        pipeline: str = PINNED_PIPELINE,
    ) -> None:
        self.models = models
        self._locate_pipeline = locate_pipeline
        self.version = models.version(self.name, self.rules, *self.files, pipeline=pipeline)

    @cached_property
    def parser(self) -> Parser:
        from newsline_models.annotate.english.parsing.parser import Parser

        return Parser(self._locate_pipeline(), self.models)

    def load(self) -> None:
        _ = self.parser
        if reading.FILES[0] in self.files:
            reading.load_encoder(self.models)

    def annotate(
        self, article: Article, marked: Collection[TextOffset] | None = None
    ) -> Annotation:
        """`marked` says where the events are, if they come with the input."""
        return self.annotate_parsed(article, self.parser.parse(article.title, article.text), marked)

    def annotate_named(self, article: Article) -> Annotation:
        """Faster, and gives the same timelines as long as nothing is watched."""
        document = self.parser.parse(article.title, article.text)
        return self.annotate_parsed(article, document, named_only=True)

    def annotate_parsed(
        self,
        article: Article,
        document: Document,
        marked: Collection[TextOffset] | None = None,
        *,
        named_only: bool = False,
    ) -> Annotation:
        analysis = replace(self.analyse(document, article.published, marked), named_only=named_only)
        anchors = self.appraise(analysis, self.anchor(analysis))
        found = assemble(article, analysis, anchors, self.signature)
        return stamped(found, article, self.version)

    def analyse(
        self, document: Document, published: str | None, marked: Collection[TextOffset] | None
    ) -> Analysis:
        return analyse_with_encoder(document, published, marked)

    def appraise(self, analysis: Analysis, anchors: Anchors) -> Anchors:
        return appraise(analysis, anchors)

    def anchor(self, analysis: Analysis) -> Anchors:
        return anchoring.anchor(analysis)

    def signature(
        self, trigger: Word, arguments: Sequence[Argument], analysis: Analysis
    ) -> Signature:
        return signature(trigger, arguments, analysis)
