"""Summarises an event as a short, readable clause cut from its sentence."""

from __future__ import annotations

import re
from collections.abc import Set

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.arguments import (
    has_light_verb,
    is_passive,
    relativised_object,
    subject_of,
)
from newsline_models.annotate.english.events.inflection import past_tense
from newsline_models.annotate.english.events.status import (
    CONDITIONS,
    FAILED_MODIFIERS,
    is_inverted,
    is_qualified,
    is_question,
    status_of,
)
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.tense import auxiliaries, tense_of
from newsline_models.lexicon.verbs import DENYING, HEDGING, REPORTING
from newsline_models.lexicon.wordlists import wordset

MAX_WORDS = 24
MAX_SUBJECT_WORDS = 14
ASIDES = wordset("advcl dep intj parataxis")
LINKING_WORDS = wordset("also but here however meanwhile moreover then when where while")
LOOSE_SPACE = re.compile(r" (?=[,.;:!?%)]|['’]s\b|n['’]t\b|['’] )|(?<=[($£€]) (?=[\w$])")
LOOSE_ENDS = re.compile(r"^[\s,;:–—-]+|(?:[\s,;:–—-]|\b(?:and|or|but)$)+$")


class Summariser:
    """Writes summaries for the events of one document."""

    def __init__(self, document: Document, references: References, in_timex: Set[int]) -> None:
        self._document = document
        self._references = references
        self._in_timex = in_timex

    def summary(self, trigger: Word) -> str:
        top = _clause_top(trigger)
        path = {trigger}
        for above in trigger.ancestors():
            if top in path:
                break
            path.add(above)
        words = self._kept(top, path)
        subject = subject_of(top) if top.is_verb else None
        if subject is None or subject in path or _is_fronted(trigger, top) or is_question(top):
            text = self._join(_shorten(words, trigger, 0))
        else:
            text = self._clause(subject, top, words, trigger)
        text = LOOSE_ENDS.sub("", LOOSE_SPACE.sub("", " ".join(text.split()))).replace(" - ", "-")
        text += "?" * is_question(top)
        opening = text.partition(" ")[0]
        return text[:1].upper() + text[1:] if opening.islower() else text

    def phrase(self, head: Word) -> str:
        """Returns a noun with the modifiers before it, such as "the coastal mill"."""
        words, references = self._document.words, self._references
        first = last = head
        while first.children and first.children[0].index < first.index:
            first = first.children[0]
        while (after := last.neighbour(1)) is not None and references.in_one_name(head, after):
            last = after
        first = words[max(first.index, head.index - MAX_SUBJECT_WORDS)]
        return " ".join(self._document.quote(first, last).split())

    def _clause(self, subject: Word, verb: Word, words: list[Word], trigger: Word) -> str:
        """Builds the clause: the subject, wherever it appears, then the verb and what follows."""
        front = self._kept(subject, set(), without=verb)
        group = [verb, *verb.children_by("aux", "auxpass", "neg")]
        adverbs = (word for word in verb.children_by("advmod") if word.tag != "WRB")
        group += [w for a in adverbs if a.index > subject.index for w in (a, *a.children)]
        start = min(word.index for word in group)
        rest = [word for word in words if word not in front]
        after = [word for word in rest if word.index >= start]
        said = {word for clause in verb.children_by("ccomp") for word in clause.subtree()}
        quoted = [word for word in rest if word in said and word.index < start]
        lead = " ".join([self._subject(subject, front, verb), *_missing_auxiliaries(verb, subject)])
        if quoted:
            hearer = [word for head in verb.children_by("dobj") for word in head.subtree()]
            saying = self._join([word for word in after if word in group or word in hearer])
            return f"{lead} {saying}: {self._join(_shorten(quoted, trigger, len(front)))}"
        predicate = self._named_object(_shorten(after, trigger, len(front)), verb, lead)
        clauses = (c for c in verb.children_by("advcl") if _is_condition(c) and c not in words)
        conditions = [self._kept(clause, set()) for clause in clauses]
        return " ".join([lead, predicate, *(self._join(words[:MAX_WORDS]) for words in conditions)])

    def _named_object(self, words: list[Word], verb: Word, subject: str) -> str:
        """Joins the words, replacing an object such as "the bank" with the entity's name.

        A summary is read without its article, so "sued the bank" would not say which bank.
        """
        thing = verb.child("dobj")
        if thing is None or thing not in words or self._references.is_name(thing):
            return self._join(words, verb)
        chains = self._references.chains_of(thing)
        is_bare = all(child.lower == "the" for child in thing.children)
        if len(chains) != 1 or not is_bare or chains[0].name in subject or thing.tag == "NNS":
            return self._join(words, verb)
        before = [word for word in words if word.index < thing.index and word.head is not thing]
        after = [word for word in words if word.index > thing.index]
        article = "the " * (chains[0].kind in {"product", "index"})
        return f"{self._join(before, verb)} {article}{chains[0].name} {self._join(after)}"

    def _subject(self, subject: Word, words: list[Word], verb: Word) -> str:
        chains = self._references.chains_of(subject)
        is_plural = any(word.tag == "VBP" for word in (verb, *auxiliaries(verb)))
        can_be_named = (
            subject.tag in {"NNP", "NN", "DT"}
            or len(chains) > 1
            or (subject.tag == "PRP" and not is_plural)
        )
        if chains and can_be_named and not subject.conjuncts():
            return " and ".join(chain.name for chain in chains)
        meant = self._references.phrase_of(subject)
        if meant is not subject:
            return self.phrase(meant)
        if words[0].tag == "PRP$" and (owners := self._references.chains_of(words[0])):
            owner = owners[0].name.removesuffix("'s").removesuffix("’s")
            return f"{owner}'s {self._join(words[1:MAX_SUBJECT_WORDS])}"
        return self._join(
            [
                word
                for word in words[:MAX_SUBJECT_WORDS]
                if word.tag != "POS" or word.head is not subject
            ]
        )

    def _kept(self, top: Word, path: Set[Word], without: Word | None = None) -> list[Word]:
        """Returns the words under `top` that the summary needs, including all on `path`.

        `path` is the chain of words from the trigger up to the top of its clause.
        """
        kept = [top]
        for word in kept:
            kept += (
                child
                for child in word.children
                if child is not without and (child in path or self._belongs(child, word, path))
            )
        return sorted(kept, key=lambda word: word.index)

    def _belongs(self, child: Word, head: Word, path: Set[Word]) -> bool:
        if self._references.in_one_name(child, head):
            return True
        if child.dep == "punct":
            is_listing = child.text == "," and not head.is_verb and bool(head.child("conj"))
            return child.text in {"-", "/"} or is_listing
        if head.is_verb and child.dep == "cc":
            return any(conjunct in path for conjunct in head.conjuncts())
        if (head.is_verb and child.dep == "conj") or self._is_time(child):
            return False
        if child.dep == "ccomp" and child.index < head.index:
            nearest = head.child("ccomp")
            return head.lemma in REPORTING and head in path and child is nearest
        if child.lower in LINKING_WORDS and head in path and child.dep == "advmod":
            return head.dep in {"advcl", "ccomp"} and head.head in path
        if child.dep == "advmod" and child.child("advcl"):  # drop "as soon as it could"
            return False
        if child.dep == "mark":
            return head.head in path or head not in path
        if child.dep in {"acl", "prep"}:
            first = min((child, *child.children), key=lambda word: word.index).neighbour(-1)
            return first is None or first.text not in {",", "(", "--"}
        if child.dep == "appos":  # keep the name in "its flagship, the X 900"
            return self._references.is_name(child) and not self._references.is_name(head)
        if child.dep == "relcl":  # keep only an infinitive, as in "a time to sell"
            return any(aux.tag == "TO" for aux in child.children_by("aux"))
        return child.dep not in ASIDES

    def _is_time(self, word: Word) -> bool:
        """Whether the word heads a time phrase. These are dropped, as the event has a date."""
        if word.dep == "prep":
            objects = word.children_by("pobj") or [word.neighbour(1) or word]
            times = [w for w in objects if w.index in self._in_timex]
            return word.lower in {"on", "in", "at"} and bool(times)
        is_adverbial = word.dep in {"npadvmod", "advmod"} and word.head and word.head.dep != "amod"
        return bool(is_adverbial) and word.index in self._in_timex

    def _join(self, words: list[Word], verb: Word | None = None) -> str:
        """Joins words into text, rewriting `verb` as a main verb: "closing" becomes "closed"."""
        text, last = "", None
        for word in words:
            if last is not None and word.start != last.end:
                text += _punctuation_between(last, word) + " "
            is_moved = word.is_verb or (word.tag == "IN" and word.lower in CONDITIONS)
            if word is verb and _is_gerund(verb) and status_of(verb) == "happened":
                text += past_tense(verb.lemma, verb.lower)
            else:
                text += word.lower if is_moved and not self._references.is_name(word) else word.text
            if word is verb and (gap := relativised_object(verb)) is not None:
                text += f" {self.phrase(gap)}"
            last = word
        return text


