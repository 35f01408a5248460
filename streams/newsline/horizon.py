"""The day before which a namespace with a retention keeps nothing."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from newsline.revisions import entered_at
from newsline_models.coverage import period_of


@dataclass(frozen=True)
class Horizon:
    day: date = date.min

    @property
    def milliseconds(self) -> int:
        return round(datetime.combine(self.day, time(), UTC).timestamp() * 1000)

    def drops(self, bucket: str, version: bytes) -> bool:
        """A year or month stays until all of it is past. With no date at all, entry counts."""
        if (period := period_of(bucket)) is None:
            return self.is_past(version)
        return period < self.day.isoformat()[: len(period)]

    def is_past(self, version: bytes) -> bool:
        """Whether the article was last sent, or retracted, before the horizon."""
        return entered_at(version) < self.milliseconds


KEEP_ALL = Horizon()
