"""What WordNet knows about event words and nouns, from the compiled table."""

from __future__ import annotations

import gzip

import msgspec


class Noun(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`field` is the first sense's lexicographer file, and `sort` its coarse class, if any.

    `eventive` is the share of its senses, in tenths and weighted by rank, that are events.
    `verb` is the verb that it is derived from.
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
    """Common words in lower case, so that absence hints at a name; and the known places."""

    nouns: dict[str, Noun]
    verbs: dict[str, Verb]
    modifiers: frozenset[str]
    places: frozenset[str] = frozenset()

    def senses(self, lemma: str) -> tuple[int, ...]:
        """The lemma's synsets as a verb or, failing that, as a noun."""
        entry = self.verbs.get(lemma) or self.nouns.get(lemma)
        return entry.senses if entry else ()

    def is_common(self, lemma: str) -> bool:
        return lemma in self.nouns or lemma in self.verbs or lemma in self.modifiers


def decode_lexicon(content: bytes) -> Lexicon:
    return msgspec.json.decode(gzip.decompress(content), type=Lexicon)
