"""The horizon: the day before which a namespace with a retention period keeps nothing."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from newsline.formats.revisions import Registers
from newsline.formats.versions import registers_of
from newsline_models.records import period_of


@dataclass(frozen=True)
class Horizon:
    day: date = date.min

    @property
    def milliseconds(self) -> int:
        return round(datetime.combine(self.day, time(), UTC).timestamp() * 1000)

    def drops(self, bucket: str, version: bytes) -> bool:
        """Whether a bucket's mentions have expired.

        A bucket dated by year or month stays until the whole period is past. Undated mentions
        expire by the time at which their article entered the system.
        """
        if (period := period_of(bucket)) is None:
            return self.is_past(registers_of(version))
        return period < self.day.isoformat()[: len(period)]

    def is_past(self, registers: Registers) -> bool:
        """Whether the article was last sent, or retracted, before the horizon."""
        return registers.entered_at < self.milliseconds


KEEP_ALL = Horizon()
