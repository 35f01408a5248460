"""Writes the summary of an event: its source's words, in their order.

Whatever is put in stands in square brackets, as in "[Varnholt Steel] closed its coastal mill".
"""

from __future__ import annotations

import re
from collections.abc import Set
from functools import cached_property

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.arguments import subject_of
from newsline_models.annotate.english.events.summary.asides import BACKGROUND, Asides
from newsline_models.annotate.english.events.summary.attribution import is_source, without_asides
from newsline_models.annotate.english.events.summary.clauses import Clauses
from newsline_models.annotate.english.events.summary.completeness import is_statement
from newsline_models.annotate.english.events.summary.edges import without_loose_end, without_opening
from newsline_models.annotate.english.events.summary.excerpt import (
    MAX_CHARACTERS,
    Excerpt,
    is_content,
    is_set_off,
    span_of,
)
from newsline_models.annotate.english.events.summary.headline import headline_of
from newsline_models.annotate.english.events.summary.marks import Marks
from newsline_models.annotate.english.events.summary.names import name_for, printable
from newsline_models.annotate.english.events.summary.shortening import shorten
from newsline_models.annotate.english.events.summary.wording import Wording, capitalised
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.tense import tense_of

MAX_PHRASE_WORDS = 14
OPENING_PRONOUN = re.compile(r"(He|She|It|They)\b")


class Summariser:
    """Writes summaries for the events of one document."""

    def __init__(self, document: Document, references: References, in_timex: Set[int]) -> None:
        self._document = document
        self._references = references
        self._marks = Marks(document)
        self._clauses = Clauses(references, in_timex, self._marks)
        self._asides = Asides(references, in_timex, self._marks)
        self._wording = Wording(document, references, self._marks)
        self._whole: dict[Word | None, tuple[Excerpt, str]] = {}
        self._quoted: dict[Word, tuple[Excerpt, str]] = {}

    def summary(self, trigger: Word) -> str:
        return self._quote(trigger)[1]

    def quoted(self, trigger: Word) -> list[Word]:
        return self._quote(trigger)[0].in_order()

    def reads_well(self, trigger: Word) -> bool:
        """Whether the summary is a headline or a whole statement, with no gap inside it.

        It must not open with a pronoun, which a reader would take for the timeline's entity.
        """
        excerpt, text = self._quote(trigger)
        if "…" in text.rstrip('…"”') or OPENING_PRONOUN.match(text):
            return False
        return trigger.sentence.field == "title" or is_statement(excerpt)

    def words(self, trigger: Word) -> list[Word]:
        """Returns the words of the trigger's own clause that its summary quotes.

        For "X, which raised $5 million, bought Y", the words of "bought" are "X bought Y".
        """
        excerpt = self._quote(trigger)[0]
        path = [trigger, *trigger.ancestors()]
        top = next((word for word in path if _is_other_clause(word)), path[-1])
        if top.head is None:
            own = set(excerpt.words)
        else:
            verb = top.child("pcomp") or top
            subject = subject_of(verb) if verb.is_verb else None
            own = {*span_of(top), *(without_asides(subject) if subject else ())}
        heads = (word for word in own if word.is_verb or word.dep == "prep")
        others = [word for word in heads if _is_other_clause(word) and word not in path]
        own.difference_update(*(span_of(word) for word in others if not _is_tail(word)))
        return [word for word in excerpt.in_order() if word in own or word is trigger]

    def phrase(self, head: Word) -> str:
        """Returns a noun with the modifiers before it, such as "the coastal mill"."""
        words, references = self._document.words, self._references
        first = last = head
        while first.children and first.children[0].index < first.index:
            first = first.children[0]
        while (after := last.neighbour(1)) is not None and references.in_one_name(head, after):
            last = after
        first = words[max(first.index, head.index - MAX_PHRASE_WORDS)]
        return " ".join(self._document.quote(first, last).split())

    @cached_property
    def _headline(self) -> Excerpt:
        return Excerpt(frozenset(headline_of(self._document)))

    def _quote(self, trigger: Word) -> tuple[Excerpt, str]:
        if trigger not in self._quoted:
            excerpt, text = self._unshortened(trigger)
            speaker = self._speaker(trigger, excerpt)
            room = MAX_CHARACTERS - len(speaker)
            if len(text) > room:
                excerpt = shorten(excerpt, trigger, self._asides, lambda e: self._fits(e, room))
                text = self._wording.text(excerpt)
            if not text or len(text) > room:  # the trigger is a stray mark or an enormous word
                text = self._document.quote(trigger, trigger)[:room]
            self._quoted[trigger] = excerpt, speaker + text
        return self._quoted[trigger]

    def _unshortened(self, trigger: Word) -> tuple[Excerpt, str]:
        is_headline = trigger.sentence.field == "title" and trigger in self._headline.words
        top = None if is_headline else self._clauses.top_of(trigger)
        if top not in self._whole:
            if top is not None and (clause := self._clauses.excerpt(top)) is not None:
                excerpt = without_loose_end(without_opening(clause), top)
            else:
                excerpt = self._headline
            self._whole[top] = excerpt, self._wording.text(excerpt)
        return self._whole[top]

    def _fits(self, excerpt: Excerpt, room: int) -> bool:
        # Counting is much faster than writing, and rules out most excerpts.
        if sum([len(word.text) + 1 for word in excerpt.words if word.text.isalnum()]) > room + 1:
            return False
        return len(self._wording.text(excerpt)) <= room

    def _speaker(self, trigger: Word, excerpt: Excerpt) -> str:
        """Returns "[Ida Marsh:] " if all of the excerpt is a quotation of hers."""
        marks = self._marks.quotation_of(trigger)
        if marks is None or trigger.sentence.field == "title":
            return ""
        opening, closing = marks
        inside = range(opening.index, closing.index)
        if any(is_content(word) and word.index not in inside for word in excerpt.words):
            return ""
        speaker = self._marks.speaker_of(opening, closing)
        name = speaker and self._name_of(speaker)
        return f"[{capitalised(name)}:] " if name else ""

    def _name_of(self, speaker: Word) -> str | None:
        if self._references.is_name(speaker):
            return printable(self._references.chains_of(speaker)[0].name)
        name = name_for(speaker, self._references)
        return printable(self.phrase(speaker)) if name is None and speaker.is_noun else name


def _is_other_clause(word: Word) -> bool:
    """Whether the word heads a clause that tells of another event than the clause above it."""
    if word.dep == "prep":
        return word.lower in BACKGROUND
    if not word.is_verb or word.head is None:
        return False
    if word.dep in {"relcl", "acl"}:
        return is_set_off(word)
    if word.dep == "advcl":
        return not any(aux.tag == "TO" for aux in word.children_by("aux"))
    return word.dep in {"conj", "parataxis"} or is_source(word)


def _is_tail(clause: Word) -> bool:
    """Whether the clause only adds a detail, as in "bought Y, valuing it at $5 million"."""
    is_bare = span_of(clause)[0] is clause and tense_of(clause) == "none"
    return clause.dep == "advcl" and is_bare and clause.index > (clause.head or clause).index
