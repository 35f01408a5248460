"""Chooses how much of its sentence an event's summary quotes.

That is the whole sentence, unless the event is in a clause that can be quoted by itself without
changing its meaning.
"""

from __future__ import annotations

from collections.abc import Iterable, Set

from newsline_models.annotate.english.entities.coreference import References
from newsline_models.annotate.english.events.status import is_negated, is_question, status_of
from newsline_models.annotate.english.events.summary.attribution import (
    ALLEGING,
    attribution_of,
    is_condition,
    is_independent,
    is_source,
    without_asides,
)
from newsline_models.annotate.english.events.summary.conjuncts import (
    SUBJECTS,
    earlier_verbs,
    unneeded_words,
)
from newsline_models.annotate.english.events.summary.excerpt import (
    Excerpt,
    between,
    is_content,
    is_set_off,
    mark_after,
    mark_before,
    span_of,
)
from newsline_models.annotate.english.events.summary.marks import Marks
from newsline_models.annotate.english.events.summary.names import name_for, replacements
from newsline_models.annotate.english.events.summary.relatives import (
    participle_clause,
    relative_clause,
)
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.lexicon.wordlists import wordset

# A past clause after one of these words states a fact. "Until" need not.
FACTUAL = wordset("after although as because since though when whereas while")
CONTRAST = wordset("although as though whereas while")
SOON = wordset("long shortly")
EARLIER = wordset("after following since")
OPENING_TIMES = wordset("earlier last this today yesterday")
PAST = frozenset({"past", "pluperfect", "perfect"})
FINITE = frozenset({"MD", "VBD", "VBP", "VBZ"})
PRONOUNS = wordset("he her him his it its she their them they")
MAX_DEPTH = 40


class Clauses:
    """The clauses of one document."""

    def __init__(self, references: References, in_timex: Set[int], marks: Marks) -> None:
        self._references = references
        self._in_timex = in_timex
        self._marks = marks
        self._excerpts: dict[Word, Excerpt | None] = {}

    def top_of(self, trigger: Word) -> Word:
        """Returns the head of the smallest clause around the trigger that can stand alone."""
        top = trigger
        while top.head is not None and self.excerpt(top) is None:
            top = top.head
        return top

    def excerpt(self, top: Word) -> Excerpt | None:
        """Returns the clause that the word heads, or None if it cannot stand alone."""
        if top not in self._excerpts:
            self._excerpts[top] = self._separated(top)
        return self._excerpts[top]

    def _separated(self, top: Word) -> Excerpt | None:
        if top.head is None:
            return Excerpt(frozenset(top.sentence.words))
        if not (top.is_verb or top.dep == "pobj"):
            return None
        above = list(top.ancestors())
        if len(above) > MAX_DEPTH or is_question(above[-1]) or is_source(top):
            return None
        found = self._conjunct(top) if top.dep == "conj" else self._subordinate(top)
        return None if found is None or self._has_loose_pronoun(found) else found

    def _subordinate(self, top: Word) -> Excerpt | None:
        found = self._bare(top)
        # Without punctuation at its end, the clause may go on further than the parser thinks.
        if found is None or mark_after(found.in_order()[-1]) == mark_after(span_of(top)[-1]) == "":
            return None
        attribution = attribution_of(top)
        if attribution is None or any(map(is_condition, (top, *top.ancestors()))):
            return None
        is_aside = top.dep in {"relcl", "acl"} and is_set_off(top)
        is_aside = is_aside or any(above.dep == "relcl" for above in top.ancestors())
        if is_aside and self._is_writers(top, attribution):
            return found
        # In "X said that A even as B", B is usually the writer's remark and not what X said.
        is_contrast = any(mark.lower in CONTRAST for mark in top.children_by("mark"))
        if attribution and (is_contrast or not top.is_verb):
            return None
        return Excerpt(found.words | attribution, found.added, found.cut)

    def _bare(self, top: Word) -> Excerpt | None:
        if top.dep == "pobj" and not top.is_verb:
            return self._noun_phrase(top)
        if top.dep == "relcl" and span_of(top)[0].lower == "when":
            return self._with_time(_adverbial(top), top)
        if top.dep == "relcl":
            return relative_clause(top, self._references, is_dated=self._is_dated(span_of(top)))
        if top.dep == "acl" and (top.child("agent") or self._is_dated(span_of(top))):
            return participle_clause(top, self._references)
        if is_independent(top):
            return Excerpt(frozenset(span_of(top))) if top.child(*SUBJECTS) else None
        if top.dep == "advcl" and tense_of(top) != "none":
            return self._with_time(_adverbial(top), top)
        return self._gerund(top) if top.dep in {"advcl", "pcomp"} else None

    def _with_time(self, clause: Excerpt | None, verb: Word) -> Excerpt | None:
        """Adds the time that "when" stands for, as in "in May, when X closed"."""
        opening = span_of(verb)[0]
        if clause is None or opening.lower != "when":
            return clause
        word = opening.neighbour(-2 if mark_before(opening) else -1)
        time: list[Word] = []
        while word is not None and word.index in self._in_timex:
            time, word = [word, *time], word.neighbour(-1)
        if time and word is not None and word.lower in {"in", "on"}:
            time = [word, *time]
        elif not (time and time[0].lower in OPENING_TIMES):
            return clause if verb.dep == "advcl" else None
        return Excerpt(clause.words.union(time))

    def _is_writers(self, aside: Word, attribution: Set[Word]) -> bool:
        """Whether an aside is the writer's remark, rather than part of the reported statement."""
        if self._marks.quotation_of(aside) or any(word.lemma in ALLEGING for word in attribution):
            return False
        last = span_of(aside)[-1]
        following = next(filter(is_content, between(last, last.sentence.words[-1])[1:]), None)
        return following not in attribution

    def _noun_phrase(self, noun: Word) -> Excerpt | None:
        """Returns a phrase that names both parties, such as "X's purchase of Y in 2014"."""
        owner, words = noun.child("poss"), without_asides(noun)
        if owner is None or noun.head is None or noun.head.lower not in EARLIER:
            return None
        others = (word for prep in noun.children_by("prep") for word in prep.children_by("pobj"))
        has_other = any(self._references.is_name(w) and w.label != "GPE" for w in others)
        has_owner = self._references.is_name(owner) or name_for(owner, self._references)
        is_fact = status_of(noun) == "happened" and status_of(noun.head.head or noun) == "happened"
        return Excerpt(frozenset(words)) if has_owner and has_other and is_fact else None

    def _gerund(self, verb: Word) -> Excerpt | None:
        """Returns "X … after buying Y" for "X made a loss after buying Y"."""
        phrase = verb.head if verb.dep == "pcomp" else verb
        if phrase is None or (main := phrase.head) is None or verb.tag != "VBG":
            return None
        subject, words = main.child("nsubj", "nsubjpass"), span_of(phrase)
        if words[0].lower not in EARLIER or subject is None or verb.child(*SUBJECTS):
            return None
        is_named = self._references.is_name(subject) or name_for(subject, self._references)
        if not is_named or tense_of(main) not in PAST or is_negated(main):
            return None
        return Excerpt(frozenset([*without_asides(subject), *words]), cut=frozenset([main]))

    def _conjunct(self, verb: Word) -> Excerpt | None:
        """Returns the first verb's clause, with the later verb in place of the earlier ones."""
        if not (earlier := earlier_verbs(verb)):
            return None
        first = earlier[-1]
        top = self.top_of(first)
        is_complement = first.dep in {"xcomp", "pcomp"} and not verb.child(*SUBJECTS)
        whole = self.excerpt(top) if top is first or first.dep == "ccomp" or is_complement else None
        if whole is None or whole.added or whole.cut or verb not in whole.words:
            return None
        return whole.without(unneeded_words(verb, earlier, is_dated=self._is_dated(span_of(verb))))

    def _is_dated(self, words: Iterable[Word]) -> bool:
        return any(word.index in self._in_timex for word in words)

    def _has_loose_pronoun(self, excerpt: Excerpt) -> bool:
        """Whether the clause has a pronoun that only the rest of the sentence explains."""
        words = excerpt.in_order()
        omitted = (w for w in words[0].sentence.words if w.is_noun and w not in excerpt.words)
        first = next((w for w in omitted if w.index not in self._in_timex), None)
        if first is None or not any(word.lower in PRONOUNS for word in words):
            return False
        follows_name, replaced = False, replacements(words, self._references, self._marks)
        for word in words:
            if self._references.is_name(word) or word in replaced:
                follows_name = True
            elif word.lower in PRONOUNS and word.index > first.index:
                is_object = word.dep in {"dobj", "pobj"} and word.tag == "PRP"
                if is_object or not follows_name:
                    return True
        return False


