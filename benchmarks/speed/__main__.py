"""Runs every part in each round, so that each ratio compares times measured minutes apart."""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from newsline.processes.garbage import collect_seldom
from newsline_models.errors import NewslineError
from speed import attaching, briefing, building, reading, report, scaling, service, steps
from speed.corpus import Corpus
from speed.report import Readings

PARTS: dict[str, Callable[[Corpus], Readings]] = {
    "build": building.measure,
    "steps": steps.measure,
    "attach": attaching.measure,
    "brief": briefing.measure,
    "reading": reading.measure,
    "service": service.measure,
    "scaling": scaling.measure,
    "tenfold": service.measure_tenfold,
}
ONCE = {"steps", "tenfold"}  # `steps` reports only shares, and `tenfold` is ten passes already
QUICK_PARTS = ["build", "steps", "service"]
QUICK_WORDS = 160_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="speed", description=__doc__)
    parser.add_argument("articles", help="a file or folder that `newsline build` reads")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--rounds", type=int, default=3)
    quick = f"one round of {', '.join(QUICK_PARTS)} on about {QUICK_WORDS:,} words"
    length.add_argument("--quick", action="store_true", help=quick)
    parser.add_argument("--sample", type=int, metavar="N", help="use N evenly spaced articles")
    parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
    options = parser.parse_args()
    if options.rounds < 1 or (options.sample is not None and options.sample < 1):
        parser.error("--rounds and --sample must be at least 1")
    if len(cores := sorted(os.sched_getaffinity(0))) < 2:
        parser.error("the benchmark needs two cores")
    os.sched_setaffinity(0, cores[:2])  # servers, workers and commands inherit this
    for name in [n for n in os.environ if n.startswith("NEWSLINE_") and n != "NEWSLINE_CACHE"]:
        del os.environ[name]  # or the benchmark would write to the user's own servers
    collect_seldom()  # as in `build` and the workers, since this process runs their steps too
    with tempfile.TemporaryDirectory(prefix="newsline-bench-") as folder:
        words = QUICK_WORDS if options.quick else None
        corpus = Corpus.read(options.articles, options.sample, Path(folder), words)
        only = options.only or (QUICK_PARTS if options.quick else None)
        rounds = [_round(n, corpus, only) for n in range(1 if options.quick else options.rounds)]
    report.show(corpus, rounds)


def _round(number: int, corpus: Corpus, only: list[str] | None) -> Readings:
    readings: Readings = {}
    for name, measure in PARTS.items():
        if name in (only or PARTS) and not (number and name in ONCE):
            found = measure(corpus)
            summary = ", ".join(f"{key} {value:.4g}" for key, value in found.items())
            print(f"Round {number + 1}, {name}: {summary}", file=sys.stderr)
            readings |= found
    return readings


if __name__ == "__main__":
    try:
        main()
    except NewslineError as error:
        sys.exit(f"Error: {error}")
