"""Groups the names of one article into chains, one for each thing that it names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from newsline_models.entities.names import abbreviates, acronyms, has_digit, is_within, name_words
from newsline_models.entities.nouns import (
    CLUB_ENDINGS,
    FEMALE,
    MALE,
    ORGANISATION_ENDINGS,
    PRODUCT_NOUNS,
    TRADE_OF,
)
from newsline_models.entities.profile import describing_nouns, grammatical_kind, kind_votes
from newsline_models.entities.spans import NameSpan
from newsline_models.lexicon import lexicon
from newsline_models.parsing.document import Word
from newsline_models.records import Kind, Referent

Words = tuple[str, ...]
NAMING = {"call", "dub", "know", "name", "nickname", "rename"}
MAX_NAMESAKES = 20  # keeps a long list of similar names linear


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
    variants: list[Chain] = field(default_factory=list)

    @property
    def kind(self) -> Kind:
        return max(self.votes, key=self.votes.__getitem__, default="other")

    @property
    def trades(self) -> set[str]:
        known = {TRADE_OF[word] for word in (*self.nouns, self.words[-1]) if word in TRADE_OF}
        return known or {TRADE_OF[word] for word in self.words if word in TRADE_OF}

    @property
    def may_be_person(self) -> bool:
        """The recogniser takes many an unknown person for a firm, with nothing else to go by."""
        is_plain = 1 < len(self.words) < 4 and self.words[-1] not in ORGANISATION_ENDINGS
        is_bare = all(span.head.child("det") is None for span in self.spans)
        is_unsure = self.kind in {"organisation", "other"} and not self.nouns and is_bare
        return self.kind == "person" or (is_plain and is_unsure and self.name.istitle())

    @property
    def introduced(self) -> float:
        """Where the text first names it. Headlines shorten names, so they do not count."""
        heads = (span.words[0] for span in self.spans)
        return min((w.index for w in heads if w.sentence.field == "text"), default=float("inf"))

    def referent(self) -> Referent:
        aliases = {span.text for span in self.spans} - {self.name}
        return Referent(name=self.name, kind=self.kind, aliases=tuple(sorted(aliases)))


def build_chains(spans: list[NameSpan]) -> list[Chain]:
    """Joins each short form, longest first, to the fuller name that it best fits."""
    by_words: dict[Words, list[NameSpan]] = defaultdict(list)
    for span in spans:
        by_words[name_words(span.text)].append(span)
    for words in list(by_words):
        if _is_plural(words, by_words):
            by_words[*words[:-1], words[-1][:-1]] += by_words.pop(words)
    makers = {words[0] for words, own in by_words.items() if _may_be_maker(words, own)}
    chains: list[Chain] = []
    by_key: dict[str, list[Chain]] = defaultdict(list)
    ends_at: dict[int, Chain] = {}
    for words in sorted(by_words, key=len, reverse=True):
        chain = _chain(words, by_words[words])
        if words[0] in makers and _is_model(chain):
            chain.votes["product"] += chain.votes.total() + 1
        nearby = dict.fromkeys(c for key in _keys(chain) for c in by_key[key][:MAX_NAMESAKES])
        fuller = [ends_at[end] for end in _glossed_ends(chain) if end in ends_at]
        fuller = fuller or [o for o in nearby if any(_shortens(chain, f) for f in (o, *o.variants))]
        if fuller:
            whole = _share_out(chain, fuller)
            _absorb(whole, chain)
        else:
            chains.append(whole := chain)
        ends_at.update((span.words[-1].index, whole) for span in chain.spans)
        for key in (*words, *acronyms(chain.name)):
            by_key[key].append(whole)
    for chain in chains:
        if _is_doubtful_person(chain):
            chain.votes = Counter({"other": 1})
    _note_makers(chains)
    return sorted(chains, key=lambda chain: chain.introduced)


def _may_be_maker(words: Words, spans: list[NameSpan]) -> bool:
    is_firm = all(word in ORGANISATION_ENDINGS for word in words[1:])
    is_bare = any(span.head.dep == "nsubj" and not span.head.child("det") for span in spans)
    return is_firm and is_bare and words[0] not in lexicon().places


def _is_model(chain: Chain) -> bool:
    """After a maker's name, a model takes an article: "the Kessler Vento"."""
    if len(chain.words) != 2 or chain.words[1] in ORGANISATION_ENDINGS or chain.nouns:
        return False
    heads = (s.head for s in chain.spans if s.head.dep in {"dobj", "nsubj", "nsubjpass", "pobj"})
    is_counted = any(head.tag == "NNP" and head.child("det") for head in heads)
    return is_counted and chain.kind not in {"index", "place"}