def _adverbial(verb: Word) -> Excerpt | None:
    """Returns "X lost money" for "after X lost money"."""
    words, subject = span_of(verb), verb.child(*SUBJECTS)
    marks = [word for word in verb.children_by("mark", "advmod") if _is_factual(word)]
    if subject is None or len(marks) != 1 or verb.head is None or marks[0].index > subject.index:
        return None
    following = next(filter(is_content, between(words[-1], verb.sentence.words[-1])[1:]), None)
    if following and following.tag in FINITE and verb.head.index < verb.index:
        return None  # in "after A left and B, its chief, was filmed", the clause goes on
    mark, tense = marks[0], tense_of(verb)
    if tense not in PAST and (mark.lower in {"after", "before", "when"} or subject.tag == "PRP"):
        return None
    is_unreal = any(tense_of(above) in {"modal", "future"} for above in verb.ancestors())
    if (is_unreal and mark.lower in {"after", "when"}) or status_of(verb) == "possible":
        return None
    before, after = mark.neighbour(-1), mark.neighbour(1)
    if (before and before.lower in {"not", "as", "soon"}) or (after and after.lower == "if"):
        return None
    is_vague = subject.tag == "PRP" or mark.lower == "as" or verb.lemma in {"be", "do", "have"}
    if is_vague and words[-1] is verb:  # "as it did"
        return None
    return Excerpt(frozenset(word for word in words if word.index > mark.index))


def _is_factual(mark: Word) -> bool:
    """A pipe that was checked "days before it burst" did burst. Without "days", it may not have."""
    before = mark.neighbour(-1)
    is_measured = before is not None and (before.label in {"DATE", "TIME"} or before.lower in SOON)
    return mark.lower in FACTUAL or (mark.lower == "before" and is_measured)
