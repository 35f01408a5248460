"""Writes an excerpt out, with the source's spelling and with tidy punctuation."""

from __future__ import annotations

import re
from itertools import groupby

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.summary.attribution import SAYING, is_source
from newsline_models.annotate.english.events.summary.excerpt import (
    QUOTATION_MARKS,
    SEPARATORS,
    Excerpt,
    is_content,
    mark_before,
    span_of,
)
from newsline_models.annotate.english.events.summary.marks import MARKS, Marks
from newsline_models.annotate.english.events.summary.names import replacements
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.lexicon.wordlists import wordset

CONNECTIVES = wordset(
    "additionally also and anyway besides but furthermore however indeed instead likewise "
    "meanwhile moreover nevertheless nonetheless plus separately similarly so still yet"
)
TICKER = re.compile(
    r" ?\( ?(?:(?i:nasdaq|nyse|lse|tsx|asx|otc)\w{0,8} ?: ?[A-Z.]{1,7}|[A-Z\d]{1,6}\.[A-Z]{1,2}) ?\)"
)
HIDDEN_BRACKETS = re.compile(r"\s?[(\[<][^()\[\]<>]{0,80}[)\]>]")
LOOSE_SPACE = re.compile(r" (?=[,.;:!?%)](?: |$)|['’]s\b|n['’]t\b)|(?<=[($£€]) (?=[\w$])")
LOOSE_ENDS = SEPARATORS | {".", "...", "…", "•", "*", "·", "|", ">"}
AFTER_COMMA = wordset("advcl appos cc ccomp conj nsubj nsubjpass parataxis relcl")


class Wording:
    """Writes the excerpts of one document."""

    def __init__(self, document: Document, references: References, marks: Marks) -> None:
        self._document = document
        self._references = references
        self._marks = marks

    def text(self, excerpt: Excerpt) -> str:
        words = self._with_marks(excerpt)
        is_headline = bool(words) and words[0].sentence.field == "title"
        names = {} if is_headline else replacements(words, self._references)
        numbered = groupby(enumerate(words), key=lambda pair: pair[1].index - pair[0])
        runs = [run for _, pairs in numbered if (run := _trimmed([word for _, word in pairs]))]
        cuts = sorted(word.index for word in excerpt.cut - excerpt.words)
        text, last = "… " * bool(runs and cuts and cuts[0] < runs[0][0].index), None
        for run in runs:
            if last is not None:
                is_cut = any(last.index < index < run[0].index for index in cuts)
                text += self._joint(last, run[0], is_cut=is_cut)
            text += self._run(run, names, excerpt)
            last = run[-1]
        if last is not None and cuts and cuts[-1] > last.index:
            text += " …"
        text = LOOSE_SPACE.sub("", TICKER.sub("", " ".join(text.split())))
        return _capitalised(_balanced(text))

    def _with_marks(self, excerpt: Excerpt) -> list[Word]:
        """Returns the words in order, with both marks of each pair that encloses any of them."""
        words = excerpt.in_order()
        if not words:
            return []
        partner = self._marks.partner
        kept = {word for word in words if word not in partner}
        first, last = words[0].sentence.words[0].index, words[-1].sentence.words[-1].index
        for word in self._document.words[first : last + 1]:
            if (other := partner.get(word)) is None:
                continue
            if not first <= other.index <= last:
                kept.update({word} & excerpt.words)
            elif word.index < other.index:
                inside = self._document.words[word.index : other.index]
                if any(w in kept and is_content(w) for w in inside):
                    kept.update((word, other))
        return sorted(kept, key=lambda word: word.index)

    def _run(self, run: list[Word], names: dict[Word, str], excerpt: Excerpt) -> str:
        source, parts = self._document.source(run[0].sentence.field), []
        for previous, word in zip([None, *run], run, strict=False):
            if previous is not None and names.get(previous) != "":
                gap = source[previous.end : word.start]  # this may hold words that were not parsed
                parts.append(HIDDEN_BRACKETS.sub("", gap) if len(gap) > 2 else gap)
            if not self._is_stray(word):
                parts.append(names.get(word, source[word.start : word.end]))
            if word in excerpt.added:
                parts.append(f" [{excerpt.added[word]}]")
        return "".join(parts)

    def _is_stray(self, word: Word) -> bool:
        """Whether the word is a mark whose partner is missing or in another sentence."""
        if word.text not in MARKS:
            return False
        other = self._marks.partner.get(word)
        if other is None:
            return word.text not in {"'", "’"} or word.tag == "``"
        return other.sentence is not word.sentence and word.sentence.field != "title"

    def _joint(self, last: Word, word: Word, *, is_cut: bool) -> str:
        """Returns what stands between two words in place of the omitted ones."""
        other, earlier = self._marks.partner.get(word), self._marks.partner.get(last)
        if earlier is not None and earlier.index > last.index:
            return "… " * is_cut
        if (other is not None and other.index < word.index) or word.tag == "POS":
            return " …" * is_cut
        opening = word.neighbour(1) if word.text in QUOTATION_MARKS else word
        comma = "," if opening is not None and _follows_comma(opening, last) else ""
        return f" …{comma} " if is_cut else f"{comma} "


