"""Writes an excerpt out, with the source's spelling and with tidy punctuation."""

from __future__ import annotations

import re
from itertools import pairwise

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.summary.attribution import (
    SAYING,
    closing_source,
    is_source,
)
from newsline_models.annotate.english.events.summary.excerpt import (
    SEPARATORS,
    Excerpt,
    is_content,
    mark_after,
    mark_before,
    span_of,
)
from newsline_models.annotate.english.events.summary.marks import MARKS, Marks
from newsline_models.annotate.english.events.summary.names import replacements
from newsline_models.annotate.english.parsing.document import INDEX, Document, Word
from newsline_models.lexicon.wordlists import wordset

EXCHANGE = r"(?i:nasdaq|nyse|lse|tsx|asx|otc)\w{0,8}"
TICKER = re.compile(rf" ?\( ?(?:{EXCHANGE} ?: ?[A-Z.]{{1,7}}|[A-Z\d]{{1,6}}\.[A-Z]{{1,2}}) ?\)")
HIDDEN_BRACKETS = re.compile(r"\s?[(\[<][^()\[\]<>]{0,80}[)\]>]")
LOOSE_SPACE = re.compile(
    r""" (?=[,.;:!?%)]["”]?(?: |$)|”|['’]s\b|n['’]t\b)|(?<=[($£€]) (?=[\w$])"""
)
ANY_MARK = re.compile(r"""[()\[\]<"“”‘`]|(?<!\w)'""")
LOOSE_ENDS = SEPARATORS | {".", "...", "…", "•", "*", "·", "|", ">"}
EDGE_TOKENS = LOOSE_ENDS | MARKS
AFTER_COMMA = wordset("advcl appos cc conj parataxis relcl")


