"""A set of model files: the shipped one, or one that `newsline train` wrote."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from newsline_models.errors import NewslineError

if TYPE_CHECKING:
    from newsline_models.lexicon.name_table import NameTable
    from newsline_models.lexicon.vectors import WordVectors
    from newsline_models.lexicon.wordnet import Lexicon

SETTING = "NEWSLINE_MODELS"
SHIPPED = Path(__file__).parent / "data"
SUFFIXES = {".csv", ".gz", ".npz", ".onnx"}
LEXICON_FILE, VECTORS_FILE = "wordnet.json.gz", "vectors.npz"
ENCODER_FILE, TOKENIZER_FILE = "encoder.onnx", "tokenizer.json.gz"
NEWS_FILE, TYPES_FILE, IMPACT_FILE = "news.json.gz", "types.npz", "impact.npz"
KNOWN_NAMES_FILE, LISTED_NAMES_FILE = "known-names.csv", "listed-names.csv.gz"
# A set that was trained with the first release has none of these, and so uses the shipped ones.
LATER_FILES = {
    ENCODER_FILE,
    TOKENIZER_FILE,
    NEWS_FILE,
    TYPES_FILE,
    IMPACT_FILE,
    KNOWN_NAMES_FILE,
    LISTED_NAMES_FILE,
}

T = TypeVar("T")


def default_folder() -> Path:
    """The folder that `NEWSLINE_MODELS` names, or else that of the shipped models."""
    return Path(os.environ.get(SETTING) or SHIPPED).expanduser().absolute()


class Models:
    """The models in a folder, by default in the one that `NEWSLINE_MODELS` names.

    The files are read once, here. Replacing them later does not affect this object.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = default_folder() if folder is None else Path(folder).expanduser().absolute()
        names = sorted(path.name for path in SHIPPED.iterdir() if path.suffix in SUFFIXES)
        absent = {name for name in names if not (self.folder / name).is_file()}
        if missing := sorted(absent - LATER_FILES):
            fault = f"lacks {', '.join(missing)}" if self.folder.is_dir() else "is no folder"
            source = f"{SETTING} names" if folder is None else "Cannot load models from"
            raise NewslineError(
                f"{source} {self.folder}, which {fault}. `newsline train --out` writes a complete "
                "set. The shipped models are used if no folder is named."
            )
        self._files = {
            name: ((SHIPPED if name in absent else self.folder) / name).read_bytes()
            for name in names
        }
        self._decoded: dict[str, Any] = {}

    def load(self, file: str, decode: Callable[[bytes], T]) -> T:
        """One model, which is decoded the first time that it is asked for."""
        if file not in self._decoded:
            self._decoded[file] = decode(self._files[file])
        model: T = self._decoded[file]
        return model

    def version(self, name: str, rules: int, *files: str, pipeline: str = "") -> str:
        """The version of a part of a method, such as `english.1.0f3a9c2e`.

        It covers the part's rules, the model files that it reads, and its spaCy pipeline.
        """
        digest = hashlib.blake2b(pipeline.encode(), digest_size=4)
        for file in files:
            digest.update(self._files[file])
        return f"{name}.{rules}.{digest.hexdigest()}" if files else f"{name}.{rules}"

    @cached_property
    def lexicon(self) -> Lexicon:
        from newsline_models.lexicon.wordnet import decode_lexicon

        return self.load(LEXICON_FILE, decode_lexicon)

    @cached_property
    def vectors(self) -> WordVectors:
        from newsline_models.lexicon.vectors import decode_vectors  # numpy is slow to import

        return self.load(VECTORS_FILE, decode_vectors)

    @cached_property
    def names(self) -> NameTable:
        """The well-known names and the listed companies. A user's own table is not among them."""
        from newsline_models.lexicon.name_files import shipped_table

        return shipped_table(self._files[KNOWN_NAMES_FILE], self._files[LISTED_NAMES_FILE])
