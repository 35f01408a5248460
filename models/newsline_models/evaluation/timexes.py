"""TempEval-3's measures for time expressions (UzZaman et al., 2013)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from newsline_models.corpora.timeml import Markup, TimeML
from newsline_models.evaluation.counts import Counts
from newsline_models.records import Timex


@dataclass(frozen=True)
class TimexScores:
    """`strict` needs the same span and `relaxed` an overlap. `type` and `value` use overlaps."""

    strict: Counts = field(default_factory=Counts)
    relaxed: Counts = field(default_factory=Counts)
    type: Counts = field(default_factory=Counts)
    value: Counts = field(default_factory=Counts)

    def __add__(self, other: TimexScores) -> TimexScores:
        return TimexScores(
            self.strict + other.strict,
            self.relaxed + other.relaxed,
            self.type + other.type,
            self.value + other.value,
        )


def score_timexes(gold: TimeML, predicted: Iterable[Timex]) -> TimexScores:
    """Scores one document. Values are compared as strings.

    TempEval-3 annotates only the text, so the title is scored only if it has gold markup.
    """
    expected = gold.tagged("TIMEX3")
    fields = {"text"} | {markup.field for markup in gold.markup if markup.tag != "TITLE"}
    found = [timex for timex in predicted if timex.field in fields]
    pairs = pair_timexes(expected, found)

    def counts(correct: int) -> Counts:
        return Counts(correct, len(found), len(expected))

    return TimexScores(
        strict=counts(sum((m.start, m.end) == (t.start, t.end) for m, t in pairs)),
        relaxed=counts(len(pairs)),
        type=counts(sum(m.attributes.get("type") == t.type for m, t in pairs)),
        value=counts(sum(m.attributes.get("value") == t.value for m, t in pairs)),
    )


def pair_timexes(expected: Sequence[Markup], found: Sequence[Timex]) -> list[tuple[Markup, Timex]]:
    """Pairs each gold span with the first overlapping prediction that is not yet paired."""
    free = sorted(found, key=lambda timex: timex.start)
    pairs = []
    for markup in sorted(expected, key=lambda markup: markup.start):
        for timex in free:
            if (
                timex.field == markup.field
                and timex.start < markup.end
                and markup.start < timex.end
            ):
                pairs.append((markup, timex))
                free.remove(timex)
                break
    return pairs
