"""Turns the rounds' readings into figures, and prints them beside their targets as Markdown."""

from __future__ import annotations

import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from speed.corpus import Corpus

Readings = dict[str, float]
SHARE = "share of "


@dataclass(frozen=True)
class Figure:
    """A reading or, with `per`, its ratio to another reading from the same round."""

    label: str
    reading: str
    unit: str = "×"
    per: str | None = None
    least: float | None = None
    most: float | None = None

    def row(self, rounds: Sequence[Readings]) -> str | None:
        values = [
            one[self.reading] / (one[self.per] if self.per else 1)
            for one in rounds
            if self.reading in one and (self.per is None or self.per in one)
        ]
        if not values:
            return None
        median = statistics.median(values)
        spread = f"{_number(min(values))} to {_number(max(values))}" if len(values) > 1 else ""
        return (
            f"| {self.label} | {_number(median)} {self.unit} | {spread} | {self._target(median)} |"
        )

    def _target(self, value: float) -> str:
        if self.least is not None:
            return f"at least {self.least:g}" + ("" if value >= self.least else ": **missed**")
        if self.most is not None:
            return f"at most {self.most:g}" + ("" if value <= self.most else ": **missed**")
        return ""


BASELINE = "baseline words/CPU s"
FIGURES = (
    Figure("Stock spaCy", BASELINE, "words a CPU second"),
    Figure("`build` on one core, against that", "build words/CPU s", per=BASELINE, least=0.8),
    Figure("`build` on two cores, against that", "two-core words/CPU s", per=BASELINE),
    Figure("`build` on two cores, time", "two-core s", "s"),
    Figure("`build` on two cores, speed against one", "one-core s", per="two-core s", least=1.7),
    Figure("`build` on one core, peak memory", "build MB", "MB"),
    Figure("The same, against a tenth of the articles", "build MB", per="tenth MB"),
    Figure("The same, growth", "build KB", "KB an article"),
    Figure("Service, Kafka in to updates out", "articles/s", "articles a second"),
    Figure("Service against `build` on two cores", "two-core s", per="service s", least=0.7),
    Figure("Article to update at half that rate, p50", "p50 s", "s", most=0.3),
    Figure("The same, p99", "p99 s", "s", most=1),
    Figure("One worker on a Redis Cluster", "1 articles/s", "articles a second"),
    Figure("The same, the worker's CPU time", "1 CPU ms", "ms an article"),
    *(
        figure
        for n in (2, 4)
        for figure in (
            Figure(f"{n} workers, speed against one", f"{n} articles/s", per="1 articles/s"),
            Figure(f"{n} workers, total CPU time against one", f"{n} CPU ms", per="1 CPU ms"),
            Figure(f"{n} workers, the busiest against their mean", f"{n} busiest"),
        )
    ),
    Figure("The fullest of three Redis nodes, against their mean", "fullest node"),
    Figure("Attaching to 100 events", "short ms", "ms an article"),
    Figure("Attaching to 100,000 events, against that", "long ms", per="short ms", most=1.5),
    Figure("Attaching to a day of 5,000 mentions", "busy ms", "ms an article", most=50),
    Figure("A day's brief for 200 names among 100,000 events", "large brief s", "s", most=0.3),
    Figure("The same, against a namespace of only that day", "large brief s", per="small brief s"),
    Figure("Events in that brief", "brief events", "events"),
    Figure("A page of 100,000 events, against 1,000", "long page ms", per="short page ms", most=2),
    Figure("A period, the same", "long period ms", per="short period ms", most=2),
    Figure("`top`, the same", "long top ms", per="short top ms", most=2),
    Figure("All pages of 20,000 events, against 2,000", "20,000 events s", per="2,000 events s"),
    Figure("The web page shows a timeline of 100,000 events", "first rows s", "s", most=1),
    Figure("The same, against 1,000 events", "first rows s", per="short first rows s"),
    Figure("The same, CPU time of the browser and the server", "first rows CPU s", "s"),
    Figure("The same, until all are loaded", "all loaded s", "s"),
    Figure("The same, a change of filter after that", "filter ms", "ms"),
    Figure("Search among a million entities, the slowest query", "search ms", "ms", most=50),
    Figure("The same, the server's CPU time", "search CPU ms", "ms"),
    Figure("Close matches for an unknown name among them", "close matches ms", "ms"),
    Figure("Building their index", "index s", "s"),
    Figure("The web server's memory with it", "server MB", "MB"),
    Figure("Ten times the corpus, time", "ten passes s", per="first pass s", most=11),
    Figure("Ten times the corpus, Redis memory", "tenfold redis KB", "KB an article", most=8),
    Figure("Ten times the corpus, worker memory", "ten passes MB", per="first pass MB", most=1.1),
    Figure("Full replay", "full replay s", "s"),
    Figure(
        "Replay from annotations, speed against that",
        "full replay s",
        per="annotated replay s",
        least=5,
    ),
    Figure("`watch add --wait`, against ingesting", "watch s", per="service s", most=0.1),
    Figure("A worker's peak memory", "worker MB", "MB", most=900),
    Figure("Redis memory", "redis KB", "KB an article", most=8),
    Figure("Redis CPU", "redis ms", "ms an article"),
    Figure("Kafka disk", "kafka KB", "KB an article"),
    Figure("Kafka CPU", "kafka ms", "ms an article"),
    Figure("`newsline --help`", "help s", "s", most=0.3),
    Figure("`newsline timeline`, the longest one", "timeline s", "s", most=1),
)


def show(corpus: Corpus, rounds: Sequence[Readings]) -> None:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{len(corpus.articles):,} articles, {corpus.words:,} words.")
    print(f"Two cores of: {models[0] if models else 'an unnamed processor'}.\n")
    print("| Figure | Median | Range | Target |\n|---|---|---|---|")
    print(*filter(None, (figure.row(rounds) for figure in FIGURES)), sep="\n")
    if shares := {k.removeprefix(SHARE): v for k, v in rounds[0].items() if k.startswith(SHARE)}:
        print("\n| Step | Share |\n|---|---|")
        print(*(f"| {step} | {share:.0f}% |" for step, share in shares.items()), sep="\n")


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
