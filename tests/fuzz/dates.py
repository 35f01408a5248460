"""A written time gives a real one, or an InputError."""

from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from newsline.archive.moments import parse_moment
from newsline.delivery.brief.period import bound, time_zone
from newsline.sources import worded_times  # noqa: F401 (`times` imports it too late to be traced)
from newsline.sources.times import day_in_address, is_plausible, read_time
from newsline_models.errors import InputError
from newsline_models.records import instant

NOW = datetime(2025, 3, 30, 12, tzinfo=UTC)
ZONES = (UTC, ZoneInfo("Pacific/Kiritimati"), ZoneInfo("America/Adak"))
SEEDS = (
    b"Fri, 07 Mar 2025 23:30:00 -0800|7 Aug 2025 21:00 America/New_York|3/17/25 9.30 pm|2025-W10-5"
    b"|Sept. 7th, 2025 at 9:30 p.m. GMT+8 (CET)|1741339800.5|20250307093000|1.5 days ago|yesterday"
    b"|0001-01-01T00:00:00+23:59|9999-12-31T23:59:59.999-23:59|2024-02|Europe/Berlin|/2025/mar/7/"
    b"|7 Mar 2025 10h30m5.5s"
).split(b"|")
WORDS = [
    *b"0000 0001 9999 24:00 :60 +99:99 1e99 inf nan UTC EST Z T am of Feb Etc/Utc".split(),
    *(word.encode() for word in ("٣", "²", "İ", "−", "9" * 30, "America/Argentina")),
]


def check(data):
    text = data[:120].decode(errors="surrogateescape")
    choice = len(data) % 3
    day_in_address(text)
    with suppress(InputError):
        time = read_time(text, (None, "dmy", "mdy")[choice])
        is_plausible(time)
        assert set(time) <= set("0123456789-T:.,+Z ")
        assert instant(read_time(time)) == instant(time)
    for end in (False, True):
        with suppress(InputError):
            assert isinstance(parse_moment(text, end=end), int)
        with suppress(InputError):
            assert datetime.fromisoformat(bound(text, NOW, ZONES[choice], end=end)).tzinfo == UTC
    if text[:1].isalpha() and len(text) < 16:  # a suggestion takes long to find
        with suppress(InputError):
            NOW.astimezone(time_zone(text))
