import pytest

from newsline import InputError
from newsline.delivery.text_filter import TextFilter
from streams.text_filters import CASES, TEXT


@pytest.mark.parametrize(("query", "expected"), CASES.items())
def test_what_a_filter_matches(query, expected):
    assert TextFilter(query).matches(TEXT) == expected


@pytest.mark.parametrize(
    ("query", "cause"), [("(a OR b) c", "no brackets"), ("a" * 2001, "at most")]
)
def test_a_filter_that_would_be_misread_is_refused(query, cause):
    with pytest.raises(InputError, match=cause):
        TextFilter(query)
