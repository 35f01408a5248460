"""A short readable clause for an event, cut from its sentence."""

from __future__ import annotations

import re
from collections.abc import Set

from newsline_models.entities.coreference import References
from newsline_models.events.arguments import is_passive, subject_of
from newsline_models.events.tense import auxiliaries, tense_of
from newsline_models.events.verbs import DENYING, HEDGING, PLANNING, REPORTING
from newsline_models.parsing.document import Document, Word
from newsline_models.wordlists import wordset

MAX_WORDS = 24
ASIDES = wordset("advcl appos dep intj parataxis relcl")
LINKING_WORDS = wordset("also but however meanwhile moreover then when where while")
LOOSE_PUNCTUATION = re.compile(r" (?=[,.;:!?%)]|['’]s\b|n['’]t\b|['’] )|(?<=[($£€]) (?=[\w$])")


class Summariser:
    """Writes summaries for the events of one document."""

    def __init__(self, document: Document, references: References, in_timex: Set[int]) -> None:
        self._document = document
        self._references = references
        self._in_timex = in_timex

    def summary(self, trigger: Word) -> str:
        top = _clause_top(trigger)
        path = {trigger, *trigger.ancestors()}
        subject = subject_of(top) if top.is_verb else None
        words = self._kept(top, path, top, set())
        if subject is not None and subject not in path:
            front = self._kept(subject, set(), subject, {top})
            words = [word for word in words if word not in front and not _is_relative(word, top)]
            lead = self._subject(subject, front, top)
            start = min(w.index for w in (top, *top.children_by("aux", "auxpass", "neg")))
            if top.lemma in REPORTING:  # the quotation may come before its verb
                words.sort(key=lambda word: word.index < start)
            else:
                words = [word for word in words if word.index >= start]
            text = f"{lead} {self._verb_phrase(top, _shorten(words, trigger, len(front)))}"
        else:
            text = self._join(_shorten(words, trigger, 0))
        text = LOOSE_PUNCTUATION.sub("", " ".join(text.split())).strip(" ,;:-–—")
        return text if text.split(" ")[0][1:] != text.split(" ")[0][1:].lower() else _capital(text)

    def phrase(self, head: Word) -> str:
        """A noun with the words before it: "the coastal mill"."""
        front = [w for c in head.children if c.index < head.index for w in c.subtree()]
        first = min(front, key=lambda word: word.index, default=head)
        words = self._document.words
        last = head
        while self._references.is_name(head) and last is not head.sentence.words[-1]:
            after = words[last.index + 1]
            if self._references.chains_of(after) != self._references.chains_of(head):
                break
            last = after
        first = words[max(first.index, head.index - 10)]
        return " ".join(self._document.quote(first, last).split())

    def _subject(self, subject: Word, words: list[Word], verb: Word) -> str:
        chains = self._references.chains_of(subject)
        agrees = verb.tag != "VBP" and all(aux.tag != "VBP" for aux in auxiliaries(verb))
        if chains and not subject.conjuncts() and (agrees or not subject.tag.startswith("PRP")):
            if subject.tag.startswith("PRP") or subject.tag in {"NNP", "NN", "DT"}:
                return " and ".join(chain.name for chain in chains)
        meant = self._references.phrase_of(subject)
        return self._join(words[:14]) if meant is subject else self.phrase(meant)

    def _verb_phrase(self, verb: Word, words: list[Word]) -> str:
        """Lends a verb the auxiliaries that it shares with another."""
        shared = [aux.lower for aux in auxiliaries(verb) if aux.head is not verb]
        if not shared and tense_of(verb) == "none" and is_passive(verb) and not auxiliaries(verb):
            shared = ["was" if (s := subject_of(verb)) and s.tag[-1] != "S" else "were"]
        return " ".join([*shared, self._join(words)])

    def _kept(self, word: Word, path: Set[Word], top: Word, skipped: Set[Word]) -> list[Word]:
        kept, waiting = [], [word]
        while waiting:
            current = waiting.pop()
            kept.append(current)
            waiting += (
                child
                for child in current.children
                if child not in skipped and (child in path or self._belongs(child, current, top))
            )
        return sorted(kept, key=lambda word: word.index)

    def _belongs(self, child: Word, head: Word, top: Word) -> bool:
        if self._references.is_name(child) and self._references.is_name(head):
            if self._references.chains_of(child) == self._references.chains_of(head):
                return True
        if child.dep == "punct":
            return child.text in {"-", "/"} or (child.text == "," and bool(head.child("conj")))
        if head.is_verb and (child.dep in {"cc", "conj"} or self._is_time(child)):
            return False
        if child.dep == "prep" and self._is_time(child):
            return False
        if child.dep == "ccomp" and child.index < head.index:
            return head.lemma in REPORTING
        if head is top and (child.dep == "mark" or child.lower in LINKING_WORDS):
            return False
        if child.dep == "acl":
            return not self._follows_comma(child)
        if child.dep == "prep" and self._follows_comma(child):
            return False
        return child.dep not in ASIDES

    def _is_time(self, word: Word) -> bool:
        if word.dep == "prep":
            is_point = word.lower in {"on", "in", "at"}
            return is_point and any(w.index in self._in_timex for w in word.children_by("pobj"))
        return word.dep in {"npadvmod", "advmod"} and word.index in self._in_timex

    def _follows_comma(self, word: Word) -> bool:
        first = min((word, *word.children), key=lambda one: one.index)
        return first.index > 0 and self._document.words[first.index - 1].text in {",", "(", "--"}

    def _join(self, words: list[Word]) -> str:
        source = self._document.source(words[0].sentence.field) if words else ""
        text, end = "", None
        for word in words:
            text += ("" if word.start == end else " ") + source[word.start : word.end]
            end = word.end
        return text.strip()


def _clause_top(trigger: Word) -> Word:
    """The highest word needed to tell the event truthfully: "plans" for "plans to close"."""
    top = trigger
    while top.head is not None:
        head = top.head
        if top.is_verb and tense_of(top) != "none":
            if top.dep == "ccomp" and head.lemma in DENYING | HEDGING:
                top = head
                continue
            break
        if top.is_verb and top.dep in {"acl", "amod", "advcl"} and is_passive(top):
            break
        if top.is_verb and top.dep == "conj" and tense_of(head) != "none":
            break
        if top.is_noun and top.dep in {"appos", "conj"} and head.lemma not in PLANNING:
            break
        top = head
    return top


def _is_relative(word: Word, verb: Word) -> bool:
    return word.head is verb and word.tag in {"WDT", "WP", "WRB"}


def _shorten(words: list[Word], trigger: Word, used: int) -> list[Word]:
    """Cuts an overlong clause before a preposition or conjunction that follows the trigger."""
    room = max(MAX_WORDS - used, 10)
    if len(words) <= room:
        return words
    at = words.index(trigger) if trigger in words else 0
    limit = max(room, at + 5)
    breaks = [
        n for n in range(at + 3, min(limit + 1, len(words))) if words[n].dep in {"prep", "cc"}
    ]
    end = next((n for n in reversed(breaks) if words[n].lower != "of"), limit + 8)
    return words[max(0, at - 2 * MAX_WORDS) : end]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
