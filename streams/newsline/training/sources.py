"""Finds, checks or fetches what each model needs besides the corpora."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from newsline.local.language_model import language_model
from newsline.local.training_data import large_pipeline, wordnet_database
from newsline.sources.files import STANDARD_INPUT, SUFFIXES
from newsline.sources.inputs import read_articles
from newsline.training.plan import Model
from newsline_models.errors import InputError


def source_of(model: Model, corpora: Path, given: Path | None) -> Path:
    """`given` is the user's own copy, if there is one."""
    match model:
        case Model.LEXICON:
            return _checked_folder(given or wordnet_database(), "data.noun", "a WordNet database")
        case Model.VECTORS:
            return _checked_folder(given or large_pipeline(), "vocab/vectors", "a spaCy pipeline")
        case Model.TOPICS:
            return given or corpora / "wikipedia"
        case _:
            return language_model()


def topic_texts(source: str, scratch: Path, on_error: Callable[[InputError], object]) -> Path:
    """Returns a path to plain texts for training the topic model.

    Articles are first copied to a file, one per line, because training reads its input twice and a
    pipe can be read only once.
    """
    if source != STANDARD_INPUT and not Path(source).exists():
        raise InputError(f"{source}: no such file or folder")
    if source != STANDARD_INPUT and _is_plain(Path(source)):
        return Path(source)
    copy = scratch / "articles.txt"
    with copy.open("w", encoding="utf-8", errors="replace") as lines:
        for article in read_articles(source, on_error):
            print(*f"{article.title} {article.text}".split(), file=lines)
    return copy


def _is_plain(path: Path) -> bool:
    """Whether the path holds dumps or plain text. A README.txt among articles does not count."""
    from newsline_models.training import ENDINGS

    if not path.is_dir():
        return path.name.endswith(ENDINGS)
    has_plain = any(file.name.endswith(ENDINGS) for file in path.iterdir())
    return has_plain and not any(file.suffix.lower() in SUFFIXES for file in path.rglob("*"))


def _checked_folder(folder: Path, file: str, kind: str) -> Path:
    if not (folder / file).is_file():
        raise InputError(f"{folder}: not {kind}, as it has no {file}")
    return folder