class Wording:
    """Writes the excerpts of one document."""

    def __init__(self, document: Document, references: References, marks: Marks) -> None:
        self._document = document
        self._references = references
        self._marks = marks
        self._texts: dict[Excerpt, str] = {}

    def text(self, excerpt: Excerpt) -> str:
        if excerpt not in self._texts:
            self._texts[excerpt] = self._written(excerpt)
        return self._texts[excerpt]

    def _written(self, excerpt: Excerpt) -> str:
        words = self._with_marks(excerpt)
        is_verbatim = any(word.sentence.field == "title" or word.text == "[" for word in words)
        names = {} if is_verbatim else replacements(words, self._references, self._marks)
        gaps = [n for n, (one, two) in enumerate(pairwise(words), 1) if one.index + 1 < two.index]
        bounds = pairwise([0, *gaps, len(words)])
        runs = [run for start, end in bounds if (run := self._trimmed(words[start:end]))]
        cuts = sorted(word.index for word in excerpt.cut)
        text, last = "… " * bool(runs and cuts and cuts[0] < runs[0][0].index), None
        for run in runs:
            if last is not None:
                is_cut = any(last.index < index < run[0].index for index in cuts)
                text += self._joint(last, run, is_cut=is_cut)
            text += self._run(run, names, excerpt)
            last = run[-1]
        if last is not None and cuts and cuts[-1] > last.index:
            text += " …"
        text = " ".join(_balanced(TICKER.sub(" ", text)).split())
        return capitalised(LOOSE_SPACE.sub("", text))

    def _with_marks(self, excerpt: Excerpt) -> list[Word]:
        """Returns the words in order, with both marks of each pair that encloses any of them."""
        words = excerpt.in_order()
        if not words:
            return []
        partner = self._marks.partner
        kept = set(excerpt.words.difference(partner))
        first, last = words[0].sentence.words[0].index, words[-1].sentence.words[-1].index
        for word in filter(partner.__contains__, self._document.words[first : last + 1]):
            enclosed = self._document.words[word.index : partner[word].index]
            if any(
                one in excerpt.words and one not in partner and is_content(one) for one in enclosed
            ):
                kept.update((word, partner[word]))
        # A quotation may have opened in an earlier sentence.
        kept.update(self._marks.quotation_of(next(filter(is_content, words), words[0])) or ())
        return sorted(kept, key=INDEX)

    def _run(self, run: list[Word], names: dict[Word, str], excerpt: Excerpt) -> str:
        source, parts = self._document.source(run[0].sentence.field), []
        if names.keys().isdisjoint(run) and excerpt.added.keys().isdisjoint(run):
            text = source[run[0].start : run[-1].end]
            if run[-1].index - run[0].index < len(run) and not ANY_MARK.search(text):
                return text
        for previous, word in zip([None, *run], run, strict=False):
            if previous is not None and previous.index + 1 < word.index:
                parts.append(" " * (is_content(previous) and is_content(word)))
            elif previous is not None and names.get(previous) != "":
                gap = source[previous.end : word.start]  # this may hold words that were not parsed
                parts.append(gap if gap in " " else _plain(HIDDEN_BRACKETS.sub(" ", gap)))
            spelling = " " if self._is_stray(word) else source[word.start : word.end]
            parts.append(names.get(word, spelling if word.text in MARKS else _plain(spelling)))
            if word in excerpt.added:
                parts.append(f" [{excerpt.added[word]}]")
        return "".join(parts)

    def _is_stray(self, word: Word) -> bool:
        """Whether the word is a mark without a partner, other than an apostrophe."""
        is_apostrophe = word.text in {"'", "’"} and word.tag != "``"
        return word.text in MARKS and word not in self._marks.partner and not is_apostrophe

    def _joint(self, last: Word, run: list[Word], *, is_cut: bool) -> str:
        """Returns what stands before a run of words in place of the omitted ones."""
        partner, word = self._marks.partner, run[0]
        if partner.get(last, last).index > last.index:
            return "… " * is_cut
        following = next(filter(is_content, run), None)
        comma = "," * (following is not None and _follows_comma(following, last))
        if last.lemma in SAYING and mark_after(last) == ":":
            comma = ":"
        is_closing = partner.get(word, word).index < word.index or word.tag == "POS"
        return " …" * is_cut + comma + " " * (not is_closing)

    def _trimmed(self, run: list[Word]) -> list[Word]:
        """Removes the separators at both ends, including those just inside quotation marks."""
        if run and run[0].text not in EDGE_TOKENS and run[-1].text not in EDGE_TOKENS:
            return run
        inner = [w for w in run if w.text not in EDGE_TOKENS]
        first, last = (run.index(inner[0]), run.index(inner[-1]) + 1) if inner else (0, 0)
        before, after = (
            [word for word in edge if not (word.text in LOOSE_ENDS or self._is_stray(word))]
            for edge in (run[:first], run[last:])
        )
        return [*before, *run[first:last], *after]


def _follows_comma(word: Word, last: Word) -> bool:
    """Whether the comma before the word does more than close the omitted aside."""
    if mark_before(word) not in {",", ";"} or last.dep in {"mark", "cc"}:
        return False
    if word in closing_source(last):
        return True
    top = word
    while top.head is not None and span_of(top.head)[0] is word:
        top = top.head
    if is_source(top) or any(said.index < word.index for said in word.children_by("ccomp")):
        return True
    if top.head is last and top.dep == "ccomp":
        return False
    subject = top.child("nsubj", "nsubjpass") or top
    if subject.dep in {"nsubj", "nsubjpass"} and subject.index >= word.index:
        return True
    return top.dep in AFTER_COMMA and top.head is not None and top.head.index <= last.index


def _plain(text: str) -> str:
    """Square brackets inside a word would read as an insertion."""
    return text.replace("[", " ").replace("]", " ")


def _balanced(text: str) -> str:
    """Removes the marks of any kind that still do not pair up, as when one is inside a token."""
    if (text.count('"') + text.count("“") + text.count("”")) % 2:
        text = re.sub('["“”]', " ", text)
    if text.count("(") != text.count(")"):
        text = re.sub("[()]", " ", text)
    return text


def capitalised(text: str) -> str:
    """Leaves a word such as "iPhone" as it is."""
    start = len(text) - len(text.lstrip("\"“‘'"))
    opening = text[start:].partition(" ")[0].partition("-")[0]
    if not opening.islower() or len(capital := opening[0].upper()) != 1:
        return text
    return text[:start] + capital + text[start + 1 :]
