"""Parsed training articles whose events have gold participants and dates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path

from newsline_models.annotate.english.analyser import analyse_with_encoder
from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.entities.chains import Chain
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.corpora import semeval
from newsline_models.corpora.links import LinkedText
from newsline_models.lexicon.names import entity_id
from newsline_models.link.watchlist import Watch, Watchlist

LABELS = Path(__file__).parent / "labels" / "apple.tsv"


@dataclass(frozen=True)
class Gold:
    """`participants` covers only the `labelled` chains. `dates` has None for undated events."""

    corpus: str
    analysis: Analysis
    labelled: Set[Chain]
    participants: Mapping[Word, Set[Chain]]
    dates: Mapping[Word, str | None]


def from_links(corpus: str, texts: Iterable[LinkedText], parser: Parser) -> Iterator[Gold]:
    for text in texts:
        document = parser.parse(text.article.title, text.article.text)
        events = {e.mention.trigger(document): e for e in text.events if e.mention.words(document)}
        marked = {(word.sentence.field, word.start) for word in events}
        analysis = analyse_with_encoder(document, text.article.published, marked)
        chains_of = analysis.references.chains_of
        participants = {
            word: {
                chain
                for mention in event.participants
                for head in [mention.trigger(document)]
                for member in (head, *head.conjuncts())
                for chain in chains_of(member)
            }
            for word, event in events.items()
        }
        labelled = set(analysis.references.chains) if any(participants.values()) else set()
        yield Gold(corpus, analysis, labelled, participants, {w: e.date for w, e in events.items()})


def from_timelines(name: str, corpus: Path, parser: Parser) -> Iterator[Gold]:
    """If an entity's gold timeline lacks a marked event, the entity is not its participant."""
    watches = [Watch(entity) for entity in semeval.read_entities(corpus)]
    watchlist = Watchlist(watches)
    rows: dict[str, dict[str, semeval.Row]] = defaultdict(dict)
    for watch in watches:
        for row in semeval.read_timeline(corpus / "gold" / semeval.file_name(watch.name)):
            for mention in row.mentions:
                rows[mention.partition("_")[0].lower()][watch.name] = row
    for text in semeval.read_documents(corpus / "all_events"):
        document = parser.parse(text.article.title, text.article.text)
        analysis = analyse_with_encoder(
            document, text.article.published, semeval.marked_offsets(text)
        )
        referents = {chain: chain.referent() for chain in analysis.references.chains}
        targets = {
            chain: {entity.name for entity in watchlist.for_referent(own, list(referents.values()))}
            for chain, own in referents.items()
        }
        participants, dates = {}, {}
        for word in analysis.triggers:
            own = rows[semeval.mention_name(text, word.sentence.field, word.start).lower()]
            participants[word] = {chain for chain, names in targets.items() if names & own.keys()}
            for row in own.values():
                dates[word] = row.anchor.partition("X")[0].rstrip("-") or None
        labelled = {chain for chain, names in targets.items() if names}
        yield Gold(name, analysis, labelled, participants, dates)


def from_model_labels(name: str, corpus: Path, parser: Parser) -> Iterator[Gold]:
    """Reads the model-labelled data, which covers every entity and marked event.

    The gold timelines cover only six entities and a fifth of the marked events.
    """
    rows = defaultdict(list)
    for line in LABELS.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            mention, day, *names = line.split("\t")
            rows[mention].append((None if day == "-" else day, set(map(entity_id, names))))
    for text in semeval.read_documents(corpus / "all_events"):
        document = parser.parse(text.article.title, text.article.text)
        analysis = analyse_with_encoder(
            document, text.article.published, semeval.marked_offsets(text)
        )
        spellings = {
            chain: {entity_id(span.text) for span in chain.spans}
            for chain in analysis.references.chains
            if chain.kind != "place"
        }
        participants, dates = {}, {}
        for word in analysis.triggers:
            if own := rows[semeval.mention_name(text, word.sentence.field, word.start)]:
                dates[word], ids = own.pop(0)  # a sentence may use a word twice
                participants[word] = {chain for chain, forms in spellings.items() if forms & ids}
        yield Gold(name, analysis, spellings.keys(), participants, dates)
