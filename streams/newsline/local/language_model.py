"""Finds or fetches spaCy's English pipeline."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

from newsline.local import conda
from newsline.local.cache import cached
from newsline.local.errors import FetchError
from newsline_models.annotate import PINNED_PIPELINE

PACKAGE, VERSION = PINNED_PIPELINE.split("-")
SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"


def language_model() -> Path:
    """The folder that `spacy.load` takes."""
    return _installed() or _downloaded()


def _installed() -> Path | None:
    spec = find_spec(PACKAGE)  # importing it would import spaCy
    if spec is None or spec.origin is None:
        return None
    pipeline = Path(spec.origin).parent / PINNED_PIPELINE
    return pipeline if pipeline.is_dir() else None


def _downloaded() -> Path:
    spec = f"spacy-model-{PACKAGE}[version='=={VERSION}', sha256={SHA256}]"
    try:
        folder = cached(
            PINNED_PIPELINE, f"spaCy's {PACKAGE} {VERSION}", partial(conda.unpack, spec)
        )
    except FetchError as error:
        raise FetchError(
            f"{error}\nTry again when online, or install {PACKAGE} {VERSION} with pip."
        ) from error
    return folder / "site-packages" / PACKAGE / PINNED_PIPELINE
