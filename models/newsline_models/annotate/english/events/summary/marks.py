"""Pairs the quotation marks and brackets of a document, and finds who speaks in a quotation."""

from __future__ import annotations

from newsline_models.annotate.english.events.summary.attribution import SAYING
from newsline_models.annotate.english.parsing.document import Document, Word

OPENING = {"(": "(", "[": "[", "“": '"', "``": '"', "‘": "'", "`": "'"}
CLOSING = {")": "(", "]": "[", "”": '"', "''": '"', "’": "'"}
MARKS = frozenset({*OPENING, *CLOSING, '"', "'"})
MAX_QUOTED_SENTENCES = 8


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
        sentences = [opening.sentence, closing.sentence]
        previous = self._document.sentences[opening.sentence.index - 1]
        if opening.sentence.index and previous.paragraph == opening.sentence.paragraph:
            sentences.append(previous)
        for word in (word for sentence in sentences for word in sentence.words):
            is_main = word.head is None or word.dep == "parataxis"
            if is_main and word.lemma in SAYING and not self.quotation_of(word):
                return word.child("nsubj")
        return None

    def _opens(self, mark: Word, *, is_open: bool) -> bool:
        """A straight mark is judged by the spaces around it."""
        if mark.text in OPENING or mark.text in CLOSING:
            return mark.text in OPENING
        source = self._document.source(mark.sentence.field)
        before, after = source[mark.start - 1 : mark.start], source[mark.end : mark.end + 1]
        is_free_before = not before.strip() or before in "([:—–"
        is_free_after = not after.strip() or after in ",.;:)]?!—–"
        if is_free_before != is_free_after:
            return is_free_before
        return mark.text == '"' and not is_open


def _is_near(first: Word, last: Word, kind: str) -> bool:
    distance = last.sentence.index - first.sentence.index
    reach = MAX_QUOTED_SENTENCES if kind == '"' or first.sentence.field == "title" else 0
    return first.sentence.paragraph == last.sentence.paragraph and distance <= reach
