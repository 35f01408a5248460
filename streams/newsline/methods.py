"""Finds a method by name, and runs its annotator in the same way for `build` and the workers."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from newsline.errors import SetupError, cause_of
from newsline_models.annotate import NamedAnnotator
from newsline_models.errors import InputError
from newsline_models.link import OwnTable, read_own_table
from newsline_models.method import METHODS, Method, built_in_method, plugin_method
from newsline_models.models import Models, default_folder
from newsline_models.records import Annotation, Article

ENTRY_POINTS = "newsline.annotators"

Annotate = Callable[[Article], Annotation]


def load_method(name: str = "default", models: Models | None = None) -> Method:
    """The last few are kept, so that a second call does not load spaCy again."""
    return _load(name, models or _default_models(default_folder()), read_own_table())


def check_method_name(name: str) -> None:
    if name in METHODS:
        return
    from importlib.metadata import entry_points  # slow, and seldom needed

    if name not in (plugins := sorted(entry_points(group=ENTRY_POINTS).names)):
        choices = ", ".join([*METHODS, *plugins])
        raise SetupError(f"There is no method {name!r}. Choose from: {choices}.")


@lru_cache(maxsize=1)
def _default_models(folder: Path) -> Models:
    """Loaded again only when `NEWSLINE_MODELS` names another folder."""
    return Models()


@lru_cache(maxsize=2)
def _load(name: str, models: Models, names: OwnTable) -> Method:
    from importlib.metadata import entry_points

    from newsline.local.language_model import language_model

    check_method_name(name)
    if name in METHODS:
        return built_in_method(name, models, language_model, names)
    entry_point = entry_points(group=ENTRY_POINTS)[name]
    try:
        return plugin_method(name, entry_point.load()(), models, names)
    except Exception as error:
        raise SetupError(
            f"The annotator {name!r} ({entry_point.value}) could not be loaded: {cause_of(error)}"
        ) from error


@contextmanager
def annotating(method: Method) -> Iterator[Annotate]:
    """Loads the models. The function raises InputError for an article that it cannot annotate."""
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]

    annotator = method.annotator
    annotate_one = annotator.annotate
    if method.named_only and isinstance(annotator, NamedAnnotator):
        annotate_one = annotator.annotate_named

    def annotate(article: Article) -> Annotation:
        try:
            with _uncollected():
                return annotate_one(article)
        except Exception as error:
            raise InputError(
                f"article {article.id!r} could not be annotated: {cause_of(error)}"
            ) from error

    with _uncollected():
        annotator.load()  # a model that cannot be loaded is not the first article's fault
    # How BLAS splits a sum among threads changes its last bits, and with them now and then a parse.
    with threadpool_limits(limits=1):
        yield annotate


@contextmanager
def _uncollected() -> Iterator[None]:
    """Puts garbage collection off until an article's words are garbage, and can go in one pass."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
