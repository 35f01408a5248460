"""Decides whether an excerpt states something by itself, or is only a fragment."""

from __future__ import annotations

from newsline_models.annotate.english.events.arguments import subject_of
from newsline_models.annotate.english.events.summary.excerpt import Excerpt, span_of
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.lexicon.verbs import REPORTING


def is_statement(excerpt: Excerpt) -> bool:
    """It needs a subject and a verb with a tense, outside any clause that describes a noun."""
    return bool(excerpt.added) or any(_states(word, excerpt) for word in excerpt.words)


def _states(verb: Word, excerpt: Excerpt) -> bool:
    if tense_of(verb) == "none":
        return False
    if (verb.child("nsubj", "nsubjpass", "expl") or subject_of(verb)) not in excerpt.words:
        return verb.dep == "relcl" and span_of(verb)[0] not in excerpt.words
    if verb.lemma in REPORTING and all(map(_is_circumstance, verb.children)):
        return False  # "Marsh wrote in a note on Monday"
    above = (word for word in (verb, *verb.ancestors()) if word in excerpt.words)
    return not any(_is_introduced(clause, excerpt) for clause in above)


def _is_circumstance(child: Word) -> bool:
    is_setting = child.dep == "prep" and child.lower in {"at", "in", "on"}
    return is_setting or child.dep in {"nsubj", "npadvmod", "advmod", "aux", "punct"}


def _is_introduced(clause: Word, excerpt: Excerpt) -> bool:
    """Whether the excerpt has the "which" or "after" that makes the clause a dependent one."""
    if clause.dep == "pcomp":
        return clause.head in excerpt.words
    opening = span_of(clause)[0]
    is_link = opening.tag in {"WDT", "WP", "WP$", "IN"} and opening.dep != "prep"
    return clause.dep in {"relcl", "advcl"} and is_link and opening in excerpt.words