def _share_out(short: Chain, fuller: list[Chain]) -> Chain:
    """The chain that a short name joins. A firm and its founder each take their own mentions."""
    ranked = sorted(fuller, key=lambda other: (-len(other.spans), other.introduced))
    by_kind: dict[Kind | None, Chain] = {other.kind: other for other in reversed(ranked)}
    if not {"person", "organisation"} <= by_kind.keys():
        return ranked[0]
    owners = {span: by_kind.get(grammatical_kind(span)) for span in short.spans}
    whole = max(ranked, key=Counter(owners.values()).__getitem__)
    for span, owner in owners.items():
        if owner is not None and owner is not whole:
            owner.spans.append(span)
    short.spans = [span for span, owner in owners.items() if owner in (None, whole)]
    kept = _chain(short.words, short.spans)
    short.nouns, short.gender, short.votes = kept.nouns, kept.gender, kept.votes
    return whole


def _is_doubtful_person(chain: Chain) -> bool:
    """News gives people two names or a title; the recogniser takes many a firm for a surname."""
    is_bare = len(chain.words) == 1 and chain.kind == "person" and not chain.nouns
    return is_bare and all(grammatical_kind(span) != "person" for span in chain.spans)


def _note_makers(chains: list[Chain]) -> None:
    """A name that starts a product's name, and is no product itself, is that of its maker."""
    products = (chain.words for chain in chains if chain.kind == "product")
    starts = {words[:size] for words in products for size in range(1, len(words))}
    for chain in chains:
        if chain.words in starts and chain.kind not in {"product", "place"}:
            chain.votes["organisation"] += 3
            chain.nouns.add("maker")


def _is_plural(words: Words, known: Container[Words]) -> bool:
    """Whether it is the plural of a model number, or of a name that the article also has."""
    last = words[-1]
    if len(last) < 4 or not last.endswith("s"):
        return False
    return last[-2].isdigit() or (*words[:-1], last[:-1]) in known


def _glossed_ends(chain: Chain) -> Iterator[int]:
    """Where the names end that this one follows as an abbreviation or a model's nickname."""
    for span in chain.spans:
        before, after = span.words[0].neighbour(-1), span.words[-1].neighbour(1)
        if span.text.isupper() and before and after and (before.text, after.text) == ("(", ")"):
            yield before.index - 1
        elif before is not None and before.text in {'"', "“"}:
            yield from (w.index for w in [before.neighbour(-1)] if w and has_digit(w.text))
        elif (named := _nicknamed(span.head)) is not None:
            yield named.index


def _nicknamed(head: Word) -> Word | None:
    """The model number in "the X 900, known as the Starling" and "the 900 is called Starling"."""
    verb = head.head.head if head.head is not None and head.head.lower == "as" else head.head
    if verb is None or verb.lemma not in NAMING or head.dep not in {"oprd", "pobj", "dobj"}:
        return None
    named = verb.child("nsubjpass") or verb.head
    return named if named is not None and has_digit(named.text) else None


def _keys(chain: Chain) -> tuple[str, ...]:
    return (*chain.words, chain.name.lower().replace(".", ""))


def _chain(words: Words, spans: list[NameSpan]) -> Chain:
    # Of the spellings, the text's are safer than a headline's, and the shortest has no suffix.
    best = min(spans, key=lambda span: (span.words[0].sentence.field != "text", len(span.text)))
    name = best.text if name_words(best.text) == words else best.text[:-1]
    chain = Chain(name + _own_possessive(spans), words, spans)
    for span in spans:
        nouns = describing_nouns(span)
        chain.nouns |= nouns
        chain.votes.update(kind_votes(span, nouns))
    chain.gender = "he" if chain.nouns & MALE else "she" if chain.nouns & FEMALE else ""
    return chain


def _own_possessive(spans: list[NameSpan]) -> str:
    """The ending of a shop's name such as "Marlow's", which it keeps where it owns nothing."""
    endings = [span.words[-1].neighbour(1) for span in spans]
    marks = [word for word in endings if word is not None and word.lower in {"'s", "’s"}]
    if len(marks) < len(spans):
        return ""
    following = (mark.neighbour(1) for mark in marks if mark.tag == "POS")
    stands_alone = any(word is None or word.tag in {".", "MD", "VBD", "VBZ"} for word in following)
    return marks[0].lower if stands_alone and all(s.head.dep != "poss" for s in spans[:1]) else ""


