"""Reads the table of nouns and verbs that training/wordnet.py compiles from WordNet."""

from __future__ import annotations

import gzip

import msgspec

# An inflected form's ending, and what its lemma has instead.
ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""))


class Noun(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`field` is the first sense's lexicographer file, and `sort` its coarse class, if any.

    `eventive` (0 to 10) is the share of the noun's senses that are events, weighted by rank. `verb`
    is the verb that the noun derives from.
    """

    field: str
    sort: str
    eventive: int
    verb: str
    senses: tuple[int, ...]


class Verb(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`field` is the first sense's lexicographer file. Senses are in order of frequency."""

    field: str
    senses: tuple[int, ...]


class Lexicon(msgspec.Struct, frozen=True, eq=False):
    """Lower-case dictionary words, and known places. A word that is absent may be a name."""

    nouns: dict[str, Noun]
    verbs: dict[str, Verb]
    modifiers: frozenset[str]
    places: frozenset[str] = frozenset()

    def senses(self, lemma: str) -> tuple[int, ...]:
        """Returns the lemma's synsets as a verb or, if it is not a verb, as a noun."""
        entry = self.verbs.get(lemma) or self.nouns.get(lemma)
        return entry.senses if entry else ()

    def is_common(self, lemma: str) -> bool:
        return lemma in self.nouns or lemma in self.verbs or lemma in self.modifiers

    def has_form(self, word: str) -> bool:
        """Whether a lower-case word is a dictionary word or an inflected form of one."""
        for ending, own in ENDINGS:
            if word.endswith(ending) and self.is_common(word.removesuffix(ending) + own):
                return True
        return False


def decode_lexicon(content: bytes) -> Lexicon:
    return msgspec.json.decode(gzip.decompress(content), type=Lexicon)
