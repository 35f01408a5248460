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

from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.errors import InputError
from newsline_models.records import Article, Field

EVENT_TAGS = ("ACTION_", "NEG_ACTION_", "EVENT_MENTION")
COREFERENCE_TAGS = {"CROSS_DOC_COREF", "INTRA_DOC_COREF", "REFERS_TO"}
# The files store only tokens. These rules restore normal spacing, which the parser handles better.
JOINS_LEFT = re.compile(r"[.,;:!?%)\]-]|['’](s|re|ve|ll|d|m)?|n['’]t", re.IGNORECASE)
JOINS_RIGHT = {"(", "[", "$", "-"}

Span = tuple[Field, int, int]


@dataclass(frozen=True)
class GoldMention:
    """The tokens of a mention, and an id for its event that is unique in the corpus."""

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
        """Returns the mention's highest word in the parse tree, preferring verbs and nouns."""
        return min(
            self.words(document),
            key=lambda word: (not (word.is_verb or word.is_noun), len(list(word.ancestors()))),
        )


@dataclass(frozen=True)
class CatText:
    """An article with its event mentions. `complete` lists the fully annotated sentences.

    `spans` maps the id of each markable (event or not) in the marked sentences to its tokens.
    """

    article: Article
    mentions: list[GoldMention]
    complete: list[Span]
    spans: Mapping[str, tuple[Span, ...]]


class CatFile:
    """One CAT file: its markables by id, its relations and its sentences by number."""

    def __init__(self, path: Path) -> None:
        try:
            root = fromstring(path.read_bytes())
        except (OSError, ParseError, DefusedXmlException) as error:
            raise InputError(f"{path}: not readable as CAT XML: {error}") from error
        self._name = path.stem
        self.markables: dict[str, Element] = {
            m.get("m_id", ""): m for m in root.iterfind("Markables/*")
        }
        self.relations: list[Element] = root.findall("Relations/*")
        self.sentences: dict[int, dict[str, str]] = defaultdict(dict)
        for token in root.iter("token"):
            if text := (token.text or "").strip():
                self.sentences[int(token.get("sentence", 0))][token.get("t_id", "")] = text

    def text(
        self,
        fields: Mapping[Field, Sequence[int]],
        *,
        marked: Collection[int],
        complete: Collection[int],
    ) -> CatText:
        """Joins the numbered sentences into fields, keeping the mentions in `marked` sentences."""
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
        located = self._markable_spans(spans)
        return CatText(article, self._mentions(located), whole, located)

    def is_event(self, markable: str) -> bool:
        return self.markables[markable].tag.startswith(EVENT_TAGS)

    def _markable_spans(self, tokens: Mapping[str, Span]) -> dict[str, tuple[Span, ...]]:
        located = {}
        for id_, markable in self.markables.items():
            anchors = [anchor.get("t_id", "") for anchor in markable.iterfind("token_anchor")]
            if own := tuple(tokens[anchor] for anchor in anchors if anchor in tokens):
                located[id_] = own
        return located

    def _mentions(self, located: Mapping[str, tuple[Span, ...]]) -> list[GoldMention]:
        targets = {
            source.get("m_id", ""): target.get("m_id", "")
            for relation in self.relations
            if relation.tag in COREFERENCE_TAGS
            for source in relation.iterfind("source")
            for target in relation.iterfind("target")
        }
        mentions = []
        for id_ in filter(self.is_event, located):
            instance = self.markables.get(targets.get(id_, id_), self.markables[id_])
            mentions.append(GoldMention(located[id_], self._event(instance)))
        return mentions

    def _event(self, instance: Element) -> str:
        """Returns the event's id. Only events that several articles report have one in the file."""
        return instance.get("instance_id") or f"{self._name}#{instance.get('m_id')}"
