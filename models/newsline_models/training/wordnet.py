"""Compiles a small lexicon from WordNet 3.0, which takes 3 s and 135 MB to load in full."""

from __future__ import annotations

import gzip
import io
import os
import warnings
from pathlib import Path
from typing import Any

import msgspec
import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from newsline_models.lexicon.names import entity_id
from newsline_models.lexicon.wordnet import Lexicon, Noun, Verb
from newsline_models.models import LEXICON_FILE

NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group "
    "location motive object person phenomenon plant possession process quantity relation shape "
    "state substance time"
)
VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion "
    "perception possession social stative weather"
)
LEXICOGRAPHER_FILES = [
    *["adj.all", "adj.pert", "adv.all"],
    *(f"noun.{name}" for name in NOUN_FILES.split()),
    *(f"verb.{name}" for name in VERB_FILES.split()),
    "adj.ppl",
]
# A noun's sort comes from the first of these that is a hypernym of its first sense.
SORTS = {
    "person.n.01": "person",
    "political_unit.n.01": "place",
    "location.n.01": "place",
    "organization.n.01": "organisation",
    "vehicle.n.01": "product",
    "device.n.01": "product",
    "equipment.n.01": "product",
    "software.n.01": "product",
    "drug.n.01": "product",
}
EVENT_ROOTS = {"event.n.01", "process.n.06"}
# Only senses that can describe an event are used to find synonyms.
EVENT_FIELDS = {"act", "cognition", "communication", "event", "phenomenon", "process", "state"}


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    """Reads the bare database files, as Debian's wordnet-base has them."""

    def open(self, file: str) -> Any:
        if file != "lexnames":
            return super().open(file)
        return io.StringIO("".join(f"{n} {name} 0\n" for n, name in enumerate(LEXICOGRAPHER_FILES)))

    def map_wn(self, version: str = "wordnet") -> None:
        """Other languages are not needed, and mapping them would look for nltk's own copy."""


def compile_lexicon(database: Path, out: Path) -> None:
    nltk.data.path.append(os.fspath(database.resolve()))  # nltk opens no file outside its path
    with warnings.catch_warnings(action="ignore"):
        wordnet = _Reader(os.fspath(database.resolve()), None)
    numbers: dict[str, int] = {}

    def number(synsets: list[Any]) -> tuple[int, ...]:
        return tuple(numbers.setdefault(synset.name(), len(numbers)) for synset in synsets)

    nouns, verbs = {}, {}
    for word, senses in _common_words(wordnet, "v"):
        verbs[word] = Verb(_field(senses[0]), number([sense.synset() for sense in senses]))
    for word, senses in _common_words(wordnet, "n"):
        kept = [sense.synset() for sense in senses if _field(sense) in EVENT_FIELDS]
        sort = next((sort for root, sort in SORTS.items() if root in _hypernyms(senses[0])), "")
        nouns[word] = Noun(_field(senses[0]), sort, _eventive(senses), _verb(senses), number(kept))
    modifiers = {word for part in "ar" for word, _ in _common_words(wordnet, part)}
    lexicon = Lexicon(nouns, verbs, frozenset(modifiers), _places(wordnet))
    table = msgspec.json.encode(lexicon, order="deterministic")
    (out / LEXICON_FILE).write_bytes(gzip.compress(table, mtime=0))


def _common_words(wordnet: Any, part: str) -> list[tuple[str, list[Any]]]:
    """Returns lower-case words and their senses. The only compounds kept are phrasal verbs."""
    words = [w for w in sorted(wordnet.all_lemma_names(part)) if w.count("_") <= (part == "v")]
    found = [(w, [s for s in wordnet.lemmas(w, part) if s.name() == w]) for w in words]
    return [(word, senses) for word, senses in found if senses]


def _places(wordnet: Any) -> frozenset[str]:
    """Returns the entity ids of the names whose first sense is a country, region or town."""
    firsts = (wordnet.lemmas(word, "n")[0] for word in wordnet.all_lemma_names("n"))
    named = (sense for sense in firsts if sense.synset().instance_hypernyms())
    return frozenset(entity_id(sense.name()) for sense in named if _field(sense) == "location")


def _field(sense: Any) -> str:
    return str(sense.synset().lexname().split(".")[1])


def _hypernyms(sense: Any) -> set[str]:
    return {synset.name() for path in sense.synset().hypernym_paths() for synset in path}


def _eventive(senses: list[Any]) -> int:
    weights = [1 / rank for rank in range(1, len(senses) + 1)]
    events = [w for w, s in zip(weights, senses, strict=True) if _hypernyms(s) & EVENT_ROOTS]
    return round(10 * sum(events) / sum(weights))


def _verb(senses: list[Any]) -> str:
    for sense in senses:
        if _field(sense) in EVENT_FIELDS | {"possession"}:
            forms = sense.derivationally_related_forms()
            if verbs := sorted(form.name() for form in forms if form.synset().pos() == "v"):
                return str(sense.name() if sense.name() in verbs else verbs[0])
    return ""
