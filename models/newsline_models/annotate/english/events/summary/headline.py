"""Finds the headline in a title."""

from __future__ import annotations

import re

from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.headlines import is_plain
from newsline_models.lexicon.wordlists import wordset

SUFFIX = re.compile(r"\s(?:(\|)|--?|[–—])\s([^|–—-]{2,40})$")
TAG = re.compile(r"\s(?:\[[\w ]{1,20}\]|\([A-Z]{1,5}(?:, [A-Z]{1,5}){0,9}\))$")
PRESS = wordset("daily gazette guardian herald insider journal news post press times tribune")
MAX_PUBLISHER_WORDS = 4
SEARCHED_WORDS = 300


def headline_of(document: Document) -> list[Word]:
    """Returns the title's words, without an editor's flag, a publisher's name or "[Video]"."""
    title = document.title.rstrip()
    end = len(title)
    if (suffix := SUFFIX.search(title)) and _is_publisher(suffix, document):
        end = suffix.start()
    if tag := TAG.search(title, 0, end):
        end = tag.start()
    sentences = (s for s in document.sentences if s.field == "title" and not s.is_dateline)
    return [word for sentence in sentences for word in sentence.words if word.start < end]


def _is_publisher(suffix: re.Match[str], document: Document) -> bool:
    """A name that the story itself mentions is its source or its subject, so it stays."""
    names = suffix[2].split()
    if not 0 < len(names) <= MAX_PUBLISHER_WORDS:
        return False
    if suffix[1]:
        return True
    story = {
        word.text
        for word in document.words[:SEARCHED_WORDS]
        if word.sentence.field == "text" and not word.sentence.is_dateline
    }
    last = names[-1]
    is_name = last.lower() in PRESS or not is_plain(last, document.models.lexicon)
    is_capitalised = all(name[0].isupper() for name in names)
    return is_name and is_capitalised and not last.isupper() and not story.issuperset(names)
