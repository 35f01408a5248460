import pytest

from newsline_models.annotate.english.events.status import status_of
from newsline_models.baselines.salience import salience_of

CLOSED = "Varnholt *closed its mill."


def salience(parser, marked, *, is_prominent=False):
    words = parser.parse("", marked.replace("*", "")).words
    word = next(word for word in words if word.start == marked.index("*"))
    return salience_of(word, status_of(word), in_lead=is_prominent, is_stated=is_prominent)


@pytest.mark.parametrize(
    ("higher", "lower"),
    [
        (CLOSED, "Varnholt may *close its mill."),
        (CLOSED, "Varnholt *makes steel."),
        (CLOSED, "Varnholt *declined to comment."),
        ("Varnholt plans to *close its mill.", "Varnholt *plans to close its mill."),
        ("Talvo is *recalling 40,000 cars.", "Talvo *thanked its customers."),
        ("Varnholt *denied that it had merged.", "Varnholt *said that it had merged."),
    ],
)
def test_actions_rank_above_speech_habits_and_possibilities(parser, higher, lower):
    assert salience(parser, higher) > salience(parser, lower)


def test_a_dated_remark_in_the_lead_ranks_below_a_later_action(parser):
    said = salience(parser, "Varnholt *said it was content.", is_prominent=True)
    assert 0 < said < salience(parser, CLOSED) < salience(parser, CLOSED, is_prominent=True) <= 1
