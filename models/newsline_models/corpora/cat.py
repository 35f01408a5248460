"""Reads event mentions from the XML of the CAT annotation tool, as ECB+ and MEANTIME use it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from newsline_models.errors import InputError
from newsline_models.parsing.document import Document, Word
from newsline_models.records import Article, Field

EVENT_TAGS = ("ACTION_", "NEG_ACTION_", "EVENT_MENTION")
COREFERENCE_TAGS = {"CROSS_DOC_COREF", "INTRA_DOC_COREF", "REFERS_TO"}
# The files keep tokens only; the parser does better on text as it is written.
JOINS_LEFT = re.compile(r"[.,;:!?%)\]-]|['’](s|re|ve|ll|d|m)?|n['’]t", re.IGNORECASE)
JOINS_RIGHT = {"(", "[", "$", "-"}

Span = tuple[Field, int, int]


@dataclass(frozen=True)
class GoldMention:
    """The tokens of a mention, and a name for its event that is unique in the corpus."""

    spans: tuple[Span, ...]
    event: str

    def words(self, document: Document) -> list[Word]:
        return [
            word
            for field, start, end in self.spans
            for word in document.words
            if word.start < end and start < word.end and word.sentence.field == field
        ]

    def trigger(self, document: Document) -> Word:
        """The mention's highest word in the parse, a verb or noun if it has one."""
        return min(
            self.words(document),
            key=lambda word: (not (word.is_verb or word.is_noun), len(list(word.ancestors()))),
        )


@dataclass(frozen=True)
class CatText:
    """An article with its event mentions. `complete` gives the sentences with all marked."""

    article: Article
    mentions: list[GoldMention]
    complete: list[Span]


class CatFile:
    """One file's sentences, by number, from which a corpus reader picks its article."""

    def __init__(self, path: Path) -> None:
        try:
            self._root = fromstring(path.read_bytes())
        except (OSError, ParseError, DefusedXmlException) as error:
            raise InputError(f"{path}: not readable as CAT XML: {error}") from error
        self._name = path.stem
        self.sentences: dict[int, dict[str, str]] = defaultdict(dict)
        for token in self._root.iter("token"):
            if text := (token.text or "").strip():
                self.sentences[int(token.get("sentence", 0))][token.get("t_id", "")] = text

    def text(
        self,
        fields: Mapping[Field, Sequence[int]],
        *,
        marked: Collection[int],
        complete: Collection[int],
    ) -> CatText:
        """Joins the numbered sentences into fields, and keeps the mentions of those `marked`."""
        sources: dict[Field, str] = {"title": "", "text": ""}
        spans: dict[str, Span] = {}
        whole: list[Span] = []
        for field, numbers in fields.items():
            source = ""
            for number in numbers:
                opening, gap = len(source), "\n\n" if source else ""
                for id_, token in self.sentences[number].items():
                    source += ("" if gap == " " and JOINS_LEFT.fullmatch(token) else gap) + token
                    gap = "" if token in JOINS_RIGHT else " "
                    if number in marked:
                        spans[id_] = (field, len(source) - len(token), len(source))
                if number in complete:
                    whole.append((field, opening, len(source)))
            sources[field] = source
        article = Article(id=self._name, title=sources["title"], text=sources["text"])
        return CatText(article, self._mentions(spans), whole)

    def _mentions(self, spans: Mapping[str, Span]) -> list[GoldMention]:
        markables = {m.get("m_id"): m for m in self._root.iterfind("Markables/*")}
        targets = {
            source.get("m_id"): target.get("m_id")
            for relation in self._root.iterfind("Relations/*")
            if relation.tag in COREFERENCE_TAGS
            for source in relation.iterfind("source")
            for target in relation.iterfind("target")
        }
        mentions = []
        for id_, markable in markables.items():
            tokens = [anchor.get("t_id", "") for anchor in markable.iterfind("token_anchor")]
            own = tuple(spans[token] for token in tokens if token in spans)
            if own and markable.tag.startswith(EVENT_TAGS):
                mentions.append(
                    GoldMention(own, self._event(markables.get(targets.get(id_), markable)))
                )
        return mentions

    def _event(self, instance: Element) -> str:
        """Only events that several articles tell of have an id of their own."""
        return instance.get("instance_id") or f"{self._name}#{instance.get('m_id')}"