def without_connective(excerpt: Excerpt) -> Excerpt:
    """Drops a first word such as "But" or "Meanwhile,", which refers to the sentence before."""
    words = excerpt.in_order()
    if len(words) > 4 and words[0].text + words[2].text == "()" and words[3].text in SEPARATORS:
        return without_connective(excerpt.without(set(words[:4])))  # "(Reuters) -"
    word = next(filter(is_content, words), None)
    if word is None or word.lower not in CONNECTIVES or (after := word.neighbour(1)) is None:
        return excerpt
    is_loose = after.text == "," or word.dep == "cc" or word.lower in {"but", "meanwhile"}
    return excerpt.without({word}) if is_loose else excerpt


def _trimmed(run: list[Word]) -> list[Word]:
    """Removes the separators at both ends, including those just inside quotation marks."""
    content = [
        n for n, word in enumerate(run) if word.text not in LOOSE_ENDS and word.text not in MARKS
    ]
    first, last = (content[0], content[-1]) if content else (0, -1)
    return [w for n, w in enumerate(run) if first <= n <= last or w.text not in LOOSE_ENDS]


def _follows_comma(word: Word, last: Word) -> bool:
    """Whether the comma before the word does more than close the omitted aside."""
    if mark_before(word) not in {",", ";"}:
        return False
    top = word
    while top.head is not None and span_of(top.head)[0] is word:
        top = top.head
    if is_source(top) or (word.lemma in SAYING and word.child("nsubj") in word.children[-2:]):
        return is_source(top) or any(c.index < word.index for c in word.children_by("ccomp"))
    if top.dep in {"nsubj", "nsubjpass"} or last.tag in {"IN", "CC"} or last.lemma in SAYING:
        return not (last.tag in {"IN", "CC"} or last.lemma in SAYING)
    return top.dep in AFTER_COMMA and top.head is not None and top.head.index <= last.index


def _balanced(text: str) -> str:
    """Removes the marks of any kind that still do not pair up, as when one is inside a token."""
    if (text.count('"') + text.count("“") + text.count("”")) % 2:
        text = re.sub('["“”]', "", text)
    if text.count("(") != text.count(")"):
        text = re.sub("[()]", "", text)
    return text


def _capitalised(text: str) -> str:
    """Leaves a word such as "iPhone" as it is."""
    start = len(text) - len(text.lstrip("\"“‘'"))
    opening = text[start:].partition(" ")[0].partition("-")[0]
    if not opening.islower() or len(capital := opening[0].upper()) != 1:
        return text
    return text[:start] + capital + text[start + 1 :]
