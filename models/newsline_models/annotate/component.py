"""The spaCy component: `nlp.add_pipe("newsline")`.

spaCy imports this module whenever it makes a pipeline, so the annotator is imported only on use.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

import msgspec
from spacy.language import Language
from spacy.pipeline import EntityRuler, SpanRuler
from spacy.tokens import Doc, Span

from newsline_models.annotate import PINNED_PIPELINE
from newsline_models.errors import InputError, NewslineError
from newsline_models.models import Models
from newsline_models.records import MAX_ARTICLE_CHARACTERS, Annotation, Article, local_day

STORED_AS = "newsline.annotation"
NEEDED = {"TAG": "tagger", "DEP": "parser", "LEMMA": "lemmatizer"}
# A rule that gives one of these labels has found no name.
NOT_NAMES = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}


@Language.factory("newsline", default_config={"models": None}, assigns=["doc._.annotation"])
def make_component(nlp: Language, name: str, models: str | None) -> Any:
    return Component(nlp, Models(models))


class Component:
    def __init__(self, nlp: Language, models: Models) -> None:
        from newsline_models.annotate.english.annotator import EnglishAnnotator
        from newsline_models.annotate.english.parsing.parser import pipeline_name

        if nlp.lang != "en":
            raise NewslineError(f"Newsline reads English, but this pipeline is for {nlp.lang!r}.")
        _add_extensions()
        self._nlp = nlp
        self._is_pinned = pipeline_name(nlp) == PINNED_PIPELINE
        self._annotator = EnglishAnnotator(models, Path, pipeline=f"own {pipeline_name(nlp)}")

    def __call__(self, doc: Doc) -> Doc:
        from newsline_models.annotate.english.parsing.conversion import document_from

        _add_extensions()  # a process that `nlp.pipe` spawned has none yet
        _check(doc)
        given = self._given_entities(doc)
        document = document_from(doc, given, self._annotator.models, is_pinned=self._is_pinned)
        article = Article(
            id=hashlib.blake2b(document.text.encode(errors="replace"), digest_size=8).hexdigest(),
            text=document.text,
            published=_published(doc._.published),
        )
        # As bytes, so that the Doc can be saved and passed between processes.
        annotation = self._annotator.annotate_parsed(article, document)
        doc.user_data[STORED_AS] = msgspec.msgpack.encode(annotation)
        return doc

    def _given_entities(self, doc: Doc) -> Iterator[Span]:
        """Those of `doc.ents` that a ruler found. The statistical ones are only advice."""
        ruled = set()
        for _, pipe in self._nlp.pipeline:
            if isinstance(pipe, EntityRuler):
                ruled |= {(start, end) for _, start, end in pipe.match(doc)}
            elif isinstance(pipe, SpanRuler):
                ruled |= {(span.start, span.end) for span in pipe.match(doc)}
        return (s for s in doc.ents if (s.start, s.end) in ruled and s.label_ not in NOT_NAMES)


def _add_extensions() -> None:
    if not Doc.has_extension("published"):
        Doc.set_extension("published", default=None)
    if not Doc.has_extension("annotation"):
        Doc.set_extension("annotation", getter=_annotation)


def _annotation(doc: Doc) -> Annotation | None:
    stored = doc.user_data.get(STORED_AS)
    return None if stored is None else msgspec.msgpack.decode(stored, type=Annotation)


def _check(doc: Doc) -> None:
    if len(doc.text) > MAX_ARTICLE_CHARACTERS:
        raise InputError(f"The text has over {MAX_ARTICLE_CHARACTERS:,} characters.")
    missing = [pipe for attribute, pipe in NEEDED.items() if not doc.has_annotation(attribute)]
    if missing and doc.text.strip():
        raise NewslineError(
            f"The newsline component needs these before it in the pipeline: {', '.join(missing)}. "
            "Add it last to a trained pipeline, such as en_core_web_md."
        )


def _published(value: object) -> str | None:
    written = value.isoformat() if isinstance(value, date) else str(value or "")
    try:
        local_day(written)
    except ValueError:
        raise InputError(
            f"doc._.published is {value!r}. Give a date, or a string such as '2025-03-12'."
        ) from None
    return written or None