def _absorb(chain: Chain, short: Chain) -> None:
    if short.kind == "product" and len(chain.variants) < MAX_NAMESAKES:
        chain.variants.append(short)  # it may hold a nickname that the fullest name lacks
    chain.spans = chain.spans + short.spans
    chain.nouns |= short.nouns
    chain.gender = chain.gender or short.gender
    if chain.kind == "other" or short.kind in {"index", "product"}:
        chain.votes.update(short.votes)
    elif chain.kind == "person" and chain.words[0] == short.words[0]:
        chain.votes.update(short.votes)  # news shortens firms, not people, to their first word


def _shortens(short: Chain, full: Chain) -> bool:
    if short.name.isupper() and short.name.lower().replace(".", "") in acronyms(full.name):
        return True
    if abbreviates(short.words, full.words) or abbreviates(full.words, short.words):
        return True
    if not is_within(short.words, full.words):
        return _is_variant(short, full) or _is_same_index(short, full)
    is_prefix = full.words[: len(short.words)] == short.words
    if full.kind == "index":
        return short.kind != "place" and short.words[-1] not in ORGANISATION_ENDINGS
    if full.kind == "product" or any(map(has_digit, full.words[1:])):
        return _shortens_product(short, full, is_prefix)
    if full.kind == "person":
        if short.words[-1] == full.words[-1]:
            is_human = any(grammatical_kind(span) == "person" for span in short.spans)
            return is_human or short.votes["organisation"] < 2 or full.introduced < short.introduced
        return is_prefix and short.kind != "place" and full.introduced < short.introduced
    if short.kind == "place" and (full.kind == "place" or not is_prefix):
        return _is_club(short, full) and short.words == full.words[1:]
    if is_prefix:
        return _shortens_organisation(short, full)
    if full.may_be_person and short.words == full.words[-1:]:
        return full.introduced < short.introduced
    return short.words[-1] == full.words[-1] and (
        len(short.words) > 1
        or (short.words[0] in ORGANISATION_ENDINGS and full.introduced < short.introduced)
        or _is_club(short, full)
        or _only_describes(full.words[: -len(short.words)], short)
    )


def _is_club(short: Chain, full: Chain) -> bool:
    """As "Brava" is for "FC Brava", and "the Lions" for "the Harbor City Lions"."""
    is_plural = short.words[-1].endswith("s") and any(s.head.child("det") for s in short.spans)
    return full.words[0] in {"ac", "afc", "fc"} or (
        is_plural and full.introduced < short.introduced
    )


def _only_describes(front: Words, short: Chain) -> bool:
    """Whether the longer name is the shorter with a stray capitalised word before it."""
    return len(front) == 1 and short.kind == "person" and lexicon().is_common(front[0])


def _shortens_organisation(short: Chain, full: Chain) -> bool:
    """News gives a name in full first; a fuller name that comes later is a unit or a product."""
    is_place = short.kind == "place" and (
        len(short.words) == 1 or "-".join(short.words) in lexicon().places
    )
    if is_place and any(s.head.dep not in {"nsubj", "poss"} for s in short.spans):
        return False
    rest = full.words[len(short.words) :]
    if all(word in ORGANISATION_ENDINGS for word in rest) and len(short.words) > 1:
        return True
    # An event or a product may also start with its maker's name; those end in plain words.
    last = rest[-1]
    is_firm = last in ORGANISATION_ENDINGS or last.endswith("s") or not lexicon().is_common(last)
    is_firm = is_firm or last in CLUB_ENDINGS
    return is_firm and len(rest) < 3 and full.introduced < short.introduced


def _shortens_product(short: Chain, full: Chain, is_prefix: bool) -> bool:
    """The maker's name, or a family's, does not stand for one model."""
    if any(map(has_digit, short.words)):
        return True
    if not is_prefix:
        return short.kind != "person" and not (len(short.words) == 1 and _is_common(short))
    return short.kind == "product" and full.words[-1] in PRODUCT_NOUNS


def _is_common(chain: Chain) -> bool:
    return lexicon().is_common(chain.words[0])


def _is_same_index(short: Chain, full: Chain) -> bool:
    """An index goes by its coined first word, followed by its size or a description."""
    shares_start = short.words[0] == full.words[0] and not _is_common(short)
    return full.kind == "index" and shares_start and all(map(str.isdigit, short.words[1:]))


def _is_variant(short: Chain, full: Chain) -> bool:
    """Two names of products that carry the same model number."""
    models = [next((w for w in chain.words if has_digit(w)), "") for chain in (short, full)]
    return len(models[0]) > 2 and models[0] == models[1] and short.kind == full.kind
