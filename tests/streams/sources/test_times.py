import pytest

from newsline import InputError
from newsline.sources.times import read_time


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Fri, 07 Mar 2025 23:30:00 -0800", "2025-03-07T23:30:00-08:00"),
        ("Fri, 07 Mar 25 23:30 PST", "2025-03-07T23:30:00-08:00"),
        ("7 Mar 2025 09:30:00 +0100 (CET)", "2025-03-07T09:30:00+01:00"),
        ("Fri Mar 07 2025 09:30:00 GMT+0100 (Central European Time)", "2025-03-07T09:30:00+01:00"),
        ("Mi, 5 Mar 2025 08:00:00", "2025-03-05T08:00:00"),
        ("7 Mar 2025 01:00 GMT+8", "2025-03-07T01:00:00+08:00"),
        ("7 Aug 2025 21:00 America/New_York", "2025-08-07T21:00:00-04:00"),
        ("7 Mar 2025 21:00 IST", "2025-03-07T21:00:00"),
        ("2025/4/9 3:05 PM", "2025-04-09T15:05:00"),
        ("March 7, 2025", "2025-03-07"),
        ("Sept. 7th, 2025 at 9:30 p.m.", "2025-09-07T21:30:00"),
        ("07-Mar-25", "2025-03-07"),
        ("17.03.2025", "2025-03-17"),
        ("3/17/25 9:30", "2025-03-17T09:30:00"),
        ("03/03/2025", "2025-03-03"),
        (1741339800, "2025-03-07T09:30:00+00:00"),
        ("1741339800000", "2025-03-07T09:30:00+00:00"),
        (20250307093000, "2025-03-07T09:30:00"),
    ],
)
def test_a_time_keeps_its_day_and_offset(written, read):
    assert read_time(written) == read == read_time(read)


@pytest.mark.parametrize(
    "written", ["March 7", "March 2025", "2025", "Monday", "09:30", "today", "31/02/2025"]
)
def test_no_part_of_a_date_is_made_up(written):
    with pytest.raises(InputError, match="not a date with a day, month and year"):
        read_time(written)


@pytest.mark.parametrize("written", ["03/04/2025", "3.4.25", "Thu 03-04-2025", "03 04 2025"])
def test_only_the_flag_settles_an_ambiguous_date(written):
    with pytest.raises(InputError, match="--date-order"):
        read_time(written)
    assert (read_time(written, "dmy"), read_time(written, "mdy")) == ("2025-04-03", "2025-03-04")


@pytest.mark.parametrize("written", [45723, "1.74E+12"])
def test_a_spreadsheet_serial_number_gets_its_own_error(written):
    with pytest.raises(InputError, match="format the column as a date"):
        read_time(written)


def test_a_date_that_contradicts_the_flag_is_refused():
    with pytest.raises(InputError, match="does not fit --date-order mdy"):
        read_time("17/03/2025", "mdy")


@pytest.mark.parametrize("unit", ["h", "m"])
def test_a_huge_number_in_the_clock_time_is_refused(unit):
    with pytest.raises(InputError, match="not a date"):
        read_time(f"7 Mar 2025 {'9' * 30}{unit}")


@pytest.mark.parametrize("clock", ["09:30Z\0abc", "09:30x+00:00", "09:30:00.000000abcZ"])
def test_stray_characters_are_not_kept_in_a_time(clock):
    assert read_time(f"2025-03-07T{clock}") == "2025-03-07T09:30:00+00:00"
