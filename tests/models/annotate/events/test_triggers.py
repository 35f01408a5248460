import pytest

from newsline_models.annotate.english.events.triggers import find_triggers


def triggers(parser, text, title=""):
    return [word.text for word in find_triggers(parser.parse(title, text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Varnholt Steel closed its coastal mill.", ["closed"]),
        ("Varnholt Steel idled the furnace and will reopen it.", ["idled", "reopen"]),
        ("Orsk Bank said that it had mothballed the tower.", ["said", "mothballed"]),
        ("The mill is an old building in the port.", []),
        ("", []),
    ],
)
def test_finds_main_verbs_and_no_auxiliaries_or_things(parser, text, expected):
    assert triggers(parser, text) == expected


def test_finds_the_verb_of_a_headline(parser):
    assert triggers(parser, "", title="Varnholt Steel shuts coastal mill") == ["shuts"]


@pytest.mark.parametrize(
    ("text", "noun"),
    [
        ("The launch was delayed.", "launch"),
        ("Kestrel Aero won an order for 20 jets.", "order"),
        ("The first delivery is due in May.", "delivery"),
        ("The jet made its first flight.", "flight"),
        ("Analysts praised the acquisition of Lumen Pay.", "acquisition"),
        ("Orsk Bank faces a lawsuit over fees.", "lawsuit"),
        ("Orsk Bank posted a loss of $3 million.", "loss"),
        ("Staff opposed the bank's relocation to Leeds.", "relocation"),
    ],
)
def test_finds_nominal_events(parser, text, noun):
    assert noun in triggers(parser, text)


def test_an_event_noun_in_an_idiom_or_as_a_modifier_is_not_a_trigger(parser):
    text = "Norlund Air hired a flight attendant in order to grow."
    assert triggers(parser, text) == ["hired", "grow"]
