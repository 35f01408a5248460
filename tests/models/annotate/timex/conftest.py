from datetime import date

import pytest

from newsline_models.annotate.english.timex import find_time_expressions

WEDNESDAY = date(2025, 3, 12)


@pytest.fixture(scope="session")
def expressions(parser):
    def find(text, published=WEDNESDAY, title=""):
        return find_time_expressions(parser.parse(title, text), published)

    return find


@pytest.fixture(scope="session")
def values(expressions):
    """The TIMEX3 values of a text, joined by spaces."""
    return lambda *args, **options: " ".join(found.value for found in expressions(*args, **options))
