"""Pairs the quotation marks and brackets of a document, and finds who speaks in a quotation."""

from __future__ import annotations

from newsline_models.annotate.english.events.summary.attribution import SAYING
from newsline_models.annotate.english.events.summary.excerpt import is_content
from newsline_models.annotate.english.parsing.document import Document, Sentence, Word

OPENING = {"(": "(", "[": "[", "“": '"', "``": '"', "‘": "'", "`": "'"}
CLOSING = {")": "(", "]": "[", "”": '"', "''": '"', "’": "'"}
MARKS = frozenset({*OPENING, *CLOSING, '"', "'"})
MAX_SENTENCES = 8  # in one quotation, or between it and its speaker


class Marks:
    """`partner` maps each mark to the other one of its pair."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.partner: dict[Word, Word] = {}
        self._quotations: dict[Word, tuple[Word, Word]] = {}
        opened: dict[str, Word] = {}
        for word in document.words:
            if word.text not in MARKS:
                continue
            kind = OPENING.get(word.text) or CLOSING.get(word.text) or word.text
            first = opened.pop(kind, None)
            if first is not None and not _is_near(first, word, kind):
                first = None
            if self._opens(word, is_open=first is not None):
                opened[kind] = word
            elif first is not None:
                self.partner |= {first: word, word: first}
                if kind == '"':
                    inside = document.words[first.index : word.index]
                    self._quotations |= dict.fromkeys(inside, (first, word))

    def quotation_of(self, word: Word) -> tuple[Word, Word] | None:
        """Returns the double quotation marks around the word."""
        return self._quotations.get(word)

    def speaker_of(self, opening: Word, closing: Word) -> Word | None:
        """Returns the subject of the verb of saying that introduces or follows a quotation.

        In '"It failed," X said. "We are sorry."', X also speaks the second quotation.
        """
        for sentence in (opening.sentence, closing.sentence):
            if (verb := self._verb_of_saying(sentence)) is not None:
                return verb.child("nsubj")
        start = opening.sentence.index
        for sentence in reversed(self._document.sentences[max(0, start - MAX_SENTENCES) : start]):
            quoted = [word in self._quotations for word in sentence.words if is_content(word)]
            if not all(quoted):
                is_linked = any(quoted) or sentence.paragraph == opening.sentence.paragraph
                verb = self._verb_of_saying(sentence) if is_linked else None
                return verb and verb.child("nsubj")
        return None

    def _verb_of_saying(self, sentence: Sentence) -> Word | None:
        for word in sentence.words:
            is_main = word.head is None or word.dep == "parataxis"
            if is_main and word.lemma in SAYING and word not in self._quotations:
                return word
        return None

    def _opens(self, mark: Word, *, is_open: bool) -> bool:
        """A straight mark is judged by the spaces around it."""
        source = self._document.source(mark.sentence.field)
        before, after = source[mark.start - 1 : mark.start], source[mark.end : mark.end + 1]
        is_free_before = not before.strip() or before in "([:—–-“‘"
        if mark.text in OPENING or mark.text in CLOSING:
            return mark.text in OPENING and (is_free_before or mark.text in "([")
        is_free_after = not after.strip() or after in ",.;:)]?!—–-"
        if is_free_before != is_free_after:
            return is_free_before
        previous = mark.neighbour(-1)
        may_close = is_open or (previous is not None and previous.text in ",.?!")
        return mark.text == '"' and not may_close


def _is_near(first: Word, last: Word, kind: str) -> bool:
    distance = last.sentence.index - first.sentence.index
    is_matched = kind == '"' and (first.text == '"') == (last.text == '"')
    reach = MAX_SENTENCES if is_matched or first.sentence.field == "title" else 0
    return first.sentence.paragraph == last.sentence.paragraph and distance <= reach
