"""One thing that an article names, with all its names."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from newsline_models.annotate.english.entities.name_span import NameSpan
from newsline_models.lexicon.name_table import KnownName
from newsline_models.lexicon.names import is_within
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS, TRADE_OF
from newsline_models.lexicon.people import HONORIFICS
from newsline_models.lexicon.wordnet import Lexicon
from newsline_models.records import Kind, Referent

Words = tuple[str, ...]


@dataclass(slots=True, eq=False)
class Chain:
    """The mentions of one entity, and the nouns that the article describes it with."""

    name: str
    words: Words
    spans: list[NameSpan]
    votes: Counter[Kind] = field(default_factory=Counter)
    nouns: set[str] = field(default_factory=set)
    gender: str = ""
    employer: Chain | None = None
    is_employer_stated: bool = False
    known: KnownName | None = None
    variants: list[Chain] = field(default_factory=list)

    @property
    def lexicon(self) -> Lexicon:
        return self.spans[0].head.lexicon

    @property
    def kind(self) -> Kind:
        kind: Kind = "other"
        most = None
        for one, votes in self.votes.items():  # three times as fast as `max`, and called very often
            if most is None or votes > most:
                kind, most = one, votes
        return kind

    @property
    def trades(self) -> set[str]:
        known = {TRADE_OF[word] for word in (*self.nouns, self.words[-1]) if word in TRADE_OF}
        return known or {TRADE_OF[word] for word in self.words if word in TRADE_OF}

    @property
    def may_be_person(self) -> bool:
        """The recogniser takes many an unknown person for a firm, with nothing else to go by."""
        is_plain = 1 < len(self.words) < 4 and self.words[-1] not in ORGANISATION_ENDINGS
        is_bare = all(span.head.child("det") is None for span in self.spans)
        if self.known is not None or any(span.has_legal_form for span in self.spans):
            return self.kind == "person"
        is_unsure = self.kind in {"organisation", "other"} and not self.nouns and is_bare
        return self.kind == "person" or (is_plain and is_unsure and self.name.istitle())

    @property
    def introduced(self) -> float:
        """Where the text first names it. Headlines shorten names, so they do not count."""
        heads = (span.words[0] for span in self.spans)
        return min((w.index for w in heads if w.sentence.field == "text"), default=float("inf"))

    @property
    def tickers(self) -> tuple[str, ...]:
        """A brand's name may be followed by its owner's ticker, which the table then lacks."""
        written = dict.fromkeys(ticker for span in self.spans for ticker in span.tickers)
        return tuple(t for t in written if self.known is None or t in self.known.tickers)

    def is_same_family(self, other: Chain) -> bool:
        """Whether the two are the same, or are a product and one of its versions."""
        is_version = is_within(self.words, other.words) or is_within(other.words, self.words)
        return self is other or (is_version and self.kind == other.kind == "product")

    def referent(self) -> Referent:
        names = {name for span in self.spans for name in (span.text, span.written)}
        title, _, rest = self.name.partition(" ")
        if title.lower().rstrip(".") in HONORIFICS:
            names.discard(rest)  # beside "Mr. Ford", "Ford" is the firm
        elif self.kind == "person" and len(self.words) == 1:  # "Mr." shows that it is not a firm
            titles = (word for span in self.spans for word in span.titles[-1:])
            names |= {f"{w.text} {self.name}" for w in titles if w.lower.rstrip(".") in HONORIFICS}
        aliases = tuple(sorted(names - {self.name}))
        return Referent(name=self.name, kind=self.kind, aliases=aliases, tickers=self.tickers)
