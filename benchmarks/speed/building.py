"""Times `newsline build` on one core and on two, and stock spaCy as the baseline."""

from __future__ import annotations

import sys
from pathlib import Path

from newsline.local.language_model import language_model
from newsline_models.errors import NewslineError
from speed.commands import NEWSLINE, median_seconds, run
from speed.corpus import Corpus
from speed.report import Readings

BASELINE = Path(__file__).with_name("baseline.py")


def measure(corpus: Corpus) -> Readings:
    baseline = run(sys.executable, "-P", BASELINE, language_model(), corpus.file, cores=1)
    one, two = (run(NEWSLINE, "build", corpus.file, "--format", "json", cores=n) for n in (1, 2))
    if one.output != two.output:
        raise NewslineError("`build` gives different timelines on two cores than on one.")
    tenth = corpus.file.with_name("tenth.jsonl")
    tenth.write_bytes(b"\n".join(corpus.file.read_bytes().splitlines()[::10]))
    small = run(NEWSLINE, "build", tenth, "--format", "json", cores=1)
    return {
        "build MB": one.peak_mb,
        "tenth MB": small.peak_mb,
        "build KB": 1000 * (one.peak_mb - small.peak_mb) / (0.9 * len(corpus.articles)),
        "baseline words/CPU s": corpus.words / float(baseline.output),
        "build words/CPU s": corpus.words / one.cpu_seconds,
        "two-core words/CPU s": corpus.words / two.cpu_seconds,
        "one-core s": one.seconds,
        "two-core s": two.seconds,
        "help s": median_seconds(NEWSLINE, "--help"),
    }