def _punctuation_between(last: Word, word: Word) -> str:
    """Returns the comma or colon before `word`, unless it only closed an omitted aside."""
    mark = word.neighbour(-1)
    if mark is not None and mark.text in {'"', "“"}:
        mark = mark.neighbour(-1)
    if mark is None or mark.text not in {",", ":"} or last.text == mark.text:
        return ""
    opened = next((w for w in (word, *word.ancestors()) if w.head and w.head.index < w.index), None)
    is_aside = opened is not None and opened.dep in {"advcl", "appos", "npadvmod"}
    return mark.text if is_aside or mark.index == last.index + 1 else ""


def _is_condition(clause: Word) -> bool:
    is_marked = any(mark.lower in CONDITIONS for mark in clause.children_by("mark"))
    return is_marked or is_inverted(clause)


def _is_fronted(trigger: Word, top: Word) -> bool:
    """Whether the trigger precedes the subject, as in "Instead of closing, X will grow"."""
    subject = top.child("nsubj", "nsubjpass")
    if subject is None or trigger is top or trigger.index > subject.index:
        return False
    return not any(w.dep == "ccomp" and w.head is top for w in (trigger, *trigger.ancestors()))


def _clause_top(trigger: Word) -> Word:
    """Returns the highest word that a truthful summary needs: "plans" in "plans to close"."""
    top = trigger
    if trigger.is_noun and _stands_alone(trigger):
        return top
    while (head := top.head) is not None:
        if top.is_verb and tense_of(top) != "none":
            is_governed = top.dep == "ccomp" and head.lemma in DENYING | HEDGING
            is_governed = is_governed or (top.dep == "advcl" and _is_condition(top))
            if not (is_governed or (top.dep in {"acl", "ccomp", "pcomp"} and is_qualified(top))):
                break
        elif top.is_verb and top.dep in {"acl", "amod", "advcl"} and is_passive(top):
            break
        elif _is_gerund(top) and top.dep in {"advcl", "pcomp"} and status_of(top) == "happened":
            if subject_of(top) is not None:
                break
        elif top.dep == "appos" or (top.dep == "conj" and tense_of(head) != "none"):
            break
        if top is not trigger and top.is_noun and top.child("poss") and _stands_alone(top):
            break  # a complete phrase, such as "Varnholt's failure to pay"
        top = head
    return top


