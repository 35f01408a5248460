"""Groups the names of one article into chains, one for each thing that it names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from newsline_models.annotate.english.entities.chain import Chain, Words
from newsline_models.annotate.english.entities.name_span import NameSpan
from newsline_models.annotate.english.entities.namesakes import (
    honorific_of,
    owners_of,
    titled_apart,
)
from newsline_models.annotate.english.entities.not_names import is_generic
from newsline_models.annotate.english.entities.profile import (
    describing_nouns,
    gender_of,
    grammatical_kind,
    kind_votes,
)
from newsline_models.annotate.english.entities.short_forms import shortens
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.lexicon.names import acronyms, has_digit
from newsline_models.lexicon.nouns import ORGANISATION_ENDINGS

__all__ = ["Chain", "build_chains"]

NAMING = {"call", "dub", "know", "name", "nickname", "rename"}
MAX_NAMESAKES = 20  # keeps a long list of similar names linear


def build_chains(spans: list[NameSpan]) -> list[Chain]:
    """Joins each short form, longest first, to the fuller name that it best fits."""
    by_words: dict[Words, list[NameSpan]] = defaultdict(list)
    for span in spans:
        by_words[span.key].append(span)
    for words in list(by_words):
        if _is_plural(words, by_words):
            by_words[*words[:-1], words[-1][:-1]] += by_words.pop(words)
    makers = {words[0] for words, own in by_words.items() if _may_be_maker(words, own)}
    chains: list[Chain] = []
    by_key: dict[str, list[Chain]] = defaultdict(list)
    ends_at: dict[int, Chain] = {}
    groups = [(words, part) for words, own in by_words.items() for part in titled_apart(own)]
    for words, own in sorted(groups, key=lambda group: (-len(group[0]), _is_symbol(group[1][0]))):
        chain = _chain(words, own)
        if words[0] in makers and _is_model(chain):
            chain.votes["product"] += chain.votes.total() + 1
        nearby = dict.fromkeys(c for key in _keys(chain) for c in by_key[key][:MAX_NAMESAKES])
        fuller = [ends_at[end] for end in _glossed_ends(chain) if end in ends_at]
        fuller = fuller or [o for o in nearby if any(shortens(chain, f) for f in (o, *o.variants))]
        parts: dict[Chain | None, list[NameSpan]] = defaultdict(list)
        for span, owner in (owners_of(chain, fuller) if fuller else dict.fromkeys(own)).items():
            parts[owner].append(span)
        for owner, shared in parts.items():
            part = chain if len(parts) == 1 else _chain(words, shared)
            if owner is None:
                chains.append(part)
            else:
                _absorb(owner, part)
            ends_at.update((span.words[-1].index, owner or part) for span in shared)
            for key in (*words, *acronyms(part.name), *_other_keys(part)):
                by_key[key].append(owner or part)
    chains = [chain for chain in chains if not all(map(is_generic, chain.spans))]
    for chain in chains:
        if _is_doubtful(chain):
            chain.votes = Counter({"other": 1})
    _note_makers(chains)
    _name_apart(chains)
    return sorted(chains, key=lambda chain: chain.introduced)


def _is_symbol(span: NameSpan) -> bool:
    """Such a name may be a ticker, so it is placed after the names that it could stand for."""
    return span.text.isupper() and not span.tickers


def _name_apart(chains: list[Chain]) -> None:
    """Referents are told apart by name, so the person beside Ford the firm is "Mr. Ford"."""
    counts = Counter(chain.name for chain in chains)
    for chain in chains:
        if counts[chain.name] > 1 and (title := max(map(honorific_of, chain.spans))):
            chain.name = f"{title} {chain.name}"


def _may_be_maker(words: Words, spans: list[NameSpan]) -> bool:
    is_firm = all(word in ORGANISATION_ENDINGS for word in words[1:])
    is_bare = any(span.head.dep == "nsubj" and not span.head.child("det") for span in spans)
    return is_firm and is_bare and words[0] not in spans[0].head.lexicon.places


def _is_model(chain: Chain) -> bool:
    """After a maker's name, a model takes an article: "the Kessler Vento"."""
    if (
        len(chain.words) != 2
        or chain.words[1] in ORGANISATION_ENDINGS
        or chain.nouns
        or chain.known
    ):
        return False
    heads = (s.head for s in chain.spans if s.head.dep in {"dobj", "nsubj", "nsubjpass", "pobj"})
    is_counted = any(head.tag == "NNP" and head.child("det") for head in heads)
    return is_counted and chain.kind not in {"index", "place"}


def _is_doubtful(chain: Chain) -> bool:
    """The recogniser takes many a firm for a surname or a product, with nothing else to go by."""
    if len(chain.words) > 1 or chain.nouns or chain.known:
        return False
    if chain.kind == "product":
        acts = all(s.head.dep == "nsubj" and not s.head.child("det") for s in chain.spans)
        return acts and chain.name.isalpha() and chain.name.istitle()
    return chain.kind == "person" and all(grammatical_kind(s) != "person" for s in chain.spans)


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
    return (*chain.words, chain.name.lower().replace(".", ""), *_other_keys(chain))


def _other_keys(chain: Chain) -> list[str]:
    """The chain's tickers, and its name and tickers in the table."""
    known = [chain.known.name, *chain.known.tickers] if chain.known else []
    return [key.lower() for key in (*chain.tickers, *known)]


def _chain(words: Words, spans: list[NameSpan]) -> Chain:
    # Of the spellings, the text's are safer than a headline's, and the shortest has no suffix.
    best = min(spans, key=lambda span: (span.words[0].sentence.field != "text", len(span.text)))
    name = best.text if best.key == words else best.text[:-1]
    chain = Chain(name + _own_possessive(spans), words, spans)
    for span in spans:
        nouns = describing_nouns(span)
        chain.nouns |= nouns
        chain.votes.update(kind_votes(span, nouns))
    genders = {gender_of(span) for span in spans} - {""}
    chain.gender = genders.pop() if len(genders) == 1 else ""
    if best.known is not None and (chain.kind != "person" or best.known.kind == "person"):
        chain.known = best.known
    return chain


def _own_possessive(spans: list[NameSpan]) -> str:
    """The ending of a shop's name such as "Marlow's", which it keeps where it owns nothing."""
    endings = [span.words[-1].neighbour(1) for span in spans]
    marks = [word for word in endings if word is not None and word.lower in {"'s", "’s"}]
    if len(marks) < len(spans) or spans[0].known or spans[0].titles:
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
    if chain.known is None and short.known is not None and short.kind == chain.kind != "person":
        chain.known = short.known
    if chain.kind == "other" or short.kind in {"index", "product"}:
        chain.votes.update(short.votes)
    elif chain.kind == "person" and chain.words[0] == short.words[0]:
        chain.votes.update(short.votes)  # news shortens firms, not people, to their first word
