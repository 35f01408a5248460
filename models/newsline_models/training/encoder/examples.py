"""Turns labelled articles into the encoder's windows, with the right outputs for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from tokenizers import Tokenizer

from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.analysis import Analysis
from newsline_models.annotate.english.encoder.outputs import RELATIONS, STATUSES, WHENS, When
from newsline_models.annotate.english.encoder.windows import Syntax, Window, windows_of
from newsline_models.annotate.english.entities.chain import Chain
from newsline_models.annotate.english.parsing.document import Word
from newsline_models.annotate.english.parsing.parser import Parser
from newsline_models.corpora.tdg import PUBLICATION, TimedText
from newsline_models.lexicon.names import is_within, name_words
from newsline_models.records import Article, TextOffset
from newsline_models.records.annotation import EVENT_TYPES
from newsline_models.training.encoder.labels import LabelledEvent, Labels

RECENT_DAYS = 3
ACTOR, TARGET, TIME = range(len(RELATIONS))


@dataclass
class Example:
    """A window and its labels. Positions are those of words' first pieces.

    The words in `judged` are news if they are in `mentions`, and otherwise not. A mention is its
    position, whether it is leading, and the numbers of its type, status and time. `happenings`
    has the mentions' event ids. A pair is a relation, two positions, and whether it holds.
    """

    ids: list[int]
    syntax: list[Syntax]
    context: int
    judged: list[int] = field(default_factory=list)
    mentions: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    happenings: list[str] = field(default_factory=list)
    pairs: list[tuple[int, int, int, int]] = field(default_factory=list)
    recent: list[tuple[int, int]] = field(default_factory=list)


def news_examples(
    article: Article, labels: Labels, parser: Parser, tokenizer: Tokenizer
) -> list[Example]:
    analysis = analyse(parser.parse(article.title, article.text), article.published, ())
    events = {word_at(analysis, at): event for event in labels.events for at in event.mentions}
    examples = []
    for window in windows_of(analysis.document, tokenizer):
        judged = [window.positions[word] for word in window.words]
        example = Example(window.ids, window.syntax, window.context, judged)
        for word in window.words:
            if event := events.get(word):
                _add_mention(example, word, event, window, analysis)
        examples.append(example)
    return examples


def timed_examples(text: TimedText, parser: Parser, tokenizer: Tokenizer) -> list[Example]:
    """These teach the time of every event, newsworthy or not."""
    article = text.article
    analysis = analyse(parser.parse(article.title, article.text), article.published, ())
    days: dict[Word | None, str | None] = {}
    for start, time in text.times.items():
        around = (e for e in analysis.expressions if e.first.sentence.field == "text")
        found = next((e for e in around if time is not None and e.last.end > time), None)
        trigger = word_at(analysis, ("text", start))
        if time is None or time == PUBLICATION:
            days[trigger] = None if time is None else article.published
        elif found is not None and found.first.start <= time + len("the "):
            days[trigger] = found.date
    examples = []
    for window in windows_of(analysis.document, tokenizer):
        example = Example(window.ids, window.syntax, window.context)
        for word in (word for word in window.words if word in days):
            day, position = days[word], window.positions[word]
            is_recent = day is not None and _when(day, analysis.published) == "now"
            example.recent.append((position, is_recent))
            example.pairs += _time_pairs(position, day, window, analysis)
        examples += [example] if example.recent else []
    return examples


def word_at(analysis: Analysis, offset: TextOffset) -> Word | None:
    own = (word for word in analysis.document.words if word.sentence.field == offset[0])
    return next((word for word in own if word.end > offset[1]), None)


def _add_mention(
    example: Example, word: Word, event: LabelledEvent, window: Window, analysis: Analysis
) -> None:
    position, when = window.positions[word], _when(event.date, analysis.published)
    if (
        when == "past"
        and event.status == "planned"
        and str(analysis.published).startswith(event.date)
    ):
        when = "future"  # "later this year"
    classes = EVENT_TYPES.index(event.type), STATUSES.index(event.status), WHENS.index(when)
    example.mentions.append((position, event.leading, *classes))
    example.happenings.append(event.id)
    today = analysis.published.isoformat() if analysis.published else None
    example.pairs += _time_pairs(
        position, today if event.date == "now" else event.date, window, analysis
    )
    references = analysis.references
    named = {w: references.chains_of(w)[0] for w in window.positions if references.is_name(w)}
    heads = {word: chain for word, chain in named.items() if references.is_mention(word)}
    for relation, names in ((ACTOR, event.actors), (TARGET, event.targets)):
        parties = chains_named(names, references.chains)
        example.pairs += _party_pairs(relation, position, parties, heads, window)


def _party_pairs(
    relation: int, position: int, parties: set[Chain], heads: Mapping[Word, Chain], window: Window
) -> Iterator[tuple[int, int, int, int]]:
    for word, chain in heads.items():
        yield relation, position, window.positions[word], chain in parties


def chains_named(names: Sequence[str], chains: Sequence[Chain]) -> set[Chain]:
    found = set()
    for words in map(name_words, names):
        same = [c for c in chains if any(name_words(span.text) == words for span in c.spans)]
        near = [c for c in chains if is_within(words, c.words) or is_within(c.words, words)]
        found |= set(same or near[:1])
    return found


def _time_pairs(
    position: int, day: str | None, window: Window, analysis: Analysis
) -> Iterator[tuple[int, int, int, int]]:
    for one in analysis.expressions:
        if one.date is not None and one.last in window.positions:
            yield TIME, position, window.positions[one.last], one.date == day


def _when(day: str, published: date | None) -> When:
    if day == "now" or day == "?" or published is None:
        return "now" if day == "now" else "past"
    today = published.isoformat()
    if day > today:
        return "future"
    is_day = len(day) == len(today)
    return "now" if is_day and day >= (published - timedelta(RECENT_DAYS)).isoformat() else "past"
