"""The user's options for reading their input, and the warnings collected while reading it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from newsline.sources.times import DateOrder


@dataclass
class Remarks:
    """Counts the articles that share a flaw, so that each flaw is reported once."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def add(self, flaw: str, example: str) -> None:
        self.counts[flaw] += 1
        self.examples.setdefault(flaw, example)

    def lines(self) -> list[str]:
        return [
            f"1 article has {flaw}: {self.examples[flaw]}"
            if count == 1
            else f"{count:,} articles have {flaw}, such as {self.examples[flaw]}"
            for flaw, count in self.counts.items()
        ]


@dataclass(frozen=True)
class Dialect:
    """`fields` maps an Article's field to the input's name for it."""

    fields: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    remarks: Remarks = field(default_factory=Remarks)

    def unmapped(self) -> Dialect:
        """Returns a copy without the field mapping, for formats whose field names are fixed."""
        return replace(self, fields={})
