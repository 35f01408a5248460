"""Works out TimeML's attributes for each event instance (Navarro-Colorado and Saquete, 3.1.1)."""

from __future__ import annotations

from newsline_models.annotate.english.analysis import Analysis, Anchors
from newsline_models.annotate.english.dating.simultaneous import simultaneous_links
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.tense import auxiliaries, tense_of
from newsline_models.records import Instance

PARTS_OF_SPEECH = {"VB": "VERB", "NN": "NOUN", "JJ": "ADJECTIVE", "IN": "PREPOSITION"}
FINITE_TENSES = {
    "past": "PAST",
    "pluperfect": "PAST",
    "perfect": "PRESENT",
    "present": "PRESENT",
    "future": "FUTURE",
    "modal": "NONE",
}
OTHER_FORMS = {"VB": "INFINITIVE", "VBG": "PRESPART", "VBN": "PASTPART"}
ASPECTS = {
    (False, False): "NONE",
    (True, False): "PERFECTIVE",
    (False, True): "PROGRESSIVE",
    (True, True): "PERFECTIVE_PROGRESSIVE",
}


def event_instances(analysis: Analysis, anchors: Anchors) -> dict[Word, Instance]:
    """A SIMULTANEOUS link is kept only if the method gave both events the same date."""
    numbers = {word: number for number, word in enumerate(analysis.triggers)}
    partners = {
        word: numbers[partner]
        for word, partner in simultaneous_links(analysis.triggers).items()
        if anchors.dates[word].date == anchors.dates[partner].date
    }
    return {
        word: Instance(
            pos=PARTS_OF_SPEECH.get(word.tag[:2], "OTHER"),
            tense=FINITE_TENSES.get(tense_of(word)) or OTHER_FORMS.get(word.tag, "NONE"),
            aspect=_aspect(word),
            simultaneous=partners.get(word),
        )
        for word in analysis.triggers
    }


def _aspect(word: Word) -> str:
    chain = auxiliaries(word) if word.is_verb else []
    is_perfect = any(verb.lemma in {"have", "'ve", "’ve"} for verb in chain)
    is_progressive = bool(chain) and any(verb.tag == "VBG" for verb in (*chain[1:], word))
    return ASPECTS[is_perfect, is_progressive]