def _is_gerund(word: Word) -> bool:
    return word.tag == "VBG" and not auxiliaries(word)


def _stands_alone(noun: Word) -> bool:
    """Whether the phrase names the event by itself, as "Varnholt's closure of the mill" does."""
    if any(word.lower in FAILED_MODIFIERS for word in noun.children_by("amod")):
        # In a full clause, the "negated" status of "the failed bid" would seem to apply to the
        # verb.
        return True
    is_governed = noun.head is not None and noun.head.lemma in DENYING | HEDGING
    return (
        not is_governed
        and not is_qualified(noun)
        and not has_light_verb(noun)
        and any(
            child.dep in {"poss", "prep", "compound"}
            and any(word.tag == "NNP" and word.label != "DATE" for word in (child, *child.children))
            for child in noun.children
        )
    )


def _missing_auxiliaries(verb: Word, subject: Word) -> list[str]:
    """Returns auxiliaries to add: those shared with another verb, or a passive's "was"."""
    helpers = auxiliaries(verb)
    if not helpers and tense_of(verb) == "none" and is_passive(verb):
        return ["were" if subject.tag.endswith("S") else "was"]
    return [helper.lower for helper in helpers if helper.head is not verb]


def _shorten(words: list[Word], trigger: Word, used: int) -> list[Word]:
    """Cuts an overlong clause before a preposition or conjunction that follows the trigger."""
    room = max(MAX_WORDS - used, 10)
    if len(words) <= room:
        return words
    at = words.index(trigger) if trigger in words else 0
    limit = min(max(room, at + 5), len(words) - 1)
    breaks = (n for n in range(limit, at + 2, -1) if words[n].dep in {"prep", "cc"})
    end = next((n for n in breaks if words[n].lower != "of"), limit + MAX_WORDS // 2)
    return words[max(0, at - 2 * MAX_WORDS) : end]
