"""What an annotator must do, and what every annotation carries whoever made it."""

from __future__ import annotations

from typing import Protocol, runtime_checkable

from msgspec.structs import replace

from newsline_models.records import Annotation, Article

PINNED_PIPELINE = "en_core_web_md-3.8.0"  # the spaCy pipeline that the models were trained on


class Annotator(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the annotations may. Stored articles are then annotated again."""

    def load(self) -> None:
        """Does the slow part of starting. Workers that only link or attach never call it."""

    def annotate(self, article: Article) -> Annotation: ...


@runtime_checkable
class NamedAnnotator(Protocol):
    """An annotator that can save the work that only a watchlist would need."""

    def annotate_named(self, article: Article) -> Annotation: ...


def stamped(annotation: Annotation, article: Article, version: str) -> Annotation:
    """Adds the annotator's version, and what later stages need to know of the article."""
    from newsline_models.annotate.sketch import sketch  # numpy is slow to import

    return replace(
        annotation,
        article=article.id,
        annotator=version,
        title=article.title,
        url=article.url,
        source=article.source,
        published=article.published,
        sketch=sketch(article.text or article.title),
    )
