"""Fetches what training needs besides the corpora: WordNet and spaCy's large word vectors."""

import stat
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from newsline.local import conda
from newsline.local.cache import cached
from newsline.local.errors import FetchError

# The last build for all platforms. Its WordNet is 3.0.
NLTK_DATA = (
    "nltk_data[version='==2019.07.04', "
    "sha256=9342ff0a3de30dbb54591108ef26437fe9206f379875502b2400c505f49ca313]"
)
LARGE_MODEL = (
    "spacy-model-en_core_web_lg[version='==3.8.0', "
    "sha256=7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5]"
)


def wordnet_database() -> Path:
    """The folder with `data.noun` and the other database files."""
    fetch = partial(_keep_only, "corpora/wordnet", partial(conda.unpack, NLTK_DATA))
    return cached("wordnet-3.0", "WordNet 3.0", fetch) / "wordnet"


def large_pipeline() -> Path:
    """The folder of en_core_web_lg, with nothing but its `vocab`."""
    name = "en_core_web_lg-3.8.0"
    fetch = partial(_keep_only, f"{name}/vocab", partial(conda.unpack, LARGE_MODEL))
    return cached(f"{name}-vocab", "spaCy's en_core_web_lg 3.8.0", fetch)


def _keep_only(part: str, fetch: Callable[[Path], None], folder: Path) -> None:
    """Fetches a package and keeps only `part`. WordNet, for one, is a small part of nltk_data."""
    with TemporaryDirectory(dir=folder) as package:
        fetch(Path(package))
        if (found := next(Path(package).rglob(part), None)) is None:
            raise FetchError(f"its package holds no {part}")
        kept = found.rename(folder / found.name)
    # WordNet's files are group-writable, and nltk refuses to read files that others can change.
    for path in (folder, kept, *kept.iterdir()):
        path.chmod(path.stat().st_mode & ~(stat.S_IWGRP | stat.S_IWOTH))
