"""The model-labelled lists of the events that belong on some companies' timelines.

Unlike the encoder's labels, they describe an event in the labeller's own words, and say by which
words a line about it is recognised. All their articles are among the held-out ones.
"""

from __future__ import annotations

import re
from collections import defaultdict
from datetime import date

import msgspec
from msgspec import Struct

from newsline_models.records import Status
from newsline_models.training.encoder.labels import LABELS

FILE = LABELS.with_name("companies.jsonl")
LEAST_DAYS = {len("YYYY-MM-DD"): 0, len("YYYY-MM"): 4, len("YYYY"): 32, 0: 93}


class CompanyEvent(Struct, frozen=True):
    """A line about the event has a word that begins like one of each group in `words`."""

    company: str
    what: str
    status: Status
    earliest: date | None
    latest: date | None
    words: tuple[tuple[str, ...], ...]
    articles: tuple[str, ...]

    def is_told_by(self, summary: str) -> bool:
        text = summary.lower().replace("’", "'")
        patterns = (rf"\b({'|'.join(map(re.escape, group))})" for group in self.words)
        return all(re.search(pattern, text) for pattern in patterns)

    def is_dated_by(self, day: str | None) -> bool:
        """A date may be a month or a year, or be missing, only if the label is about as vague."""
        if self.earliest is None or self.latest is None:
            return True
        is_exact_enough = (self.latest - self.earliest).days >= LEAST_DAYS[len(day or "")]
        first, last = (one.isoformat()[: len(day or "")] for one in (self.earliest, self.latest))
        return is_exact_enough and first <= (day or "") <= last


def read_company_events() -> dict[str, list[CompanyEvent]]:
    """Returns the events that each article tells of."""
    found = defaultdict(list)
    _, *lines = FILE.read_bytes().splitlines()  # the first line is the file's notice
    for event in (msgspec.json.decode(line, type=CompanyEvent) for line in lines):
        for article in event.articles:
            found[article].append(event)
    return found
