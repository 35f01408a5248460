"""Marks states, asides and figures of speech as minor, which keeps them off timelines.

TimeML counts nearly every verb as an event. A logistic model, trained on the events that people
chose for timelines, decides which ones are minor.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import chain

from newsline_models.annotate.english.analysis import Analysis, Argument
from newsline_models.annotate.english.encoder import outputs
from newsline_models.annotate.english.events.arguments import has_light_verb
from newsline_models.annotate.english.events.category import EMPTY_VERBS, category_of
from newsline_models.annotate.english.events.status import status_of
from newsline_models.annotate.english.events.triggers import is_market_move
from newsline_models.annotate.english.parsing.document import Document, Word
from newsline_models.annotate.english.parsing.tense import tense_of
from newsline_models.annotate.english.weights import Weights, steps, total
from newsline_models.lexicon.verbs import COGNITIVE, STATIVE

FILE = "selection.json.gz"
LIKELY = 0.5
QUOTATION_MARKS = {'"', "“", "”", "``", "''"}
FIRST_PERSON = {"i", "we", "you"}


def minor_events(
    analysis: Analysis,
    arguments: Mapping[Word, Sequence[Argument]],
    stated: Set[Word],
    weights: Weights,
    wanted: Set[Word],
) -> set[Word]:
    """Returns the triggers that are too unimportant for a timeline.

    Triggers that were marked in the input are never minor, and the model cannot make a verb minor
    if it has a `stated` date. Only the answers for the `wanted` triggers can be relied on.
    """
    if analysis.is_marked:
        return set()
    pairs = light_verb_pairs(analysis.triggers)
    judged = {*wanted, *chain(*pairs)}
    doubtful = [
        word
        for word in analysis.triggers
        if word in judged
        and not (word.is_verb and word in stated)
        and not (is_market_move(word) or _is_main_action(word, arguments[word], analysis))
    ]
    minor = {
        word
        for word, features in selection_features(analysis, arguments, doubtful)
        if total(features, weights) < math.log(LIKELY / (1 - LIKELY))
    }
    # Keep only one trigger of "signed a deal", or the event would appear twice.
    for verb, noun in pairs:
        if verb.lemma in EMPTY_VERBS and verb not in stated and noun not in minor:
            minor.add(verb)
        elif verb not in minor:
            minor.add(noun)
    return minor


def _is_main_action(word: Word, arguments: Sequence[Argument], analysis: Analysis) -> bool:
    """Whether the word is a main verb that reports a past action involving an entity.

    Such a verb is kept even if the model has never seen it.
    """
    head = word.head
    is_main = head is None or (head.head is None and word.dep in {"ccomp", "conj"})
    return (
        is_main
        and not (word.lemma in STATIVE or word.lemma in COGNITIVE)
        and tense_of(word) in {"past", "perfect", "pluperfect"}
        and any(analysis.references.chains_of(head) for _, head in arguments)
    )


def light_verb_pairs(triggers: Sequence[Word]) -> list[tuple[Word, Word]]:
    """Returns each (verb, noun) pair that expresses a single event, as in "signed a deal"."""
    events = set(triggers)
    return [
        (w.head, w)
        for w in triggers
        if w.is_noun and w.head in events and w.head and has_light_verb(w)
    ]


def selection_features(
    analysis: Analysis, arguments: Mapping[Word, Sequence[Argument]], words: Sequence[Word]
) -> Iterator[tuple[Word, list[str]]]:
    """Yields each of `words` that the model may mark as minor, with its features.

    Headline events are skipped. So are negated and possible events, which the SemEval timeline task
    leaves out of its gold data.
    """
    triggers, quoted = set(analysis.triggers), _quoted(analysis.document)
    for word in words:
        if word.sentence.field == "text" and status_of(word) in {"happened", "planned"}:
            heads = [head for _, head in arguments[word]]
            named = sum(bool(analysis.references.chains_of(head)) for head in heads)
            form = _form(word)
            yield word, [
                *_wording(word, form, triggers),
                f"named {min(named, 2)} {word.is_verb}",
                *steps("news", analysis.reading.log_odds(word, outputs.NEWS)),
                f"quoted {word in quoted}",
                f"first person {any(head.lower in FIRST_PERSON for head in heads)}",
                f"place {min(word.sentence.index // 3, 4)}",
            ]  # fmt: skip


def _form(word: Word) -> str:
    return tense if (tense := tense_of(word)) != "none" else word.tag


def _wording(word: Word, form: str, triggers: Set[Word]) -> list[str]:
    entry = (word.lexicon.verbs if word.is_verb else word.lexicon.nouns).get(word.lemma)
    features = [
        "any",
        f"lemma {word.lemma} {word.is_verb}",
        f"form {form}",
        f"form {form} {word.dep}",
        f"dep {word.dep} {word.is_verb}",
        f"status {status_of(word)} {form}",
        f"category {category_of(word, triggers)}",
        f"field {entry.field if entry else ''} {word.is_verb}",
        f"stative {word.lemma in STATIVE}",
        *(f"child {child.dep} {word.is_verb}" for child in word.children if child.dep != "punct"),
    ]
    if any(child in triggers for child in word.children_by("dobj")):
        features.append("event as object")
    if word.head is not None:
        features.append(f"under {word.head.lemma} {word.is_verb}")
    return list(dict.fromkeys(features))


def _quoted(document: Document) -> set[Word]:
    quoted, paragraph, is_open = set(), 0, False
    for word in document.words:
        if word.sentence.paragraph != paragraph:
            paragraph, is_open = word.sentence.paragraph, False
        if word.text in QUOTATION_MARKS:
            is_open = not is_open
        elif is_open:
            quoted.add(word)
    return quoted
