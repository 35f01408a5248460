"""Runs the method's annotator in the same way for `build` and for the workers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from newsline.errors import cause_of
from newsline_models.errors import InputError
from newsline_models.methods import Method
from newsline_models.records import Annotation, Article

Annotate = Callable[[Article], Annotation]


@contextmanager
def annotator(method: Method) -> Iterator[Annotate]:
    """Loads the models. The function raises InputError for an article that defeats them."""
    # These take seconds to import, which commands that parse nothing should not pay.
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]

    from newsline.local.language_model import language_model
    from newsline_models.annotate import Annotator
    from newsline_models.shipped import model_files

    model_files()  # names what a user's own set lacks
    loaded = Annotator(language_model(), method)

    def annotate(article: Article) -> Annotation:
        try:
            return loaded.annotate(article)
        except Exception as error:
            raise InputError(
                f"article {article.id!r} could not be annotated: {cause_of(error)}"
            ) from error

    # How BLAS splits a sum among threads changes its last bits, and with them now and then a parse.
    with threadpool_limits(limits=1):
        yield annotate
