"""Trains the default method's models of participants, inferred dates and minor events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from newsline_models.annotate.english.analyser import analyse, analyse_with_encoder
from newsline_models.annotate.english.anchoring import all_arguments
from newsline_models.annotate.english.dating import inferred
from newsline_models.annotate.english.dating.cues import Cues
from newsline_models.annotate.english.events import minor, participants
from newsline_models.annotate.english.events.arguments import find_arguments
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.annotate.english.weights import Weights, save_weights
from newsline_models.corpora import semeval
from newsline_models.corpora.links import read_meantime_links, read_storyline_links
from newsline_models.corpora.propbank import read_propositions
from newsline_models.training.choices import SHARED, Choice, fit_choices
from newsline_models.training.gold import Gold, from_links, from_model_labels, from_timelines

NEWS, TIMELINES = "news", "timelines"
PARTICIPANT_PENALTY, DATE_PENALTY, SELECTION_PENALTY = 3.0, 10.0, 3.0
NOUN_PHRASE_HEADS = {
    "appos",
    "attr",
    "conj",
    "dative",
    "dobj",
    "nsubj",
    "nsubjpass",
    "pobj",
    "poss",
}


def train_default_anchors(corpora: Path, parser: Parser, out: Path) -> None:
    gold = read_gold(corpora, parser)
    choices = [*participant_choices(gold), *role_choices(corpora / "propbank_ewt", parser)]
    weights = fit_choices(choices, NEWS, PARTICIPANT_PENALTY)
    save_weights(weights, out / participants.FILE)
    # The corpora differ in how readily they guess a date, so only the shared weights are kept.
    dates = fit_choices(list(date_choices(gold, weights)), SHARED, DATE_PENALTY)
    save_weights(dates, out / inferred.FILE)
    selections = selection_choices(corpora / "semeval2015" / "apple", parser, weights)
    save_weights(fit_choices(list(selections), TIMELINES, SELECTION_PENALTY), out / minor.FILE)


def read_gold(corpora: Path, parser: Parser) -> list[Gold]:
    return [
        *from_timelines(TIMELINES, corpora / "semeval2015" / "apple", parser),
        *from_model_labels("labelled", corpora / "semeval2015" / "apple", parser),
        *from_links("meantime", read_meantime_links(corpora / "meantime" / "apple"), parser),
        *from_links("storyline", read_storyline_links(corpora / "eventstoryline"), parser),
    ]


def participant_choices(texts: Iterable[Gold]) -> Iterator[Choice]:
    for gold in texts:
        nearby = participants.Participants(gold.analysis)
        for trigger, right in gold.participants.items():
            arguments = find_arguments(trigger, gold.analysis.references)
            for candidate in nearby.candidates(trigger, arguments):
                if candidate.chain in gold.labelled:
                    features = nearby.features(trigger, candidate, arguments)
                    yield Choice([(), features], candidate.chain in right, NEWS)


def role_choices(folder: Path, parser: Parser) -> Iterator[Choice]:
    """PropBank has few names, so every noun and pronoun in a sentence counts as a candidate."""
    for sentence in read_propositions(folder):
        if not sentence.core:
            continue
        document = parser.parse("", sentence.text)
        references = analyse(document, None, ()).references
        heads = [w for w in document.words if w.dep in NOUN_PHRASE_HEADS or w.tag == "NNP"]
        heads = [w for w in heads if (w.is_noun or w.tag.startswith("PRP"))]
        for trigger in (word for word in document.words if word.start in sentence.core):
            arguments = find_arguments(trigger, references)
            core = [w for w in document.words if w.start in sentence.core[trigger.start]]
            core += [other for word in core for other in word.conjuncts()]
            for word in heads:
                if word is trigger or (
                    references.is_name(word) and not references.is_mention(word)
                ):
                    continue
                is_argument = any(word is head for _, head in arguments)
                features = participants.relation_features(trigger, word, arguments, is_argument)
                is_core = any(word is head or references.in_one_name(word, head) for head in core)
                yield Choice([(), features], is_core, "propbank")


def date_choices(texts: Iterable[Gold], weights: Weights) -> Iterator[Choice]:
    """If the gold date is not among the candidates, the correct choice is "no date"."""
    for gold in texts:
        if gold.analysis.published is None:
            continue
        cues = Cues(gold.analysis, all_arguments(gold.analysis, weights))
        for word, day in gold.dates.items():
            if word not in cues.stated and word.sentence.field == "text":
                options = inferred.date_options(word, cues)
                right = list(options).index(day if day in options else None)
                yield Choice(list(options.values()), right, gold.corpus)


def selection_choices(corpus: Path, parser: Parser, weights: Weights) -> Iterator[Choice]:
    """A detected event is a positive example if the task marks it as a timeline candidate."""
    for text in semeval.read_documents(corpus / "all_events"):
        document = parser.parse(text.article.title, text.article.text)
        analysis = analyse_with_encoder(document, text.article.published)
        marked = semeval.marked_offsets(text)
        arguments = all_arguments(analysis, weights)
        for word, features in minor.selection_features(analysis, arguments, analysis.triggers):
            yield Choice([(), features], (word.sentence.field, word.start) in marked, TIMELINES)
