"""Streams the texts of a Wikipedia dump, or of files with one article per line."""

from __future__ import annotations

import bz2
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from gensim.corpora.wikicorpus import filter_wiki

from newsline_models.errors import InputError

DUMP_ENDING = ".bz2"  # not ".xml.bz2": a part of a split dump ends like `.xml-p1p41242.bz2`
ENDINGS = (".txt", DUMP_ENDING)
ARTICLE_NAMESPACE = "0"


class Texts:
    """The articles of a file or a folder. Each iteration reads them again, one at a time."""

    def __init__(self, source: Path) -> None:
        if source.is_dir():
            files = (path for path in sorted(source.iterdir()) if path.is_file())
            self._paths = [path for path in files if path.name.endswith(ENDINGS)]
        else:
            self._paths = [source]
        if not self._paths:
            raise InputError(f"{source}: the folder has no .txt files or {DUMP_ENDING} dumps")

    def __iter__(self) -> Iterator[str]:
        for path in self._paths:
            try:
                yield from _pages(path) if path.name.endswith(DUMP_ENDING) else _lines(path)
            except (OSError, EOFError, UnicodeError, ParseError, DefusedXmlException) as error:
                message = f"{path}: not readable as UTF-8 text or a {DUMP_ENDING} dump: {error}"
                raise InputError(message) from error


def _lines(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8-sig") as file:
        yield from (line.strip() for line in file if line.strip())


def _pages(path: Path) -> Iterator[str]:
    """Yields articles without wiki markup. Redirects, talk pages and templates are skipped."""
    with bz2.open(path) as file:
        events = iterparse(file, events=("start", "end"))
        _, root = next(events)
        for event, element in events:
            if event == "end" and element.tag.rpartition("}")[2] == "page":
                if _is_article(element):
                    yield filter_wiki(element.findtext("{*}revision/{*}text") or "")
                root.clear()  # otherwise the tree would grow to the size of the dump


def _is_article(page: Element) -> bool:
    return page.findtext("{*}ns") == ARTICLE_NAMESPACE and page.find("{*}redirect") is None
